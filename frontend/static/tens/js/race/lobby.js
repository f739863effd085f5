// The panel before a race: who is there, the invitation, the countdown, or a challenge's Start.
import { fill, find, reveal } from "../site/dom.js";
import { counted, scoreTime } from "../site/format.js";
import { drawRows, nameOf, ownSeat } from "./rows.js";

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
    find("button", row).ariaLabel = `Remove ${racer.player}`;
  });
}

/** @param {string} path */
function showCode(path) {
  if (find("#qr").getAttribute("src") !== path) find("#qr").setAttribute("src", path);
}

/** @param {Race} race @param {Racer[]} listed */
function titleOf({ kind, status, number }, listed) {
  if (kind === "challenge") return listed.length ? "Beat their time" : "Set a time";
  if (status !== "waiting") return "Get ready";
  if (kind === "quick") return "Quick race";
  if (kind === "final") return "The final";
  return number > 1 ? "Rematch" : "Race a friend";
}

/** @param {Race} race @param {boolean} isJoining */
function stateOf({ kind, status, racers, you, number, joinable }, isJoining) {
  if (kind === "challenge") return "";
  if (kind === "final" && status === "waiting") {
    return you ? "The organiser starts it. Keep this page in sight." : "You will watch it here.";
  }
  if (!you && joinable) return isJoining ? "Taking a seat…" : (panel.dataset.unseated ?? "");
  if (!you)
    return kind === "final"
      ? "You will watch it here."
      : "This race is full, so you will watch it.";
  if (status !== "waiting") return "The race is about to start.";
  if (kind === "quick") return "Nobody else is waiting. The race starts when someone comes.";
  if (racers.length === 1) {
    return number > 1 ? "Waiting for the others." : "Send the link, or let them scan the code.";
  }
  if (racers.some(({ away }) => away)) return "Someone is away, and may miss the start.";
  return `${racers.length} racers are here. Anyone may press Start.`;
}

/** @param {Racer} racer @param {Race} race */
function about(racer, race) {
  if (race.kind === "challenge") {
    const isWon = racer.state === "won";
    return isWon ? scoreTime(racer.score_ms ?? 0) : counted(racer.cleared, "card");
  }
  const tags = [
    racer.player === race.you && "you",
    racer.host && "host",
    racer.away && "away",
    racer.wins > 0 && counted(racer.wins, "win"),
  ];
  return tags.filter(Boolean).join(" · ");
}
