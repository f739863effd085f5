// The sprint's page: Start, the run, and where that leaves the player.
import { Board } from "../board/board.js";
import { chime } from "../board/sound.js";
import { nothingQueued, ServerGame, savedRace } from "../play/server-game.js";
import { api, pause } from "../site/api.js";
import { fill, find, onClick, onReturn, pageData, reveal } from "../site/dom.js";
import { ordinal } from "../site/format.js";
import { gettext } from "../site/i18n.js";
import { shelf } from "../site/storage.js";
import { Hud } from "../sprint/hud.js";
import { OfflineGame, Run } from "../sprint/run.js";
import { followConnection } from "./connection.js";
import { givenBack } from "./outcome.js";

/** @import { Session } from "../play/server-game.js" */
/** @import { Best } from "../sprint/hud.js" */

const TICK_MS = 100;
const RETRY_MS = 2000;
// The server ends a sprint a moment after its time, once it is sure that no move is still queued.
const ENDING_RETRY_MS = 300;
// After a reload, a result is shown again for this long.
const RESULT_KEPT_MS = 120_000;
// A second tap on Start is not meant to end the sprint that the first began.
const SECOND_TAP_MS = 700;

const variant = pageData("variant");
const limitMs = 1000 * Number(find("#sprint").dataset.seconds);
const root = find(".game");
const board = new Board(root, { N: start, H: () => {} });
/** @type {{run: Run, hud: Hud, at: number, hasStanding?: boolean} | null} */
let current = null;
/** @type {Best | null} */
let best = null;
let isUnranked = false;
let isStarting = false;
let isLooking = false;
let lookedAt = 0;
/** Whether a look is owed: none has been answered since something may have changed. */
let isStale = true;

// Translators: {cards} is a bare number: the most cards cleared in a sprint.
const bestNote = () => (best ? gettext("Your best is {cards}.", { cards: best.cleared }) : "");

/** Asks how things stand, and takes up a sprint that was begun elsewhere. */
async function look() {
  if (isLooking || isStarting || document.hidden) {
    // The answer on its way may be older than the reason for this look.
    [isStale, lookedAt] = [true, -Infinity];
    return;
  }
  [isLooking, isStale, lookedAt] = [true, false, performance.now()];
  const asked = current;
  const game = asked?.run.game;
  // Asking would end a sprint whose time is up, while its last moves may still be on their way.
  const mustWait = game instanceof ServerGame && savedRace(variant, game.session.id)?.queue.length;
  if (game instanceof ServerGame && game.session.score_ms === null && !mustWait) {
    await game.catchUp();
  }
  const reply = mustWait ? null : await api(`me/sprint/${variant.id}/`);
  isLooking = false;
  const isOfNoUse = !reply || current !== asked || isStarting;
  isStale ||= isOfNoUse || reply.retryable;
  if (isOfNoUse) return;
  setUnranked(reply.retryable);
  if (reply.ok) takeIn(reply.body);
}

/** @param {any} own The reply of `me/sprint/VARIANT/`. */
function takeIn(own) {
  const { session } = own;
  const game = current?.run.game;
  const isShown = game instanceof ServerGame && game.session.id === session?.id;
  const isRecent = session && own.began_ms_ago < session.elapsed_ms + RESULT_KEPT_MS;
  best = own.best;
  if (!current?.hasStanding) fill({ best: bestNote() });
  if (!isShown && (current ? current.run.isOver && session?.score_ms === null : isRecent)) {
    resume(session);
  } else if (!isShown) {
    // A later sprint has taken its place, so there is no standing to wait for.
    if (current?.run.isOver) current.hasStanding = true;
    return;
  }
  if (current && session.score_ms === null) current.hud.best = best;
  // It ended between this look's two requests.
  else if (isShown && game.session.score_ms === null) isStale = true;
  else if (own.is_settled && board.panel === "result") showStanding(own);
}

/** @param {boolean} unranked */
function setUnranked(unranked) {
  isUnranked = unranked;
  fill({ unranked: unranked ? gettext("Without the server, a sprint is unranked practice.") : "" });
}

/** @returns {Promise<unknown>} */
async function start() {
  const isSecondTap = current?.run.cleared === 0 && performance.now() - current.at < SECOND_TAP_MS;
  if (isStarting || isSecondTap) return;
  if (isUnranked && (board.panel === "intro" || current?.run.game instanceof OfflineGame)) {
    return play(new OfflineGame(variant), performance.now());
  }
  isStarting = true;
  const last = current?.run.game;
  // The new sprint ends the last one, whose moves should count.
  while (last instanceof ServerGame && last.hasUnsentMoves && last.connection === "connected") {
    await pause(20);
  }
  const askedAt = performance.now();
  const { ok, retryable, status, body } = await api("sessions/", {
    variant: variant.id,
    sprint: true,
  });
  isStarting = false;
  // Or a reload would take up the one that has just been ended.
  if (ok && last instanceof ServerGame) shelf.set(`race:${last.session.id}`, null);
  if (ok) return play(new ServerGame(variant, nothingQueued(body)), askedAt);
  if (current && !current.run.isOver) return board.say(body.detail);
  if (body.code === "cookies_blocked") return board.cover("cookies");
  if (!retryable || status === 429) return fill({ problem: body.detail });
  [current, isStale] = [null, true];
  setUnranked(true);
  board.cover("intro");
}

/** @param {Session} session */
function resume(session) {
  const saved = session.score_ms === null ? savedRace(variant, session.id) : null;
  play(new ServerGame(variant, saved?.queue.length ? saved : nothingQueued(session)));
}

/** @param {ServerGame | OfflineGame} game @param {number} [askedAt] */
function play(game, askedAt) {
  const run = new Run(game, limitMs);
  const hud = new Hud(root, board, run, best);
  // One that was cut short may have been a new best, and so the pace to beat.
  if (current && !current.hasStanding) isStale = true;
  current = { run, hud, at: askedAt === undefined ? -Infinity : performance.now() };
  fill({ problem: "", standing: "" });
  reveal({ guest: false, held: false, saved: false });
  run.addEventListener("deal", () => {
    if (current?.run !== run) return;
    chime("won");
    hud.deal(performance.now());
  });
  run.addEventListener("change", () => current?.run === run && follow(run));
  hud.deal(askedAt);
  follow(run);
}

/** @param {Run} run */
function follow(run) {
  const { game } = run;
  const server = game instanceof ServerGame ? game : null;
  const isSending = server?.hasUnsentMoves && server.connection !== "reconnecting";
  if (!run.isOver || isSending) return server ? followConnection(board, server) : board.cover(null);
  if (current?.hasStanding) return;
  fill({
    outcome: run.leftMs ? gettext("You stopped") : gettext("Time is up"),
    figure: run.cleared,
    best: bestNote(),
    "given-back": givenBack(server?.givenBackMs ?? 0),
  });
  reveal({ unsaved: Boolean(server?.hasUnsentMoves), "was-unranked": !server });
  if (board.panel === "result") return;
  board.cover("result");
  look();
}

/** @param {any} own */
function showStanding({ session, counts, began_today, day: { me, count } }) {
  if (!current) return;
  const before = current.hud.best;
  if (best && best.session === session.id) {
    const was = before?.session === session.id ? null : before;
    fill({
      outcome: gettext("A new best"),
      best: was ? gettext("Your best was {cards}.", { cards: was.cleared }) : "",
    });
    if (!current.hasStanding && was) chime("won");
  }
  current.hasStanding = true;
  fill({ standing: me ? standing(me, count, began_today) : "" });
  find("#replay-link").setAttribute("href", `/results/${session.id}/replay/`);
  reveal({ guest: me?.listed === false, held: !counts, saved: true, unsaved: false });
}

/** @param {{rank: number, listed: boolean}} me @param {number} size @param {boolean} beganToday */
function standing({ rank, listed }, size, beganToday) {
  const blanks = { place: ordinal(rank), count: listed ? size : size + 1 };
  // Translators: "You are 3rd of 120 today".
  if (beganToday && listed) return gettext("You are {place} of {count} today", blanks);
  if (beganToday) return gettext("You would be {place} of {count} today", blanks);
  // Translators: "it" is the sprint, which ran past midnight.
  if (listed) return gettext("You are {place} of {count} for the day it began", blanks);
  return gettext("You would be {place} of {count} for the day it began", blanks);
}

function tick() {
  current?.run.tick();
  current?.hud.draw();
  const game = current?.run.game;
  const isRanked = game instanceof ServerGame;
  const awaitsStanding = isRanked && current?.run.isOver && !current.hasStanding;
  const isEnding = awaitsStanding && game.session.score_ms === null && !isUnranked;
  const every = isEnding ? ENDING_RETRY_MS : RETRY_MS;
  const isDue = !isLooking && performance.now() - lookedAt > every;
  if ((isStale || awaitsStanding) && isDue) look();
}

/** From this device's own copy, so that a reload needs no server. */
function resumeSaved() {
  for (const key of shelf.keys("race:")) {
    const { session, started_at } = shelf.get(key);
    const isRunning = session?.kind === "sprint" && Date.now() - started_at < limitMs;
    const saved = isRunning && session.variant === variant.id && savedRace(variant, session.id);
    if (saved) return play(new ServerGame(variant, saved));
  }
}

const discard = () => current?.run.game instanceof ServerGame && current.run.game.discard();
onClick({ start, discard });
onReturn(look);
setInterval(tick, TICK_MS);
resumeSaved();
if (!current) board.cover("intro");
look();
