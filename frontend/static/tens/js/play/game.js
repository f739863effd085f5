// What the board needs from a game, whether the browser or the server runs it.
import { isKnown } from "../engine/cards.js";
import { isWon, kindOf, legalMoves, positionAfter, showing } from "../engine/rules.js";
import { bestMove, hintSoFar } from "../engine/solver.js";

/** @import { Card } from "../engine/cards.js" */
/** @import { Move, Position, Variant } from "../engine/rules.js" */

/**
 * What a game with every card face up does in its own way. Only such a game's pages load
 * pages/face-up.js, which fills this in before the page's own script runs.
 * @type {Partial<typeof import("../open/parts.js")>}
 */
export const faceUp = {};

export const UNDO_PENALTY_MS = 5000;
export const HINT_PENALTY_MS = 15000;

/**
 * @typedef {object} Progress
 * @property {Move[]} line The moves that stand.
 * @property {number} undos
 * @property {number} hints
 * @property {boolean} ended
 */

/**
 * @typedef {Progress & {
 *   deck: Card[],
 *   position: Position,
 *   status: "playing" | "stuck" | "won" | "ended",
 *   finished: boolean,
 *   deadEnd: boolean,
 *   hint: Move | null,
 * }} View At a dead end no safe move is left, though a losing park may be.
 */

/**
 * @typedef {EventTarget & {
 *   turnDelayMs: number,
 *   givenBackMs?: number,
 *   view(): View,
 *   act(move: Move): void,
 *   elapsedMs(): number,
 * }} Game Sends "change" whenever view() would differ.
 */

/** @type {Progress} */
export const UNPLAYED = { line: [], undos: 0, hints: 0, ended: false };

/** @param {Move} undo "undo", or "undo 3". */
export const movesUndoneBy = (undo) => Number(undo.split(" ")[1] ?? 1);

/** @param {View} view */
export const hintIn = (view) => faceUp.hintIn?.(view) ?? hintSoFar(view.position);

/** @param {Progress} progress @param {Move} move @returns {Progress} */
export function advance(progress, move) {
  const { line, undos, hints } = progress;
  if (kindOf(move) === "undo") {
    return { ...progress, line: line.slice(0, -movesUndoneBy(move)), undos: undos + 1 };
  }
  if (move === "hint") return { ...progress, hints: hints + 1 };
  if (move === "resign") return { ...progress, ended: true };
  return { ...progress, line: [...line, move] };
}

/** @param {Progress} progress */
export const penaltyMs = ({ undos, hints }) => undos * UNDO_PENALTY_MS + hints * HINT_PENALTY_MS;

/**
 * @param {Variant} variant @param {Card[]} deck @param {Progress} progress
 * @returns {View}
 */
export function viewOf(variant, deck, progress) {
  const position = positionAfter(variant, deck, progress.line);
  const deadEnd = !isWon(position) && showing(position).every(isKnown) && !bestMove(position);
  const open = deadEnd && legalMoves(position).length === 0 ? "stuck" : "playing";
  const status = isWon(position) ? "won" : progress.ended ? "ended" : open;
  return { ...progress, deck, position, status, finished: status !== open, deadEnd, hint: null };
}
