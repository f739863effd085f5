import { isKnown } from "./cards.js";
import { after, cardsOf, kindOf, legalMoves, showing } from "./rules.js";

/** @import { Card } from "./cards.js" */
/** @import { Move, Position } from "./rules.js" */

/** @param {Position} position @param {Card} card */
function wholeSetShows(position, card) {
  const { variant } = position;
  const ranks = [...showing(position), ...position.reserve].map((other) => other[0]);
  return variant.set_of_one_rank
    ? ranks.filter((rank) => rank === card[0]).length === variant.slots
    : [...variant.set_ranks].every((rank) => ranks.includes(rank));
}

/** @param {Position} position */
export const talonIsWaiting = ({ variant, reserve }) => variant.talon_waits && reserve.length > 0;

/**
 * The one blunder: the talon waits for a set that cannot be completed.
 * @param {Position} position
 */
export const parkedTooEarly = (position) =>
  talonIsWaiting(position) && !wholeSetShows(position, position.reserve[0]);

/** @param {Move} move */
const isPark = (move) => kindOf(move) === "park";

/** @param {Position} position */
export const safeMoves = (position) =>
  legalMoves(position).filter(
    (move) =>
      !(isPark(move) && position.variant.talon_waits) || wholeSetShows(position, cardsOf(move)[0]),
  );

/** @param {Position} position @returns {Move | undefined} */
export function bestMove(position) {
  const safe = safeMoves(position);
  return (talonIsWaiting(position) ? safe.find(isPark) : undefined) ?? safe[0];
}

/** @param {Position} position @returns {Move} */
export const hintFor = (position) =>
  parkedTooEarly(position) ? "undo" : (bestMove(position) ?? "resign");

/**
 * The hint, or null while it depends on cards that the server has yet to send.
 * @param {Position} position @returns {Move | null}
 */
export function hintSoFar(position) {
  if (showing(position).every(isKnown)) return hintFor(position);
  return parkedTooEarly(position) ? null : (bestMove(position) ?? null);
}

/**
 * Where best play ends. Every order of safe moves clears as many cards, so one pass is exact.
 * @param {Position} position @returns {Position}
 */
export function solve(position) {
  const move = bestMove(position);
  return move ? solve(after(position, move)) : position;
}
