// The daily's page: which panel or game to show, from what the server says of today.
import { Board } from "../board/board.js";
import { nothingQueued, ServerGame, savedDaily } from "../play/server-game.js";
import { uploadWaiting } from "../play/uploads.js";
import { api, fragment, pause } from "../site/api.js";
import { fill, find, onClick, onReturn, pageData, reveal } from "../site/dom.js";
import { dayName } from "../site/format.js";
import { gettext } from "../site/i18n.js";
import { device, shelf } from "../site/storage.js";
import { followConnection } from "./connection.js";
import * as days from "./daily-day.js";
import { fetchResultStyles, fillResult, refreshResult } from "./daily-result.js";
import { keepPick, offerGhosts, race } from "./ghost.js";

/** @import { Variant } from "../engine/rules.js" */
/** @import { SavedDaily, Session } from "../play/server-game.js" */
/** @import { Reply } from "../site/api.js" */

const START_TRIES = 3;
const SLOW_MS = 1000;
// A return to the tab fires several events at once.
const NEWS_EVERY_MS = 1000;
// How often a page in sight asks about today: while Start is in doubt, while it waits for the
// server or for a new day, and otherwise.
const LOOK_EVERY_MS = { inDoubt: 1500, waiting: 2000, usual: 60_000 };
// A result outlasts midnight by so long, since the player may still be sharing it.
const RESULT_STAYS_MS = 3_600_000;

/** @type {Variant} */
const variant = pageData("variant");
const board = new Board(find(".game"));
const startButton = /** @type {HTMLButtonElement} */ (find('[data-do="start"]'));
const RESULT_KEY = `result:${variant.id}`;

/** @type {ServerGame | null} */
let game = null;
/** @type {days.Challenge | null} */
let today = null;
/** @type {days.Challenge | null} */
let gamesDay = null;
let lookedAt = 0;
let newsDueAt = 0;
/** News is told once, so what comes during a game is kept for its end. @type {Element | null} */
let heldNews = null;
let looksUnanswered = 0;
/** Start has been sent, and nothing has said whether the clock is running. */
let inDoubt = false;

const inPlay = () => game?.session.score_ms === null;
const isIdle = () => ["intro", "result"].includes(board.panel ?? "");

/** @param {string} sentence */
const sayOfStart = (sentence) => fill({ "start-problem": sentence });

/** @returns {{id: string, date: string} | null} */
const recentResult = () =>
  shelf.get(RESULT_KEY, ({ seen_at }) => days.serverNow() - seen_at < RESULT_STAYS_MS);

/** Asks the server what day it is and how far the player has got, and shows that. */
async function lookAtToday() {
  lookedAt = Date.now();
  const [asked, wasStarting] = [game, startButton.disabled];
  looksUnanswered++;
  // A browser's first upload and its first look would each make it a guest, so one waits.
  if (!today) await uploadWaiting();
  const reply = await api(`me/daily/${variant.id}/`);
  looksUnanswered--;
  if (reply.ok) {
    today = reply.body.challenge;
    days.showToday(reply.body);
  }
  if (!reply.retryable) rememberResult();
  // A reply says nothing of a game that has begun since it was asked for.
  if (game === asked) {
    if (reply.retryable && inPlay()) game?.catchUp();
    else if (!reply.ok) showTrouble(reply);
    else if (reply.body.session) showAttempt(reply.body.session);
    else if (!wasStarting && !startButton.disabled) showNoAttempt();
  }
  if (reply.ok) await describeGame();
}

/** @param {Session} session The player's attempt, by the server. */
function showAttempt(session) {
  if (session.id !== game?.session.id && !game?.hasUnsentMoves) play(nothingQueued(session));
  else if (inPlay()) game?.catchUp();
}

function showNoAttempt() {
  if (game && inPlay()) {
    // Its time has run out, or this browser no longer plays as the one who began it.
    if (game.hasUnsentMoves || game.session.date !== today?.date) return game.catchUp();
  } else if (game && recentResult()?.id === game.session.id) return;
  showIntro();
}

function showIntro() {
  sayOfStart(inDoubt ? gettext("Your game has not begun, so no time is lost. Try again.") : "");
  [game, inDoubt] = [null, false];
  const earlier = recentResult();
  reveal({ "earlier-result": earlier !== null });
  find("#earlier-result").setAttribute("href", `/results/${earlier?.id}/`);
  board.clear();
  board.cover("intro");
  if (today) offerGhosts(today.date, variant.id);
}

/** @param {Reply} reply One that failed. */
function showTrouble(reply) {
  // The new day has no daily of this variant, and the page for that says so.
  if (reply.status === 404 && !inPlay() && !(game && recentResult())) return location.reload();
  if (reply.body.code === "members_only" && !game) return location.assign("/accounts/login/");
  if (game || inDoubt || resumeSaved()) return;
  const isOffline = !navigator.onLine;
  const isFailing = !isOffline && reply.status > 0;
  reveal({ offline: isOffline, unreachable: !isOffline && !isFailing, failing: isFailing });
  board.cover("offline");
}

/** Plays on from the device's copy, unless that was left on a day that is over. */
function resumeSaved() {
  const saved = savedDaily(variant);
  if (saved && days.isStillOpen(saved.session.date)) play(saved);
  return game !== null;
}

function rememberResult() {
  if (!game || inPlay() || shelf.get(RESULT_KEY)?.id === game.session.id) return;
  const { id, date } = game.session;
  shelf.set(RESULT_KEY, { id, date, seen_at: days.serverNow() });
}

async function describeGame() {
  const date = game?.session.date;
  reveal({ "new-day": Boolean(date && today && date !== today.date) });
  if (date === today?.date) gamesDay = today;
  else if (date) {
    const { ok, body } = await api(`challenges/${date}/${variant.id}/`);
    if (ok && date === game?.session.date) gamesDay = body;
  }
  if (gamesDay && gamesDay.date === date) days.showGamesDay(gamesDay);
  showTimeLeft();
}

async function start() {
  const wasOffline = !navigator.onLine && !inDoubt;
  // Start may be pressed before the first look has come back, and the focus must still follow.
  if (board.panel === "loading") board.cover("intro");
  startButton.disabled = true;
  // From here on tick() looks for the game too, in case it is only the reply that is lost.
  [inDoubt, lookedAt] = [true, Date.now()];
  sayOfStart("");
  const slow = setTimeout(
    sayOfStart,
    SLOW_MS,
    gettext("Waiting for the server. Your clock may be running."),
  );
  for (let tries = 1; tries <= START_TRIES && inDoubt; tries++) {
    const askedAt = performance.now();
    const reply = await api("sessions/", { variant: variant.id, daily: true });
    clearTimeout(slow);
    if (game) break;
    if (reply.ok) play(nothingQueued(reply.body), askedAt);
    else if (wasOffline && !reply.status) {
      inDoubt = false;
      showTrouble(reply);
    } else await explainFailedStart(reply);
  }
  startButton.disabled = false;
  if (game) describeGame();
}

/** @param {Reply} reply */
async function explainFailedStart({ status, retryable, body }) {
  inDoubt = retryable && status !== 429;
  if (body.code === "cookies_blocked") board.cover("cookies");
  else if (!inDoubt) sayOfStart(body.detail);
  else {
    sayOfStart(
      status
        ? gettext("The server is having trouble. Checking whether your game has begun…")
        : gettext("The server has not answered, and your clock may be running. Trying again…"),
    );
    await pause(500);
  }
}

/** @param {SavedDaily} state @param {number} [askedAt] */
function play(state, askedAt) {
  const current = new ServerGame(variant, state);
  let resultShown = false;
  const follow = () => {
    if (game !== current || resultShown) return;
    resultShown = current.session.score_ms !== null;
    if (resultShown) {
      lookAtToday();
      fillResult(current);
      board.cover("result");
    } else followConnection(board, current);
  };
  const wasStartedHere = inDoubt;
  [game, gamesDay, inDoubt] = [current, null, false];
  sayOfStart("");
  device.set("has-played", true);
  fill({ "game-day": dayName(state.session.date), "game-title": "", "game-notice": "" });
  if (wasStartedHere) keepPick(current);
  race(current);
  fetchResultStyles();
  board.show(current, askedAt);
  current.addEventListener("change", follow);
  follow();
}

/** What has happened while this tab was left open. Never during a game, whose cards it would move. */
async function tellNews() {
  if (!isIdle() || !device.get("has-played") || Date.now() < newsDueAt) return;
  newsDueAt = Date.now() + NEWS_EVERY_MS;
  const news = (await fragment("/news/"))?.firstElementChild;
  heldNews = news ?? heldNews;
  showNews();
}

function showNews() {
  if (!heldNews || !isIdle()) return;
  document.querySelector(".game > .messages")?.remove();
  find(".game").append(heldNews);
  heldNews = null;
}

function showTimeLeft() {
  if (today) days.showCountdown(today);
  board.keepSaying(gamesDay ? days.noteDuringPlay(gamesDay) : "");
}

/** Whether the day, or the time for the game in play, has run out since the last look. */
function isOverdue() {
  const end = inPlay() ? gamesDay?.deadline : today?.closes_at;
  return end !== undefined && days.msUntil(end) <= 0;
}

function tick() {
  showTimeLeft();
  showNews();
  if (document.hidden || board.panel === "cookies") return;
  const isWaiting = !today || board.panel === "offline" || isOverdue();
  const every = LOOK_EVERY_MS[inDoubt ? "inDoubt" : isWaiting ? "waiting" : "usual"];
  // Piling up requests would only make a slow server slower.
  if (Date.now() - lookedAt >= every && looksUnanswered < 2) lookAtToday();
  if (board.panel === "result") refreshResult();
}

function open() {
  const saved = savedDaily(variant);
  if (saved?.queue.length) play(saved);
  // When the network is slow, this page is the service worker's copy, which knows of no game.
  else if (saved || days.isStillOpen(shelf.get(RESULT_KEY)?.date)) find("#intro").hidden = true;
  setTimeout(() => {
    const showsNothing = board.panel === "loading" && find("#intro").hidden;
    if (showsNothing && !resumeSaved()) board.cover("waiting");
  }, SLOW_MS);
  lookAtToday();
}

reveal({ newcomer: !device.get("has-played"), regular: Boolean(device.get("has-played")) });
onClick({
  start,
  discard: () => game?.discard(),
  today: () => {
    showIntro();
    lookAtToday();
    tellNews();
  },
});
onReturn(() => {
  lookAtToday();
  if (board.panel === "result") refreshResult({ now: true });
  tellNews();
});
setInterval(tick, 500);
startButton.disabled = false;
open();
