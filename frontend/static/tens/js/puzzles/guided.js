// The lesson's puzzles: the next move is always lit, and one that loses is turned down.
import { winningMoves } from "../engine/open-solver.js";
import { kindOf } from "../engine/rules.js";
import { laidOut } from "../open/puzzle.js";
import { LocalGame, unplayed } from "../play/local-game.js";
import { gettext } from "../site/i18n.js";

/** @import { Board } from "../board/board.js" */
/** @import { Card } from "../engine/cards.js" */
/** @import { Variant } from "../engine/rules.js" */

/** @type {Record<string, string>} */
const HOW_TO = {
  pair: gettext("Pair cards that add up to 10."),
  // Translators: two short lines under the cards. To dig is to reach the cards beneath.
  park: gettext("Faces and 10s leave in fours.\nTap one to park it, and dig."),
};
const TRAPPED = gettext("That would leave a 7\nlying on the last 3.");
/** What is said before the first moves, beyond how to make them. @type {Record<string, string[]>} */
const NOTES = {
  "lesson-1": [HOW_TO.pair, gettext("Only the bright cards can be played.")],
  "lesson-2": [HOW_TO.park],
  "lesson-3": [gettext("Two 7s. Take the one\nthat lies on the other 3.")],
};

/** @param {string} id */
export const isGuided = (id) => id in NOTES;

/** @param {Board} board @param {string} id @param {Variant} variant @param {Card[][]} piles */
export function guide(board, id, variant, piles) {
  class Guided extends LocalGame {
    view() {
      const view = super.view();
      const hint = winningMoves(view.position)[0] ?? null;
      board.instruction = NOTES[id][view.line.length] ?? HOW_TO[kindOf(hint ?? "pair")];
      return { ...view, hint };
    }
  }
  const laid = laidOut(variant, piles);
  const game = new Guided(laid.variant, unplayed(laid.deck));
  const table = board.show(game);
  table.veto = (move) => (winningMoves(table.view.position).includes(move) ? null : TRAPPED);
  return game;
}
