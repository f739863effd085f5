// The panel after one's own game, which is also what a watcher sees.
import { fill, find, findAll, reveal } from "../site/dom.js";
import { ordinal, scoreTime } from "../site/format.js";
import { gettext, LOCALE, number, pgettext } from "../site/i18n.js";
import { cardCount, drawProgress, drawRows, nameOf, ownSeat, winCount } from "./rows.js";

/** @import { Race, Racer } from "./feed.js" */

/**
 * @typedef {object} RatingChange
 * @property {string} player
 * @property {number} before
 * @property {number} after
 * @property {boolean} counted
 * @property {boolean} provisional
 */

const panel = find("#result");
const STATE_ORDER = ["won", "playing", "ready", "ended", "absent"];
const STATES = { ready: gettext("Not started"), absent: gettext("Did not start") };

/** @param {Race} race */
export function drawPodium(race) {
  const own = ownSeat(race);
  const isOpenChallenge = race.kind === "challenge" && race.joinable;
  const isRecording = race.kind === "recording";
  const racers = race.racers.toSorted((a, b) => orderOf(a) - orderOf(b));
  const best = racers.find(({ rank, state }) => rank === 1 && state === "won");
  fill({ verdict: verdictOf(race, own), "rematch-label": rematchLabel(race) }, panel);
  reveal(
    {
      played: typeof own?.score_ms === "number",
      solved: own?.state === "won",
      stopped: own?.state !== "won",
      held: Boolean(own?.held),
      "open-challenge": isOpenChallenge,
      "rematch-waits": race.next !== null,
      "guest-unrated": Boolean(own?.guest) && race.kind === "quick",
      "other-deal": race.other_deal,
      shareable: Boolean(own?.rank) && !isOpenChallenge && !isRecording,
    },
    panel,
  );
  find('[data-do="rematch"]').classList.toggle("quiet", isOpenChallenge);
  for (const button of findAll('[data-do="rematch"]')) button.hidden ||= race.kind === "final";
  find("#details").setAttribute("href", `${new URL(race.url).pathname}result/`);
  drawRows("places", racers, (row, racer) => {
    const medal = find(".medal", row);
    row.classList.toggle("me", racer === own);
    medal.dataset.place = String(racer.place ?? "");
    medal.textContent = racer.rank ? `${racer.rank}${racer.place ? "" : "?"}` : "";
    const wins = race.number > 1 && racer.wins ? winCount(racer.wins) : "";
    fill({ name: nameOf(racer), wins, score: scoreOf(racer, best) }, row);
    drawProgress(row, racer);
  });
}

/** Racers without a rank stay as they joined, so that running bars stay put. @param {Racer} racer */
const orderOf = ({ rank, state }) => 100 * STATE_ORDER.indexOf(state) + (rank ?? 0);

/** @param {Racer} racer @param {Racer} [best] */
function scoreOf({ state, away, cleared, score_ms, rank, disqualified }, best) {
  if (disqualified) return gettext("Disqualified");
  if (state === "ready" || state === "absent") return STATES[state];
  if (away) return [pgettext("a racer", "Gone"), cardCount(cleared)].join(" · ");
  // Translators: how many cards a racer has cleared.
  if (state === "playing") return gettext("{cleared} so far", { cleared });
  if (state === "ended") return cardCount(cleared);
  if (!best || rank === 1) return scoreTime(score_ms ?? 0);
  const seconds = number(((score_ms ?? 0) - (best.score_ms ?? 0)) / 1000, 2);
  // Translators: how far behind the winner.
  return gettext("+{seconds} s", { seconds });
}

/** @param {Race} race @param {Racer} [own] */
function verdictOf({ racers, status, cancelled, kind, field_size: field }, own) {
  if (cancelled) return gettext("A moderator cancelled this race.");
  if (own?.state === "absent") return gettext("You missed the start.");
  if (!own?.rank)
    return status === "finished" ? gettext("This race is over.") : gettext("You are watching.");
  const finished = racers.filter(({ rank }) => rank).length;
  if (kind === "challenge" && !own.place) {
    if (finished === 1) return gettext("Now send it to a friend.");
    // Translators: the place is an ordinal, such as 2nd.
    return gettext("You are {place} of {count} so far.", {
      place: ordinal(own.rank),
      count: finished,
    });
  }
  if (!own.place) return gettext("Your place is not final yet.");
  if (field === 1) return gettext("Nobody else raced.");
  if (own.place === 1 && own.state === "won") return gettext("You won the race.");
  const hasWinner = racers.some(({ state, disqualified }) => state === "won" && !disqualified);
  // Someone who is no longer shown may have won.
  if (!hasWinner && finished === field) return gettext("Nobody won this race.");
  // Translators: the place is an ordinal, such as 2nd.
  return gettext("You came {place} of {count}.", { place: ordinal(own.place), count: field });
}

/** @param {Race} race */
function rematchLabel({ kind, you, next }) {
  if (kind === "recording") return gettext("Race again");
  if (!you) return gettext("Join the next race");
  return next ? gettext("Join the rematch") : gettext("Rematch");
}

/** @param {Race} race @param {RatingChange[] | null} changes Null while they are not known. */
export function drawRating(race, changes) {
  const own = ownSeat(race);
  const change = changes?.find(({ player }) => player === race.you);
  const isRated = race.rated && own?.rank && !own.guest && !own.held;
  const isOver = race.status === "finished";
  const pending = isOver
    ? gettext("Rating the race…")
    : gettext("Your rating changes when the order is known.");
  const unchanged = changes && isOver ? gettext("This race did not change your rating.") : pending;
  fill({ rating: change ? ratingSentence(change) : isRated ? unchanged : "" }, panel);
}

/** @param {RatingChange} change */
function ratingSentence({ before, after, counted, provisional }) {
  if (!counted)
    return gettext("Ratings stay as they are: one of you has beaten the other too often lately.");
  const gain = new Intl.NumberFormat(LOCALE, { signDisplay: "always" }).format(after - before);
  // A rating has no thousands separator.
  const figures = { rating: String(after), change: gain.replace("-", "−") };
  return provisional
    ? gettext("Your provisional rating is {rating} ({change}).", figures)
    : gettext("Your rating is {rating} ({change}).", figures);
}

/** @param {Race} race @param {string} game */
export function shareText(race, game) {
  const own = ownSeat(race);
  const time = scoreTime(own?.score_ms ?? 0);
  if (race.kind === "challenge" && race.joinable) {
    const dare = gettext("I won this deal of {game} in {time}. Can you beat that?", { game, time });
    const plea = gettext("This deal of {game} beat me. Can you win it?", { game });
    return `${own?.state === "won" ? dare : plea}\n${race.url}`;
  }
  const count = race.field_size;
  const outcome = own?.state === "won" ? time : cardCount(own?.cleared ?? 0);
  const place = ordinal(own?.rank ?? count);
  // Translators: as in "Tens race: 2nd of 5, 1:05.32". The outcome is a time, or so many cards.
  const text = gettext("{game} race: {place} of {count}, {outcome}", {
    game,
    place,
    count,
    outcome,
  });
  return `${text}\n${race.url}result/`;
}
