// A player's page in a hosted room: joining, waiting or warming up, and each heat's game.
import { Board } from "../board/board.js";
import { winnableDeck } from "../engine/deals.js";
import { faceUp } from "../play/game.js";
import { startLesson } from "../play/lesson.js";
import { LocalGame, unplayed } from "../play/local-game.js";
import { nothingQueued, ServerGame, savedRace } from "../play/server-game.js";
import { Feed } from "../race/feed.js";
import { keepAwake } from "../room/awake.js";
import { News } from "../room/news.js";
import { drawJoining, drawOutside, drawRivals, drawWaiting, ownRow } from "../room/panels.js";
import { api } from "../site/api.js";
import { fill, find, onClick, onReturn, pageData, reveal } from "../site/dom.js";
import { clockTime } from "../site/format.js";
import { gettext } from "../site/i18n.js";
import { followConnection } from "./connection.js";

/** @import { Session } from "../play/server-game.js" */
/** @import { Heat } from "../room/news.js" */

const RETRY_MS = 1000;
// Until they have joined, a whole hall shares one allowance of requests.
const VISITOR_LOOKS_EVERY_MS = 20_000;
const LAST_SECONDS_MS = 30_000;

const variant = pageData("variant");
const board = new Board(find(".game"));
const roomId = find("#room").dataset.room ?? "";
const news = new News();
/** @type {Feed | null} */
let feed = null;
/** @type {{heatId: string, game: ServerGame} | null} */
let playing = null;
let isWarmingUp = false;
/** One request at a time, so that a second tap does nothing. */
let isBusy = false;
let nextLookAt = 0;
let isReloading = false;

/** @param {Heat} latest @param {number} [askedAt] When the request that brought it was sent. */
function show(latest, askedAt) {
  news.take(latest);
  const { heat } = news;
  if (!heat || isReloading) return;
  if (heat.variant !== variant.id) return reload();
  if (!feed && (heat.you || heat.removed)) follow();
  if (playing && (playing.heatId !== heat.id || heat.removed)) putAway();
  const { session } = latest;
  if (session && latest.id === heat.id && session.score_ms === null && !playing) {
    play(heat, session, askedAt);
  }
  // It was finished in another tab, or by the clock or the host.
  const isOver = ownRow(heat)?.score_ms !== null;
  if (isOver && playing?.game.session.score_ms === null) playing.game.catchUp();
  draw();
}

/** Each game has a table of its own shape. */
function reload() {
  isReloading = true;
  location.reload();
}

function follow() {
  const own = new Feed(roomId);
  own.addEventListener("race", (event) => show(/** @type {CustomEvent} */ (event).detail));
  own.addEventListener("gone", reload);
  own.addEventListener("reach", () => reveal({ "cut-off": own.isCutOff }));
  feed = own;
  keepAwake();
}

/** @param {Heat} heat @param {Session} session @param {number} [askedAt] */
function play(heat, session, askedAt) {
  putAway();
  const saved = savedRace(variant, session.id);
  const game = new ServerGame(variant, saved?.queue.length ? saved : nothingQueued(session));
  playing = { heatId: heat.id, game };
  board.show(game, session.version ? undefined : askedAt);
  game.addEventListener("change", () => {
    if (playing?.game !== game) return;
    if (game.session.score_ms !== null) feed?.ask();
    draw();
  });
}

function putAway() {
  [playing, isWarmingUp, board.instruction] = [null, false, ""];
  board.clear();
}

/** @param {"lesson" | "practice"} kind @param {string} [note] */
function warmUp(kind, note) {
  putAway();
  isWarmingUp = true;
  fill({ "game-day": kind === "lesson" ? gettext("Lesson") : gettext("Practice") });
  if (kind === "lesson") {
    const learned = gettext(
      "That is the game: clear all 52. Park 10s and face cards only when all four show.",
    );
    startLesson(board, variant, () => warmUp("practice", learned));
  } else {
    const game = new LocalGame(variant, unplayed((faceUp.winnableDeck ?? winnableDeck)(variant)));
    board.show(game);
    game.addEventListener("change", () => game.view().finished && backToTheRoom());
    game.runClock(true);
    if (note) board.say(note);
  }
  draw();
}

function backToTheRoom() {
  putAway();
  draw();
}

function draw() {
  const { heat } = news;
  const own = heat && ownRow(heat);
  const game = playing?.game;
  const isRacing = game?.session.score_ms === null;
  const isDue = own && heat.status !== "waiting" && !game && awaitsCards(own.state);
  if (isWarmingUp && (isDue || !own || heat.room.closed)) putAway();
  reveal({ racing: isRacing, warming: isWarmingUp });
  // Translators: a heat is one race of several that a group plays together.
  if (heat) fill({ heat: gettext("Heat {number}", { number: heat.number }) });

  if (!own && heat?.joinable && !heat.removed) {
    drawJoining(heat);
    board.cover("join");
  } else if (!own) {
    drawOutside(heat);
    board.cover("outside");
  } else if (game && isRacing) {
    drawRivals(heat, own);
    followConnection(board, game);
  } else if (isDue) board.cover("countdown");
  else if (isWarmingUp) board.cover(null);
  else if (!game || own.score_ms !== null || heat.status === "finished") {
    // Only once the room has heard of their finish, so that the panel shows their place.
    drawWaiting(heat, own);
    board.cover("waiting");
  }
  drawClocks();
}

/** @param {string} state */
const awaitsCards = (state) => state === "ready" || state === "playing";

function drawClocks() {
  if (Number.isFinite(news.startsAt)) fill({ countdown: news.secondsToStart });
  if (!playing || !news.heat) return;
  const leftMs = news.heat.room.time_limit_ms - playing.game.elapsedMs();
  const label =
    leftMs < LAST_SECONDS_MS
      ? gettext("{time} left", { time: clockTime(leftMs) })
      : gettext("Heat {number}", { number: news.heat.number });
  fill({ "game-day": label });
}

/** @param {string} action Empty for a look. @param {object} [body] */
async function send(action, body) {
  if (isBusy) return;
  isBusy = true;
  const askedAt = performance.now();
  const reply = await api(`races/${roomId}/${action}`, body);
  isBusy = false;
  const isVisitor = reply.ok && !reply.body.you;
  nextLookAt = performance.now() + (isVisitor ? VISITOR_LOOKS_EVERY_MS : reply.waitMs || RETRY_MS);
  if (reply.status === 404) return reload();
  const wasTapped = body && action !== "start/";
  if (wasTapped || board.panel !== "join")
    fill({ problem: reply.ok || (news.heat && !wasTapped) ? "" : reply.body.detail });
  if (reply.ok) show(reply.body, askedAt);
  else if (reply.body.code === "cookies_blocked") board.cover("cookies");
  else if (!news.heat) draw();
}

/** Does what is due without a tap. */
function tick() {
  drawClocks();
  const now = performance.now();
  if (document.hidden || isBusy || isReloading || now < nextLookAt) return;
  const own = news.heat && ownRow(news.heat);
  const needsCards = own && !playing && awaitsCards(own.state) && now >= news.startsAt;
  // Any look brings the cards, but a start brings them sooner. A host's could begin a countdown.
  if (needsCards && !news.heat?.room.hosting) send("start/", {});
  else if (needsCards || !(feed || board.panel === "cookies")) send("");
}

const form = /** @type {HTMLFormElement} */ (find("#joining"));
form.addEventListener("submit", async (event) => {
  event.preventDefault();
  await send("join/", Object.fromEntries(new FormData(form)));
  // The refusal may be that the room has changed.
  if (!news.heat?.you) nextLookAt = 0;
});
const ownTeam = /** @type {HTMLSelectElement} */ (find("#own-team"));
ownTeam.addEventListener("change", () => send("team/", { team: ownTeam.value }));
onClick({
  lesson: () => warmUp("lesson"),
  practise: () => warmUp("practice"),
  back: backToTheRoom,
  leave: () => send("leave/", {}),
  discard: () => playing?.game.discard(),
});
onReturn(() => {
  if (playing?.game.session.score_ms === null) playing.game.catchUp();
  nextLookAt = 0;
});
setInterval(tick, 50);
tick();
