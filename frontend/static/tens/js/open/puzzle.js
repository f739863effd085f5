// A face-up game on fewer cards than the pack, laid out pile by pile.
import { LocalGame, unplayed } from "../play/local-game.js";

/** @import { Card } from "../engine/cards.js" */
/** @import { Move, Variant } from "../engine/rules.js" */

/**
 * The variant and deck that deal these piles.
 * @param {Variant} variant @param {Card[][]} piles Each top first, and none empty.
 */
export function laidOut(variant, piles) {
  const depth = Math.max(...piles.map((pile) => pile.length));
  const layers = Array.from({ length: depth }, (_, layer) =>
    piles.map((pile) => pile[layer] ?? ""),
  );
  return { variant: { ...variant, piles: piles.length }, deck: layers.flat() };
}

/** @param {Variant} variant @param {Card[][]} piles @param {Move[]} moves Actions made so far. */
export function puzzleGame(variant, piles, moves = []) {
  const puzzle = laidOut(variant, piles);
  const played = { moves: [...moves], times_ms: moves.map(() => 0) };
  return new LocalGame(puzzle.variant, { ...unplayed(puzzle.deck), ...played });
}
