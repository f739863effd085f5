// The panel after one's own game, which is also what a watcher sees.
import { fill, find, findAll, reveal } from "../site/dom.js";
import { counted, ordinal, scoreTime } from "../site/format.js";
import { drawProgress, drawRows, nameOf, ownSeat } from "./rows.js";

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
const STATES = { ready: "Not started", absent: "Did not start" };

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
    const wins = race.number > 1 && racer.wins ? counted(racer.wins, "win") : "";
    fill({ name: nameOf(racer), wins, score: scoreOf(racer, best) }, row);
    drawProgress(row, racer);
  });
}

/** Racers without a rank stay as they joined, so that running bars stay put. @param {Racer} racer */
const orderOf = ({ rank, state }) => 100 * STATE_ORDER.indexOf(state) + (rank ?? 0);

/** @param {Racer} racer @param {Racer} [best] */
function scoreOf({ state, away, cleared, score_ms, rank, disqualified }, best) {
  if (disqualified) return "Disqualified";
  if (state === "ready" || state === "absent") return STATES[state];
  if (away) return `${panel.dataset.gone} · ${counted(cleared, "card")}`;
  if (state === "playing") return `${cleared} so far`;
  if (state === "ended") return counted(cleared, "card");
  if (!best || rank === 1) return scoreTime(score_ms ?? 0);
  return `+${(((score_ms ?? 0) - (best.score_ms ?? 0)) / 1000).toFixed(2)} s`;
}

/** @param {Race} race @param {Racer} [own] */
function verdictOf({ racers, status, cancelled, kind, field_size: field }, own) {
  if (cancelled) return "A moderator cancelled this race.";
  if (own?.state === "absent") return "You missed the start.";
  if (!own?.rank) return status === "finished" ? "This race is over." : "You are watching.";
  const finished = racers.filter(({ rank }) => rank).length;
  if (kind === "challenge" && !own.place) {
    if (finished === 1) return "Now send it to a friend.";
    return `You are ${ordinal(own.rank)} of ${finished} so far.`;
  }
  if (!own.place) return "Your place is not final yet.";
  if (field === 1) return "Nobody else raced.";
  if (own.place === 1 && own.state === "won") return "You won the race.";
  const hasWinner = racers.some(({ state, disqualified }) => state === "won" && !disqualified);
  // Someone who is no longer shown may have won.
  if (!hasWinner && finished === field) return panel.dataset.nobodyWon ?? "";
  return `You came ${ordinal(own.place)} of ${field}.`;
}

/** @param {Race} race */
function rematchLabel({ kind, you, next }) {
  if (kind === "recording") return "Race again";
  return you && !next ? "Rematch" : you ? "Join the rematch" : "Join the next race";
}

/** @param {Race} race @param {RatingChange[] | null} changes Null while they are not known. */
export function drawRating(race, changes) {
  const own = ownSeat(race);
  const change = changes?.find(({ player }) => player === race.you);
  const isRated = race.rated && own?.rank && !own.guest && !own.held;
  const isOver = race.status === "finished";
  const pending = isOver ? "Rating the race…" : "Your rating changes when the order is known.";
  const unchanged = changes && isOver ? (panel.dataset.unrated ?? "") : pending;
  fill({ rating: change ? ratingSentence(change) : isRated ? unchanged : "" }, panel);
}

/** @param {RatingChange} change */
function ratingSentence({ before, after, counted, provisional }) {
  if (!counted)
    return "Ratings stay as they are: one of you has beaten the other too often lately.";
  const gain = new Intl.NumberFormat("en", { signDisplay: "always" }).format(after - before);
  const figures = `${after} (${gain.replace("-", "−")})`;
  return provisional ? `Your provisional rating is ${figures}.` : `Your rating is ${figures}.`;
}

/** @param {Race} race @param {string} variantName */
export function shareText(race, variantName) {
  const own = ownSeat(race);
  const time = scoreTime(own?.score_ms ?? 0);
  if (race.kind === "challenge" && race.joinable) {
    const dare = `I won this deal of ${variantName} in ${time}. Can you beat that?`;
    const plea = `This deal of ${variantName} beat me. Can you win it?`;
    return `${own?.state === "won" ? dare : plea}\n${race.url}`;
  }
  const field = race.field_size;
  const outcome = own?.state === "won" ? time : counted(own?.cleared ?? 0, "card");
  const place = `${ordinal(own?.rank ?? field)} of ${field}`;
  return `${variantName} race: ${place}, ${outcome}\n${race.url}result/`;
}
