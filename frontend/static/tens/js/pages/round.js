// A tournament round's page: its Start, the game, and where that leaves the player.
import { Board } from "../board/board.js";
import { nothingQueued, ServerGame, savedRace } from "../play/server-game.js";
import { api, pause } from "../site/api.js";
import { fill, find, onClick, onReturn, pageData, reveal } from "../site/dom.js";
import { ordinal } from "../site/format.js";
import { gettext } from "../site/i18n.js";
import { followConnection } from "./connection.js";
import { fillOutcome } from "./outcome.js";

/** @import { Session } from "../play/server-game.js" */

const LOOK_EVERY_MS = 10_000;
const RETRY_MS = 500;
const UNRANKED = gettext("You have seen this deal as the organiser, so you play it unranked.");
const HELD = gettext(
  "Your moves came faster than people play, so the organiser has to approve this game.",
);
/** @type {Record<string, string>} */
const STATES = {
  coming: gettext("This round has not opened yet."),
  closed: gettext("This round has closed."),
  void: gettext("This round is void, so it gives no points."),
};

const variant = pageData("variant");
const board = new Board(find(".game"));
const route = `rounds/${find("#intro").dataset.round}/`;
/** @type {ServerGame | null} */
let game = null;
let isStarting = false;

async function look() {
  if (document.hidden) return;
  const { ok, status, body } = await api(route);
  if (status === 404 && !game) return location.reload();
  if (!isStarting) fill({ problem: ok ? "" : body.detail });
  if (ok) {
    const { round, session, unranked, held } = body;
    const notice = unranked ? UNRANKED : held ? HELD : "";
    fill({
      "round-state": STATES[round.state] ?? notice,
      "round-notice": round.state === "void" ? STATES.void : notice,
    });
    reveal({ "is-open": round.state === "open" });
    if (round.state === "void") board.keepSaying(STATES.void);
    // The organiser may have ended it, and not the player.
    if (round.state === "void" && session?.status === "ended")
      fill({ outcome: gettext("Game over") });
    if (session && !game) play(session);
    else if (game?.session.score_ms === null) game.catchUp();
    if (game && game.session.score_ms !== null) showStanding(body);
  }
  if (!game) board.cover("intro");
}

/** @param {{place: number | null, count: number, next: string | null}} own */
function showStanding({ place, count, next }) {
  fill({
    standing: place
      ? gettext("You are {place} of {count} so far", { place: ordinal(place), count })
      : "",
  });
  reveal({ "next-round": next !== null });
  if (next) find("#next-round").setAttribute("href", `/rounds/${next}/`);
}

async function start() {
  if (isStarting) return;
  isStarting = true;
  const slow = gettext("The server has not answered, and your clock may be running. Trying again…");
  while (!game) {
    const askedAt = performance.now();
    const { ok, retryable, waitMs, body } = await api(`${route}start/`, {});
    if (ok && !game) play(body, askedAt);
    fill({ problem: ok ? "" : retryable ? slow : body.detail });
    if (!retryable) break;
    await pause(Math.max(RETRY_MS, waitMs));
  }
  isStarting = false;
}

/** @param {Session} session @param {number} [askedAt] */
function play(session, askedAt) {
  const saved = savedRace(variant, session.id);
  const current = new ServerGame(variant, saved?.queue.length ? saved : nothingQueued(session));
  const follow = () => {
    if (current.session.score_ms === null) return followConnection(board, current);
    if (board.panel === "result") return;
    fillOutcome(
      current,
      current.session.timed_out ? gettext("Time ran out") : gettext("You stopped"),
    );
    board.cover("result");
    look();
  };
  game = current;
  find("#review-link").setAttribute("href", `/results/${session.id}/review/`);
  board.show(current, askedAt);
  current.addEventListener("change", follow);
  follow();
}

onClick({ start, discard: () => game?.discard() });
onReturn(look);
setInterval(look, LOOK_EVERY_MS);
look();
