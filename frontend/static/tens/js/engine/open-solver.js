// An exact solver for a game with every card face up. Suits never matter, so it sees only values.
import { cardValue, RANKS } from "./cards.js";
import { shuffled } from "./deals.js";
import { after, legalMoves, positionAfter } from "./rules.js";

/** @import { Card } from "./cards.js" */
/** @import { Move, Position, Variant } from "./rules.js" */

/** @param {number[]} counts By value. @param {number[]} values */
function without(counts, values) {
  const rest = [...counts];
  for (const value of values) rest[value]--;
  return rest;
}

/** One deal's search. It remembers what is lost, so later questions about that deal cost less. */
class Search {
  /** @type {Set<number>} */
  #lost = new Set();

  /** @param {Position} start Every position asked about must follow from it. */
  constructor(start) {
    const { pair_total, set_ranks, slots } = start.variant;
    this.total = pair_total;
    this.slots = slots;
    this.isSet = ["", ...RANKS].map((rank) => rank !== "" && set_ranks.includes(rank));
    // Bottom first, so that a position is no more than each pile's height.
    this.piles = pilesOf(start).map((pile) => pile.map(cardValue).reverse());
  }

  /** @param {Position} position */
  canWin(position) {
    return this.#canWin(pilesOf(position).map((pile) => pile.length));
  }

  /** @param {number[]} heights It may change them. @returns {boolean} */
  #canWin(heights) {
    const left = this.#count(heights);
    this.#makeSafeMoves(heights, left);
    const key = heights.reduce((sum, height, at) => sum * (this.piles[at].length + 1) + height, 0);
    if (key === 0) return true;
    if (this.#lost.has(key)) return false;
    if (this.#mightClear(heights, left)) {
      for (const lifted of this.#choices(heights, left)) {
        const next = [...heights];
        for (const pile of lifted) next[pile]--;
        if (this.#canWin(next)) return true;
      }
    }
    this.#lost.add(key);
    return false;
  }

  /** How many cards of each value are in the piles. @param {number[]} heights */
  #count(heights) {
    const left = this.isSet.map(() => 0);
    this.piles.forEach((pile, at) => {
      for (let level = 0; level < heights[at]; level++) left[pile[level]]++;
    });
    return left;
  }

  /** The value in the slots, or -1. @param {number[]} left */
  #parked(left) {
    return left.findIndex((count, value) => this.isSet[value] && count % this.slots > 0);
  }

  /** 0 for an empty pile. @param {number[]} heights */
  #tops(heights) {
    return heights.map((height, at) => (height ? this.piles[at][height - 1] : 0));
  }

  /**
   * Parks what belongs to the set in the slots, and clears any set, or any two ranks that pair,
   * whose cards are all on top. These moves take nothing that another could use.
   * @param {number[]} heights @param {number[]} left
   */
  #makeSafeMoves(heights, left) {
    for (;;) {
      const tops = this.#tops(heights);
      const buried = without(left, tops);
      const parked = this.#parked(left);
      const safe = tops.find((value) =>
        this.isSet[value]
          ? value === parked || (parked < 0 && !buried[value])
          : value && !buried[value] && !buried[this.total - value],
      );
      if (!safe) return;
      tops.forEach((value, at) => {
        if (value !== safe && (this.isSet[safe] || value !== this.total - safe)) return;
        heights[at]--;
        left[value]--;
      });
    }
  }

  /**
   * Plays an easier game, in which a card that has come to the top can partner one card in every
   * other pile, and a set waits only for those that must go before it. What loses that is lost.
   * @param {number[]} heights @param {number[]} left
   */
  #mightClear(heights, left) {
    const { piles, isSet, total } = this;
    const earlier = this.#setsBefore(heights, left);
    const reached = [...heights];
    const seen = left.map(() => 0);
    for (const value of this.#tops(heights)) seen[value]++;
    /** @param {number} at */
    const canLift = (at) => {
      const value = piles[at][reached[at] - 1];
      if (isSet[value]) return earlier[value].every((other) => seen[other] === left[other]);
      // Cards of one pile are never on top together, and each needs a partner of its own.
      let partners = seen[total - value];
      for (let level = reached[at] - 1; level < heights[at]; level++) {
        if (piles[at][level] === total - value) partners--;
        if (piles[at][level] === value) partners--;
      }
      return partners >= 0;
    };
    for (let moved = true; moved; ) {
      moved = false;
      for (let at = 0; at < piles.length; at++) {
        while (reached[at] && canLift(at)) {
          moved = true;
          if (--reached[at]) seen[piles[at][reached[at] - 1]]++;
        }
      }
    }
    return reached.every((height) => height === 0);
  }

  /**
   * For each value, the sets that have to leave first: the one in the slots, and any that lies on it.
   * @param {number[]} heights @param {number[]} left
   */
  #setsBefore(heights, left) {
    const parked = this.#parked(left);
    const earlier = left.map((_, value) => (parked < 0 || value === parked ? [] : [parked]));
    this.piles.forEach((pile, at) => {
      let below = 0;
      for (let level = 0; level < heights[at]; level++) {
        if (!this.isSet[pile[level]]) continue;
        if (below && below !== pile[level]) earlier[below].push(pile[level]);
        below = pile[level];
      }
    });
    return earlier;
  }

  /**
   * The piles that each move worth trying lifts from, tallest first. A move that uncovers nothing
   * can wait until it is safe, and of lone cards of one rank any will do.
   * @param {number[]} heights @param {number[]} left
   */
  #choices(heights, left) {
    const tops = this.#tops(heights);
    const isFirst = (/** @type {number} */ at) =>
      at === tops.findIndex((value, other) => value === tops[at] && heights[other] === 1);
    const piles = [...heights.keys()]
      .filter((at) => heights[at] > 1 || isFirst(at))
      .sort((a, b) => heights[b] - heights[a]);
    /** @param {number} at @param {number[]} others */
    const pairs = (at, others) =>
      others.filter((to) => to !== at && tops[to] === this.total - tops[at]).map((to) => [at, to]);
    // A card with no buried partner gains nothing by waiting, so only its own pairs need trying.
    const buried = without(left, tops);
    const ready = piles.find(
      (at) => heights[at] > 1 && !this.isSet[tops[at]] && !buried[this.total - tops[at]],
    );
    if (ready !== undefined) return pairs(ready, piles);

    const slotsAreFree = this.#parked(left) < 0;
    /** @type {number[][]} */
    const choices = [];
    piles.forEach((at, order) => {
      const value = tops[at];
      if (heights[at] === 1) return;
      if (!this.isSet[value]) choices.push(...pairs(at, piles.slice(order)));
      else if (slotsAreFree && at === piles.find((other) => tops[other] === value)) {
        choices.unshift([at]);
      }
    });
    return choices;
  }
}

/** Each pile's cards, top first. @param {Position} position @returns {Card[][]} */
export const pilesOf = ({ board, under }) =>
  board.map((top, pile) => (top ? [top, ...under[pile]] : []));

/** @param {Position} position */
export const isWinnable = (position) => new Search(position).canWin(position);

/** The legal moves after which the game can still be won. @param {Position} position */
export function winningMoves(position) {
  const search = new Search(position);
  return legalMoves(position).filter((move) => search.canWin(after(position, move)));
}

/**
 * A move that keeps the game winnable, or else the undo that leads back to where it last was.
 * A deal that never could be won gets "resign".
 * @param {Variant} variant @param {Card[]} deck @param {Move[]} line @returns {Move}
 */
export function exactHint(variant, deck, line) {
  const positions = [positionAfter(variant, deck)];
  for (const move of line) positions.push(after(positions[positions.length - 1], move));
  const search = new Search(positions[0]);
  const last = positions.findLastIndex((position) => search.canWin(position));
  if (last < 0) return "resign";
  if (last < line.length) return undoOf(line.length - last);
  const now = positions[last];
  return legalMoves(now).find((move) => search.canWin(after(now, move))) ?? "resign";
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
