// The twin of games/engine/plans.py, the exact solver for a game with every card face up.
// A plan gives each card its partner, and can be played out unless some card would have to leave
// before itself. Sets of cards are bit masks, with a bit for each card's place in the pack.
import { cardValue, PACK } from "./cards.js";

/** @import { Card } from "./cards.js" */
/** @import { Position } from "./rules.js" */
/** @typedef {bigint[]} Waits For each place in the pack, the cards that must leave before it. */
/** @typedef {{pairs: bigint[], waits: Waits}} Plan */

const BITS = PACK.map((_, place) => 1n << BigInt(place));
const VALUES = PACK.map(cardValue);

/** @param {Card[]} cards */
const maskOf = (cards) => cards.reduce((mask, card) => mask | BITS[PACK.indexOf(card)], 0n);

/** @param {bigint} mask */
const placesIn = (mask) => [...PACK.keys()].filter((place) => mask & BITS[place]);

/** Each pile's cards, top first. @param {Position} position @returns {Card[][]} */
export const pilesOf = ({ board, under }) =>
  board.map((top, pile) => (top ? [top, ...under[pile]] : []));

/** @param {Position} position */
export const isWinnable = (position) => search(position).plan !== null;

/** Whether a legal move follows the plan, in a position that the plan has led to.
 * @param {Plan} plan @param {Position} position @param {Card[]} cards Those that it moves. */
export function allows({ pairs, waits }, position, cards) {
  if (cards.length === 2) return pairs.includes(maskOf(cards));
  return !(waits[PACK.indexOf(cards[0])] & maskOf(pilesOf(position).flat()));
}

/** `steps` counts the part-made plans that were looked at.
 * @param {Position} position @returns {{plan: Plan | null, steps: number}} */
export function search(position) {
  const { variant, reserve } = position;
  const piles = pilesOf(position);
  let waits = PACK.map(() => 0n);
  for (const pile of piles) {
    for (const [depth, card] of pile.entries()) {
      waits[PACK.indexOf(card)] = maskOf(pile.slice(0, depth));
    }
  }
  const [left, parked] = [maskOf(piles.flat()), maskOf(reserve)];
  const sets = [...variant.set_ranks]
    .map((rank) => maskOf(PACK.filter((card) => card[0] === rank)))
    .filter((set) => set & (left | parked));
  if (sets.some((set) => set & ~(left | parked))) return { plan: null, steps: 1 };
  const inSets = sets.reduce((all, set) => all | set, 0n);
  const begun = sets.find((set) => set & parked);
  if (begun) waits = waitingFor(waits, inSets & ~begun, begun);
  const searching = new Search(variant.pair_total, sets);
  const plan = searching.extend(waits, placesIn(left & ~inSets));
  return { plan, steps: searching.steps };
}

class Search {
  steps = 0;
  /** How often each value has been the one in a knot. Those are tried first. */
  #trouble = VALUES.map(() => 1);

  /** @param {number} total @param {bigint[]} sets */
  constructor(total, sets) {
    this.total = total;
    this.sets = sets.map((set) => ({ set, places: placesIn(set) }));
  }

  /**
   * Finds partners for the cards that are still single.
   * @param {Waits} earlier @param {number[]} single @returns {Plan | null}
   */
  extend(earlier, single) {
    this.steps++;
    const waits = this.#withSetsInTurn(earlier);
    if (!waits || !single.length) return waits && { pairs: [], waits };
    const { card, partners } = this.#tightest(waits, single);
    for (const partner of partners) {
      const rest = single.filter((other) => other !== card && other !== partner);
      const plan = this.extend(together(waits, card, partner), rest);
      if (plan) return { ...plan, pairs: [...plan.pairs, BITS[card] | BITS[partner]] };
    }
    this.#trouble[VALUES[card]]++;
    return null;
  }

  /**
   * The card with least choice, and its choices: those neither before nor after it.
   * @param {Waits} waits @param {number[]} single
   */
  #tightest(waits, single) {
    let best = { card: -1, partners: single, freedom: Number.POSITIVE_INFINITY };
    for (const card of single) {
      const partners = single.filter(
        (other) =>
          other !== card &&
          VALUES[card] + VALUES[other] === this.total &&
          !(waits[card] & BITS[other] || waits[other] & BITS[card]),
      );
      if (partners.length <= 1) return { card, partners };
      const freedom = partners.length / this.#trouble[VALUES[card]];
      if (freedom < best.freedom) best = { card, partners, freedom };
    }
    return best;
  }

  /**
   * One set is parked at a time, so if one king waits for a queen, all wait for all.
   * @param {Waits} waits @returns {Waits | null} Null if two sets would wait for each other.
   */
  #withSetsInTurn(waits) {
    for (const { set, places } of this.sets) {
      if (places.some((place) => waits[place] & BITS[place])) return null;
      const some = places.reduce((mask, place) => mask | waits[place], 0n);
      const every = places.reduce((mask, place) => mask & waits[place], -1n);
      const other = this.sets.find(
        (each) => each.set !== set && each.set & some && each.set & ~every,
      );
      if (other) return this.#withSetsInTurn(waitingFor(waits, set, other.set));
    }
    return waits;
  }
}

/**
 * Each now waits for what the other did, and whatever waited for one waits for both.
 * @param {Waits} waits @param {number} card @param {number} partner
 */
function together(waits, card, partner) {
  const [both, earlier] = [BITS[card] | BITS[partner], waits[card] | waits[partner]];
  const joined = waits.map((before) => (before & both ? before | earlier | both : before));
  [joined[card], joined[partner]] = [earlier, earlier];
  return joined;
}

/** @param {Waits} waits @param {bigint} later @param {bigint} earlier */
function waitingFor(waits, later, earlier) {
  const all = placesIn(earlier).reduce((mask, place) => mask | waits[place], earlier);
  return waits.map((before, place) => ((before | BITS[place]) & later ? before | all : before));
}
