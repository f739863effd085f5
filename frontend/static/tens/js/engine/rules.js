// The twin of games/engine. Tests hold the two to the same games.
import { cardValue, isFace, PACK } from "./cards.js";

/** @import { Card } from "./cards.js" */
/** @typedef {string} Move As the API spells it: "pair 3S 7H". */

/**
 * @typedef {object} Variant A row of the table that the server exports.
 * @property {string} id
 * @property {string} name
 * @property {number} piles
 * @property {number} columns
 * @property {number} slots
 * @property {number} pair_total
 * @property {string} single_ranks
 * @property {string} set_ranks
 * @property {boolean} set_of_one_rank
 * @property {boolean} talon_waits
 * @property {boolean} face_up
 * @property {"nothing" | "win" | "sweep"} all_faces
 */

/**
 * @typedef {object} Position
 * @property {Variant} variant
 * @property {(Card | null)[]} board
 * @property {Card[][]} under Where all cards lie face up, those beneath each one on the board.
 * @property {Card[]} reserve
 * @property {Card[]} talon
 * @property {number} cleared
 */

/** @param {Move} move */
export const kindOf = (move) => move.split(" ")[0];

/** @param {Move} move */
export const cardsOf = (move) => move.split(" ").slice(1);

/** @param {Card} a @param {Card} b */
export const pairOf = (a, b) =>
  PACK.indexOf(a) < PACK.indexOf(b) ? `pair ${a} ${b}` : `pair ${b} ${a}`;

/** @param {Position} position */
export const showing = (position) => position.board.filter((card) => card !== null);

/** @param {Position} position */
const onlyFaces = (position) => showing(position).length > 0 && showing(position).every(isFace);

/** @param {Position} position */
export const isWon = (position) =>
  showing(position).length + position.reserve.length + position.talon.length === 0 ||
  (position.variant.all_faces === "win" && onlyFaces(position));

/** @param {Position} position @param {Card} card */
const fitsTheSet = ({ variant, reserve }, card) =>
  variant.set_ranks.includes(card[0]) &&
  reserve.every((parked) => (parked[0] === card[0]) === variant.set_of_one_rank);

/**
 * The position that a line of legal moves leads to.
 * @param {Variant} variant @param {Card[]} deck @param {Move[]} line
 * @returns {Position}
 */
export function positionAfter(variant, deck, line = []) {
  const { piles, face_up } = variant;
  const [board, rest] = [deck.slice(0, piles), deck.slice(piles)];
  const [talon, buried] = face_up ? [[], rest] : [rest, []];
  // A puzzle's deck has gaps where a pile is short.
  const under = board.map((_, pile) => buried.filter((card, at) => card && at % piles === pile));
  return line.reduce(after, { variant, board, under, reserve: [], talon, cleared: 0 });
}

/** @param {Position} position @param {Move} move @returns {Position} */
export function after(position, move) {
  const { variant } = position;
  const lifted = move === "sweep" ? showing(position) : cardsOf(move);
  let { reserve, cleared } = position;
  if (kindOf(move) !== "park") cleared += lifted.length;
  else if (reserve.length + 1 === variant.slots) [reserve, cleared] = [[], cleared + variant.slots];
  else reserve = [...reserve, ...lifted];

  const talon = [...position.talon];
  const waits = variant.talon_waits && reserve.length > 0;
  const under = [...position.under];
  const board = position.board.map((card, pile) => {
    if (card && !lifted.includes(card)) return card;
    under[pile] = under[pile].slice(1);
    return position.under[pile][0] ?? (waits ? null : (talon.shift() ?? null));
  });
  return { variant, board, under, reserve, talon, cleared };
}

/** @param {Position} position @returns {Move[]} */
export function legalMoves(position) {
  if (isWon(position)) return [];
  const { variant } = position;
  const cards = showing(position);
  const moves = cards.flatMap((card, pile) =>
    cards
      .slice(pile + 1)
      .filter((other) => cardValue(card) + cardValue(other) === variant.pair_total)
      .map((other) => pairOf(card, other)),
  );
  for (const card of cards) {
    if (variant.single_ranks.includes(card[0])) moves.push(`single ${card}`);
    else if (fitsTheSet(position, card)) moves.push(`park ${card}`);
  }
  if (variant.all_faces === "sweep" && onlyFaces(position)) moves.push("sweep");
  return moves;
}
