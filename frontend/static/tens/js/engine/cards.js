/** @typedef {string} Card Rank then suit ("TH"), or "?" and a place in the deck if not yet known. */

export const RANKS = "A23456789TJQK";
export const PACK = [...RANKS].flatMap((rank) => [..."CDHS"].map((suit) => rank + suit));

/** @param {Card} card */
export const isKnown = (card) => card[0] !== "?";

/** @param {Card} card */
export const isFace = (card) => "JQK".includes(card[0]);

/** @param {Card} card */
export const cardValue = (card) => (isKnown(card) ? RANKS.indexOf(card[0]) + 1 : Number.NaN);

/**
 * A whole deck, with stand-ins for the cards that are not yet known.
 * @param {Card[]} known
 */
export const padded = (known) => PACK.map((_, place) => known[place] ?? `?${place}`);
