// The lesson's puzzles: the next move is always lit, and one that loses is turned down.
import { winningMoves } from "../engine/open-solver.js";
import { kindOf } from "../engine/rules.js";
import { laidOut } from "../open/puzzle.js";
import { LocalGame, unplayed } from "../play/local-game.js";
import { pageData } from "../site/dom.js";

/** @import { Board } from "../board/board.js" */
/** @import { Card } from "../engine/cards.js" */
/** @import { Variant } from "../engine/rules.js" */

const words = pageData("words");
/** What is said before the first moves, beyond how to make them. @type {Record<string, string[]>} */
const NOTES = {
  "lesson-1": [words.pair, words.uncover],
  "lesson-2": [words.park],
  "lesson-3": [words.choose],
};

/** @param {string} id */
export const isGuided = (id) => id in NOTES;

/** @param {Board} board @param {string} id @param {Variant} variant @param {Card[][]} piles */
export function guide(board, id, variant, piles) {
  class Guided extends LocalGame {
    view() {
      const view = super.view();
      const hint = winningMoves(view.position)[0] ?? null;
      board.instruction = NOTES[id][view.line.length] ?? words[kindOf(hint ?? "pair")];
      return { ...view, hint };
    }
  }
  const laid = laidOut(variant, piles);
  const game = new Guided(laid.variant, unplayed(laid.deck));
  const table = board.show(game);
  table.veto = (move) => (winningMoves(table.view.position).includes(move) ? null : words.trapped);
  return game;
}
