// biome-ignore assist/source/organizeImports: the setting has to come first
import { holdRequests, variants } from "./setting.js";
import assert from "node:assert/strict";
import { webcrypto } from "node:crypto";
import test from "node:test";
import { PACK } from "../../../frontend/static/tens/js/engine/cards.js";
import { exactHint, winnableDeck } from "../../../frontend/static/tens/js/engine/open-solver.js";
import { isWinnable } from "../../../frontend/static/tens/js/engine/plans.js";
import {
  after,
  isWon,
  legalMoves,
  positionAfter,
} from "../../../frontend/static/tens/js/engine/rules.js";
import { laidOut, puzzleGame } from "../../../frontend/static/tens/js/open/puzzle.js";
import { hintIn, OpenTable } from "../../../frontend/static/tens/js/open/table.js";
import { faceUp } from "../../../frontend/static/tens/js/play/game.js";
import { nothingQueued, ServerGame } from "../../../frontend/static/tens/js/play/server-game.js";

globalThis.crypto ??= webcrypto;
faceUp.hintIn = hintIn;
const variant = variants["tens-open"];
const pilesIn = (text) => text.split(" | ").map((pile) => pile.split(" "));
// The 3 of clubs has to take the 7 of hearts, which lies on the other 3.
const TRAP = "7H 3S | 3C | 7C | AH 2H | 9H 8H";
const [RIGHT, WRONG, ACE, TWO] = ["pair 3C 7H", "pair 3C 7C", "pair AH 9H", "pair 2H 8H"];

function dealt(text = TRAP, moves = []) {
  const table = new OpenTable(puzzleGame(variant, pilesIn(text), moves));
  return { table, moves: () => table.game.saved().moves };
}

function byPlainSearch(position, lost = new Set()) {
  const key = position.board.join();
  if (isWon(position)) return true;
  if (lost.has(key)) return false;
  lost.add(key);
  return legalMoves(position).some((move) => byPlainSearch(after(position, move), lost));
}

test("the solver agrees with plain search all through games on small, uneven decks", () => {
  let state = 1;
  const below = (limit) => {
    state = (state * 48271) % 2147483647;
    return state % limit;
  };
  const verdicts = { true: 0, false: 0 };
  for (let game = 0; game < 600; game++) {
    const ranks = ["37K", "5QK", "A95", "46JQK", "285K"][game % 5];
    const piles = Array.from({ length: 5 + below(4) }, () => []);
    for (const card of PACK.filter((each) => ranks.includes(each[0]))) {
      const pile = piles[below(piles.length)];
      pile.splice(below(pile.length + 1), 0, card);
    }
    const puzzle = laidOut(
      variant,
      piles.filter((pile) => pile.length),
    );
    let position = positionAfter(puzzle.variant, puzzle.deck);
    for (let moves = legalMoves(position); moves.length; moves = legalMoves(position)) {
      const verdict = isWinnable(position);
      assert.equal(verdict, byPlainSearch(position), JSON.stringify(position));
      verdicts[verdict]++;
      position = after(position, moves[below(moves.length)]);
    }
  }
  assert.ok(verdicts.true > 500 && verdicts.false > 500, JSON.stringify(verdicts));
});

test("a practice deal is won by following hints", () => {
  const [deck, line] = [winnableDeck(variant), []];
  for (let moves = 0; moves < 34; moves++) line.push(exactHint(variant, deck, line));
  assert.ok(isWon(positionAfter(variant, deck, line)));
});

test("a park uncovers a card at once, and a small deck is won when nothing is left", () => {
  const { table } = dealt("KS 3C KH | KD 7C | KC");
  table.choose("KS");
  assert.deepEqual(table.view.position.board, ["3C", "KD", "KC"]);
  for (const card of ["KD", "KC", "3C", "7C"]) table.choose(card);
  assert.equal(table.view.status, "playing");
  table.choose("KH");
  assert.equal(table.view.status, "won");
});

test("a lost game looks like any other until a hint is paid for, or no move is left", () => {
  const { table } = dealt(TRAP, [WRONG, ACE]);
  const { status, deadEnd, hint } = table.view;
  assert.deepEqual([status, deadEnd, hint], ["playing", false, null]);
  table.pair("2H", "8H");
  assert.equal(table.view.status, "stuck");
  table.hint();
  assert.equal(table.view.hint, "undo 3");
});

test("a hint is a move that keeps the win, the way back, or that there never was one", () => {
  const hintAfter = (moves, text = TRAP) => dealt(text, [...moves, "hint"]).table.view.hint;
  assert.equal(hintAfter([], "7C | 3C | 7H 3S"), RIGHT);
  assert.equal(hintAfter([ACE, WRONG]), "undo");
  assert.equal(hintAfter([ACE, WRONG, TWO]), "undo 2");
  assert.equal(hintAfter([ACE], "7H 3S | AH | 9H"), "resign");
});

test("looking back is free, going back is one undo, and redo retraces it", () => {
  const { table, moves } = dealt(TRAP, [WRONG, ACE, TWO]);
  table.lookBack(3);
  assert.deepEqual([table.view.line, table.view.undos], [[], 0]);
  table.pair("3C", "7H");
  assert.equal(moves().length, 3);
  table.undo(table.movesBack);
  assert.deepEqual([moves().at(-1), table.view.undos, table.isOpen], ["undo 3", 1, true]);
  table.redo();
  table.redo();
  assert.deepEqual(table.view.line, [WRONG, ACE]);
});

test("a move made elsewhere ends a look back", () => {
  const { table } = dealt(TRAP, [ACE]);
  table.lookBack(1);
  table.game.act(TWO);
  assert.deepEqual([table.movesBack, table.view.line], [0, [ACE, TWO]]);
});

test("a key never picks one of two partners, but takes the only one", () => {
  const { table, moves } = dealt();
  table.type("3");
  assert.deepEqual([table.type("7", 1), table.type("7", 2), moves()], [2, 0, []]);
  for (const rank of "A9") table.type(rank);
  assert.deepEqual(moves(), [ACE]);
});

test("a ranked game sends uncovered cards together, and its hint outlasts the reply", async () => {
  const deck = winnableDeck(variant);
  const line = [];
  for (let moves = 0; moves < 12; moves++) line.push(exactHint(variant, deck, line));
  const session = (made, hint = null) => {
    const counts = { version: made, undos: 0, hints: 0, elapsed_ms: 0, score_ms: null };
    return { id: "g", line: line.slice(0, made), dealt: deck, hint, ...counts };
  };
  const requests = holdRequests();
  const game = new ServerGame(variant, nothingQueued(session(0)));
  for (const move of [...line.slice(0, 10), "hint"]) game.act(move);
  await requests[0].answer(session(1));
  assert.deepEqual(requests[1].body.moves, [...line.slice(1, 10), "hint"]);
  await requests[1].answer(session(10, "another move that wins"));
  assert.equal(game.view().hint, line[10]);

  for (const move of [line[10], "hint", line[11]]) game.act(move);
  await requests[2].answer(session(11));
  await requests[3].answer(session(11, line[11]));
  await requests[4].answer(session(12));
  assert.equal(game.view().hint, null);
});
