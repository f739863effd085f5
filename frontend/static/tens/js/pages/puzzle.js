// The path's table. The address names the puzzle, and with no name it is the next unsolved one.
import { Board } from "../board/board.js";
import { puzzleGame } from "../open/puzzle.js";
import { guide, isGuided } from "../puzzles/guided.js";
import { catchUp, marks, nextUnsolved, noteSolve } from "../puzzles/marks.js";
import { pause } from "../site/api.js";
import { fill, find, onClick, pageData, reveal } from "../site/dom.js";
import { gettext } from "../site/i18n.js";
import { shelf } from "../site/storage.js";

/** @import { LocalGame } from "../play/local-game.js" */
/** @typedef {{name: string, idea: string, puzzles: Record<string, string>}} Chapter */

const BETWEEN_LESSONS_MS = 900;
const LONGEST_WAIT_MS = 1000;

const variant = pageData("variant");
/** @type {Chapter[]} */
const chapters = pageData("path");
const ids = chapters.flatMap(({ puzzles }) => Object.keys(puzzles));
const board = new Board(find(".game"));
let current = "";

/** @param {string} id */
const chapterOf = (id) => /** @type {Chapter} */ (chapters.find(({ puzzles }) => id in puzzles));

/** @param {string} id */
function open(id) {
  current = id;
  history.replaceState(null, "", `#${id}`);
  const { name, idea, puzzles } = chapterOf(id);
  const own = Object.keys(puzzles);
  // Translators: which puzzle of its chapter this is: "2 of 8".
  const place = gettext("{number} of {count}", { number: own.indexOf(id) + 1, count: own.length });
  find(".title b").textContent = name;
  fill({ "game-day": place, solved: `${name} · ${place}` });
  reveal({ guided: isGuided(id), unguided: !isGuided(id) });
  board.instruction = "";
  const piles = puzzles[id].split("|").map((pile) => pile.split(" "));
  const game = isGuided(id) ? guide(board, id, variant, piles) : resumed(id, piles);
  board.keepSaying(idea);
  game.addEventListener("change", () => follow(id, game));
  board.cover(null);
}

/** With its undos and hints, so that a reload earns no star. @param {string} id @param {string[][]} piles */
function resumed(id, piles) {
  const isOpen = (/** @type {any} */ { moves }) =>
    !puzzleGame(variant, piles, moves).view().finished;
  const game = puzzleGame(variant, piles, shelf.get(`puzzle:${id}`, isOpen)?.moves);
  board.show(game);
  return game;
}

/** @param {string} id @param {LocalGame} game */
async function follow(id, game) {
  const { status, line, undos, hints } = game.view();
  const isWon = status === "won";
  if (!isGuided(id)) shelf.set(`puzzle:${id}`, isWon ? null : { moves: game.saved().moves });
  if (!isWon) return;
  const clean = isGuided(id) || undos + hints === 0;
  noteSolve({ puzzle: id, moves: line, clean });
  const following = ids[ids.indexOf(id) + 1];
  if (!isGuided(id)) showResult(clean);
  else if (!isGuided(following)) board.cover("learned");
  else {
    await pause(BETWEEN_LESSONS_MS);
    if (current === id) open(following);
  }
}

/** @param {boolean} clean */
function showResult(clean) {
  const next = nextUnsolved(ids, current);
  const chapter = chapterOf(next ?? current);
  const isNewChapter = chapter !== chapterOf(current);
  fill({
    "next-chapter": gettext("Next: {chapter}", { chapter: chapter.name }),
    "next-idea": chapter.idea,
  });
  reveal({
    clean,
    helped: !clean,
    starless: !marks().get(current),
    finished: !next,
    "new-chapter": isNewChapter,
    "same-chapter": Boolean(next) && !isNewChapter,
  });
  board.cover("result");
}

const named = () => ids.find((id) => `#${id}` === location.hash);

onClick({ next: () => open(nextUnsolved(ids, current) ?? current), again: () => open(current) });
addEventListener("hashchange", () => {
  const id = named();
  if (id) open(id);
  else if (current) history.replaceState(null, "", `#${current}`);
});
const caughtUp = catchUp();
// On a new device, only the server knows which is next.
if (!named()) await Promise.race([caughtUp, pause(LONGEST_WAIT_MS)]);
open(named() ?? nextUnsolved(ids) ?? ids[0]);
