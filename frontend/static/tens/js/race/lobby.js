// The panel before a race: who is there, the invitation, the countdown, or a challenge's Start.
import { fill, find, reveal } from "../site/dom.js";
import { scoreTime } from "../site/format.js";
import { gettext, ngettext, pgettext } from "../site/i18n.js";
import { cardCount, drawRows, nameOf, ownSeat, winCount } from "./rows.js";

/** @import { Race, Racer } from "./feed.js" */

const panel = find("#lobby");
const ratedSwitch = /** @type {HTMLInputElement} */ (find("#rated"));
const IS_LOOPBACK = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);

/** @param {Race} race @param {boolean} isJoining Whether a seat is being taken without a tap. */
export function drawLobby(race, isJoining) {
  const isChallenge = race.kind === "challenge";
  const isWaiting = race.status === "waiting" && !isChallenge;
  const invites = isWaiting && race.kind === "room";
  const isHost = Boolean(ownSeat(race)?.host);
  const others = race.racers.filter(({ player }) => player !== race.you);
  const listed = isChallenge ? others.filter(({ rank }) => rank) : race.racers;
  listed.sort((a, b) => (a.rank ?? 0) - (b.rank ?? 0));
  panel.dataset.stage = isChallenge ? "challenge" : isWaiting ? race.kind : "countdown";
  reveal(
    {
      counting: !isWaiting && !isChallenge,
      invites,
      loopback: invites && IS_LOOPBACK,
      "may-start": isChallenge || (invites && Boolean(race.you)),
      "may-join": !(isChallenge || isJoining || race.you) && race.joinable,
      "may-rate": invites && isHost,
      "is-rated": race.rated && !(invites && isHost) && !(isWaiting && race.kind === "quick"),
      "may-leave": !isChallenge && race.kind !== "final",
      disguised: race.rated && invites,
      challenge: isChallenge,
      recording: race.kind === "recording" && !race.other_deal,
      "other-deal": race.other_deal,
    },
    panel,
  );
  fill(
    {
      "lobby-title": titleOf(race, listed),
      "lobby-state": stateOf(race, isJoining),
      link: race.url,
    },
    panel,
  );
  find('[data-do="start"]', panel).ariaDisabled = String(!isChallenge && others.length === 0);
  if (invites) showCode(`${new URL(race.url).pathname}qr.svg`);
  if (!ratedSwitch.ariaBusy) ratedSwitch.checked = race.rated;
  drawRows("seats", listed, (row, racer) => {
    row.classList.toggle("me", racer.player === race.you);
    fill({ name: nameOf(racer), about: about(racer, race) }, row);
    reveal({ removable: isHost && invites && !racer.host }, row);
    find("button", row).ariaLabel = gettext("Remove {name}", { name: racer.player });
  });
}

/** @param {string} path */
function showCode(path) {
  if (find("#qr").getAttribute("src") !== path) find("#qr").setAttribute("src", path);
}

/** @param {Race} race @param {Racer[]} listed */
function titleOf({ kind, status, number }, listed) {
  if (kind === "challenge")
    return listed.length ? gettext("Beat their time") : gettext("Set a time");
  if (status !== "waiting") return gettext("Get ready");
  if (kind === "quick") return gettext("Quick race");
  if (kind === "final") return gettext("The final");
  return number > 1 ? gettext("Rematch") : gettext("Race a friend");
}

/** @param {Race} race @param {boolean} isJoining */
function stateOf({ kind, status, racers, you, number, joinable }, isJoining) {
  if (kind === "challenge") return "";
  if (kind === "final" && status === "waiting") {
    return you
      ? gettext("The organiser starts it. Keep this page in sight.")
      : gettext("You will watch it here.");
  }
  if (!you && joinable)
    return isJoining ? gettext("Taking a seat…") : gettext("You are not in this race.");
  if (!you)
    return kind === "final"
      ? gettext("You will watch it here.")
      : gettext("This race is full, so you will watch it.");
  if (status !== "waiting") return gettext("The race is about to start.");
  if (kind === "quick")
    return gettext("Nobody else is waiting. The race starts when someone comes.");
  if (racers.length === 1) {
    return number > 1
      ? gettext("Waiting for the others.")
      : gettext("Send the link, or let them scan the code.");
  }
  if (racers.some(({ away }) => away)) return gettext("Someone is away, and may miss the start.");
  return ngettext(
    "{count} racer is here. Anyone may press Start.",
    "{count} racers are here. Anyone may press Start.",
    racers.length,
  );
}

/** @param {Racer} racer @param {Race} race */
function about(racer, race) {
  if (race.kind === "challenge") {
    const isWon = racer.state === "won";
    return isWon ? scoreTime(racer.score_ms ?? 0) : cardCount(racer.cleared);
  }
  const tags = [
    racer.player === race.you && pgettext("after a racer’s name", "you"),
    racer.host && pgettext("after a racer’s name", "host"),
    racer.away && pgettext("after a racer’s name", "away"),
    racer.wins > 0 && winCount(racer.wins),
  ];
  return tags.filter(Boolean).join(" · ");
}
