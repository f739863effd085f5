// The twin of trap_weight in games/engine/puzzle_grades.py, and of the player that it models.
import { winnableDeck } from "./open-solver.js";
import { allows, search } from "./plans.js";
import { after, cardsOf, isWon, kindOf, legalMoves, positionAfter, showing } from "./rules.js";

/** @import { Move, Position, Variant } from "./rules.js" */
/** @typedef {() => number} Dice */

/**
 * @typedef {object} TrapScale From games/grades.py.
 * @property {number} games How many are played by habit.
 * @property {number[]} steps Those of reasoning beyond which a losing move weighs one more.
 * @property {number[]} edges The weights between the levels.
 * @property {string[]} grades Each level's.
 */

/** @param {number[]} edges @param {number} figure */
const edgesBelow = (edges, figure) => edges.filter((edge) => edge < figure).length;

/** The legal moves, in the order in which habit would try them.
 * @param {Position} position @param {Dice} dice */
function byHabit(position, dice) {
  const { board, under, reserve, variant } = position;
  const appealOf = (/** @type {Move} */ move) => {
    const cards = cardsOf(move);
    if (kindOf(move) === "pair") {
      const [one, other] = cards.map((card) => under[board.indexOf(card)].length);
      return { move, kind: 1, appeal: one + other + 4 * dice() };
    }
    const count = showing(position).filter(([rank]) => rank === cards[0][0]).length;
    const isSure = reserve.length > 0 || count === variant.slots;
    return { move, kind: isSure ? 2 : 0, appeal: count + dice() };
  };
  const moves = legalMoves(position).map(appealOf);
  return moves.sort((a, b) => b.kind - a.kind || b.appeal - a.appeal).map(({ move }) => move);
}

/** One game by habit, stopped short of each losing move: the steps that show each to lose.
 * @param {Position} start A winnable one. @param {Dice} dice */
function trapsMet(start, dice) {
  /** @type {Map<Move, number>} */
  const traps = new Map();
  let [position, plan] = [start, search(start).plan];
  while (plan && !isWon(position)) {
    const moves = byHabit(position, dice).sort((a, b) => +traps.has(a) - +traps.has(b));
    for (const move of moves) {
      const following = after(position, move);
      const found = allows(plan, position, cardsOf(move)) ? null : search(following);
      if (!found || found.plan) {
        [position, plan] = [following, found?.plan ?? plan];
        break;
      }
      if (!traps.has(move)) traps.set(move, found.steps);
    }
  }
  return [...traps.values()];
}

/** @param {Position} position @param {TrapScale} scale @param {Dice} dice */
export function trapWeight(position, { games, steps }, dice) {
  const traps = Array.from({ length: games }, () => trapsMet(position, dice)).flat();
  return traps.reduce((sum, depth) => sum + 1 + edgesBelow(steps, depth), 0) / games;
}

/** It can take seconds, so call it in a worker.
 * @param {Variant} variant @param {TrapScale} scale @param {string} wanted */
export function puzzleOfGrade(variant, scale, wanted) {
  for (;;) {
    const deck = winnableDeck(variant);
    const weight = trapWeight(positionAfter(variant, deck), scale, Math.random);
    if (scale.grades[edgesBelow(scale.edges, weight)] === wanted) return deck;
  }
}
