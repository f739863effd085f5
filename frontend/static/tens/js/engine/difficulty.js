// The twin of games/engine/difficulty.py, for games with a talon. A test holds the two together.
import { winnableDeck } from "./deals.js";
import { after, isWon, kindOf, positionAfter } from "./rules.js";
import { bestMove, safeMoves, talonIsWaiting } from "./solver.js";

/** @import { Card } from "./cards.js" */
/** @import { Position, Variant } from "./rules.js" */

/**
 * @typedef {object} Scale From games/grades.py.
 * @property {number[]} edges The scarcities between the levels.
 * @property {string[]} grades Each level's.
 */

/** Parks count as one move between them. @param {Position} position */
const movesOnOffer = (position) =>
  new Set(safeMoves(position).map((move) => (kindOf(move) === "park" ? "park" : move))).size;

/** With no rounding on the way, as Python's, since a deal can lie exactly on an edge.
 * @param {number[]} numbers */
function mean(numbers) {
  let [sum, lost] = [0, 0];
  for (const number of numbers) {
    const next = sum + number;
    lost += sum >= number ? sum - next + number : number - next + sum;
    sum = next;
  }
  return numbers.length ? (sum + lost) / numbers.length : 0;
}

/**
 * The mean of 1 / (moves on offer) along the solver's way. Null if the deal cannot be won.
 * @param {Variant} variant @param {Card[]} deck
 */
export function scarcity(variant, deck) {
  const shares = [];
  let position = positionAfter(variant, deck);
  for (let move = bestMove(position); move; move = bestMove(position)) {
    if (!talonIsWaiting(position)) shares.push(1 / movesOnOffer(position));
    position = after(position, move);
  }
  return isWon(position) ? mean(shares) : null;
}

/** @param {Variant} variant @param {Scale | null} scale @param {Card[]} deck */
export function grade(variant, scale, deck) {
  const rating = scale && scarcity(variant, deck);
  if (!scale || rating === null) return "ungraded";
  return scale.grades[scale.edges.filter((edge) => edge <= rating).length];
}

/** Winnable, and of any grade if the scale has no such one.
 * @param {Variant} variant @param {Scale | null} scale @param {string} wanted */
export function deckOfGrade(variant, scale, wanted) {
  for (;;) {
    const deck = winnableDeck(variant);
    if (!scale?.grades.includes(wanted) || grade(variant, scale, deck) === wanted) return deck;
  }
}
