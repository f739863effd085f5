import { Board } from "../board/board.js";
import { forgetDaily, nothingQueued, ServerGame, savedDaily } from "../play/server-game.js";
import { api, pause } from "../site/api.js";
import { fill, find, onClick, onReturn, pageData, reveal } from "../site/dom.js";
import { clockTime, dayName } from "../site/format.js";
import { device } from "../site/storage.js";
import { fillResult } from "./daily-result.js";
import { offerGhosts, race } from "./ghost.js";

/** @import { Variant } from "../engine/rules.js" */
/** @import { SavedDaily } from "../play/server-game.js" */

const START_TRIES = 3;
const LOOK_AGAIN_MS = 5000;

/** @type {Variant} */
const variant = pageData("variant");
const board = new Board(variant);
const startButton = /** @type {HTMLButtonElement} */ (find('[data-do="start"]'));

/** @type {ServerGame | null} */
let game = null;
/** The server's day, and when by this device's clock it ends. */
let today = { date: "", endsAt: Number.POSITIVE_INFINITY };
let lookedAt = 0;

const inPlay = () => startButton.disabled || game?.session.score_ms === null;

/** The saved game, unless it was left on a day that is over. */
function savedInTime() {
  const [state, day] = [savedDaily(variant), device.get("day")];
  return day && state?.session.date === day.date && Date.now() < day.deadline_at ? state : null;
}

/** Asks the server what day it is and how far the player has got, and shows that. */
async function lookAtToday({ keepResult = false } = {}) {
  lookedAt = Date.now();
  const { ok, body } = await api(`me/daily/${variant.id}/`);
  if (ok) {
    today = { date: body.challenge.date, endsAt: Date.now() + body.closes_in_ms };
    fill({ day: dayName(today.date), difficulty: body.challenge.difficulty_name });
    const { title, void_reason, closes_at, deadline } = body.challenge;
    const deadline_at = today.endsAt + Date.parse(deadline) - Date.parse(closes_at);
    device.set("day", { date: today.date, deadline_at });
    const unranked = body.unranked ? "You have seen this deal as staff, so you play unranked." : "";
    const voided = `This day is void, so it gives no points and breaks no streak. ${void_reason}`;
    fill({ title, "day-notice": void_reason ? voided : unranked });
    reveal({ "new-day": Boolean(game && game.session.date !== today.date) });
    tick();
  }
  if (inPlay() || keepResult || (game && (!ok || body.session?.id === game.session.id))) return;
  const state = ok ? body.session && nothingQueued(body.session) : savedInTime();
  if (state) return play(state);
  game = null;
  board.clear();
  board.cover(ok ? "intro" : "offline");
  if (ok) offerGhosts(today.date, variant.id);
}

async function start() {
  startButton.disabled = true;
  for (let tries = 1; ; tries++) {
    const askedAt = performance.now();
    const reply = await api("sessions/", { variant: variant.id, daily: true });
    if (reply.passing && tries < START_TRIES && navigator.onLine) {
      await pause(500);
      continue;
    }
    startButton.disabled = false;
    fill({ "start-problem": reply.ok ? "" : reply.body.detail });
    if (reply.ok) play(nothingQueued(reply.body), askedAt);
    else if (reply.status === 0) board.cover("offline");
    return;
  }
}

/** @param {SavedDaily} state @param {number} [askedAt] */
function play(state, askedAt) {
  const current = new ServerGame(variant, state);
  let resultShown = false;
  const follow = () => {
    if (game !== current || resultShown) return;
    const { connection, session } = current;
    const unsaved = current.view().finished && connection === "reconnecting";
    reveal({ reconnecting: connection === "reconnecting" });
    // Or keys would go on making moves behind the panel.
    const refused = connection === "refused";
    if (board.table?.paused !== refused) board.table?.setPaused(refused);
    resultShown = session.score_ms !== null;
    if (resultShown) {
      fillResult(current);
      lookAtToday({ keepResult: true });
      board.cover("result");
    } else board.cover(refused ? "refused" : unsaved ? "unsaved" : null);
  };
  game = current;
  device.set("has-played", true);
  fill({ "game-day": dayName(state.session.date) });
  race(current);
  board.show(current, askedAt);
  current.addEventListener("change", follow);
  follow();
}

function discard() {
  forgetDaily(variant);
  location.reload();
}

function tick() {
  const left = today.endsAt - Date.now();
  if (Number.isFinite(left)) fill({ countdown: clockTime(left + 999) });
  const wanted = left <= 0 || find(".game").dataset.panel === "offline";
  if (wanted && !inPlay() && !document.hidden && Date.now() - lookedAt > LOOK_AGAIN_MS) {
    lookAtToday();
  }
}

reveal({ newcomer: !device.get("has-played"), regular: Boolean(device.get("has-played")) });
onClick({ start, today: () => lookAtToday(), discard });
onReturn(() => (inPlay() ? game?.catchUp() : lookAtToday()));
setInterval(tick, 1000);
startButton.disabled = false;

const saved = savedDaily(variant);
if (saved?.queue.length) play(saved);
else lookAtToday();
