// Hints and deals for a game with every card face up.
import { shuffled } from "./deals.js";
import { isWinnable } from "./plans.js";
import { after, legalMoves, positionAfter } from "./rules.js";

/** @import { Card } from "./cards.js" */
/** @import { Move, Position, Variant } from "./rules.js" */

export { isWinnable };

/** The legal moves after which the game can still be won. @param {Position} position */
export const winningMoves = (position) =>
  legalMoves(position).filter((move) => isWinnable(after(position, move)));

/**
 * A move that keeps the game winnable, or else the undo that leads back to where it last was.
 * A deal that never could be won gets "resign".
 * @param {Variant} variant @param {Card[]} deck @param {Move[]} line @returns {Move}
 */
export function exactHint(variant, deck, line) {
  const now = positionAfter(variant, deck, line);
  if (isWinnable(now)) {
    return legalMoves(now).find((move) => isWinnable(after(now, move))) ?? "resign";
  }
  // A game once lost stays lost, so halving finds the move that did it.
  let [won, lost] = [-1, line.length];
  while (lost - won > 1) {
    const middle = (won + lost) >> 1;
    if (isWinnable(positionAfter(variant, deck, line.slice(0, middle)))) won = middle;
    else lost = middle;
  }
  return won < 0 ? "resign" : undoOf(line.length - won);
}

/** Going back any number of moves, which counts as one undo. @param {number} moves */
export const undoOf = (moves) => (moves === 1 ? "undo" : `undo ${moves}`);

/** @param {Variant} variant */
export function winnableDeck(variant) {
  for (;;) {
    const deck = shuffled();
    if (isWinnable(positionAfter(variant, deck))) return deck;
  }
}
