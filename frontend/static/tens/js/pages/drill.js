// A few boards on which one pair or set can leave, each timed until it is found.
import { Board } from "../board/board.js";
import { cardsOf, kindOf } from "../engine/rules.js";
import { LocalGame, unplayed } from "../play/local-game.js";
import { queueDrill, uploadWaiting } from "../play/uploads.js";
import { pause } from "../site/api.js";
import { fill, find, onClick, pageData, reveal } from "../site/dom.js";
import { gettext, number } from "../site/i18n.js";
import { shelf } from "../site/storage.js";

const BETWEEN_BOARDS_MS = 450;

const variant = pageData("variant");
/** @type {{pattern: string, boards: {pattern: string, deck: string[]}[], earlier_ms: number | null}} */
const drill = pageData("drill");
const board = new Board(find(".game"), { U: () => {}, H: () => {}, undo: () => {} });
let hasBegun = false;

/** @param {number} ms */
const seconds = (ms) =>
  // Translators: "s" is seconds.
  gettext("{seconds} s", { seconds: number(ms / 1000, 1) });

/**
 * Resolves to how long its first move took, once the cards have left.
 * @param {{pattern: string, deck: string[]}} puzzle @returns {Promise<number>}
 */
function solved({ pattern, deck }) {
  const game = new LocalGame(variant, unplayed(deck));
  const table = board.show(game);
  table.veto = (/** @type {string} */ move) =>
    kindOf(move) === "pair" || pattern.includes(cardsOf(move)[0]?.[0])
      ? null
      : gettext("That card’s set is not all here.");
  // As in practice, the clock stops while the page is out of sight.
  const runClock = () => game.runClock(!document.hidden);
  document.addEventListener("visibilitychange", runClock);
  runClock();
  return new Promise((resolve) => {
    game.addEventListener("change", () => {
      if (!game.view().position.cleared) return;
      table.close();
      game.runClock(false);
      document.removeEventListener("visibilitychange", runClock);
      resolve(game.saved().times_ms[0]);
    });
  });
}

async function start() {
  if (hasBegun) return;
  hasBegun = true;
  const times_ms = [];
  for (const [place, puzzle] of drill.boards.entries()) {
    const progress = { number: place + 1, count: drill.boards.length };
    // Translators: a board is one layout of cards in a drill.
    fill({ "game-day": gettext("Board {number} of {count}", progress) });
    const found = solved(puzzle);
    board.cover(null);
    const tookMs = await found;
    if (puzzle.pattern === drill.pattern) times_ms.push(tookMs);
    await pause(BETWEEN_BOARDS_MS);
  }
  showResult(times_ms);
  save(times_ms);
}

/** @param {string} time */
const lastTime = (time) =>
  // Translators: "it" is the median. {time} is "1.4 s".
  gettext("In your last drill it was {time}.", { time });

/** @param {number[]} times */
function showResult(times) {
  const sorted = times.toSorted((a, b) => a - b);
  const median = (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
  const earlier = drill.earlier_ms;
  fill({
    // Translators: the middle one of the player's times in this drill.
    outcome: gettext("Your median"),
    figure: seconds(median),
    breakdown: earlier ? lastTime(seconds(earlier)) : "",
  });
  board.cover("result");
}

/** Every page sends what is waiting, so the drill outlasts this one. @param {number[]} times_ms */
async function save(times_ms) {
  const { id } = unplayed([]);
  queueDrill({ id, variant: variant.id, pattern: drill.pattern, times_ms });
  await uploadWaiting();
  const tell = () =>
    reveal({
      "drill-waits": Boolean(shelf.get(`drill:${id}`)),
      "drill-refused": Boolean(shelf.get(`refused:${id}`)),
    });
  tell();
  for (const event of ["saved", "storage"]) addEventListener(event, tell);
}

onClick({ start });
board.cover("intro");
