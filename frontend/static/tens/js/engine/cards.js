/** @typedef {string} Card Rank then suit ("TH"), or "?" and a place in the deck if not yet known. */

export const RANKS = "A23456789TJQK";
export const PACK = [...RANKS].flatMap((rank) => [..."CDHS"].map((suit) => rank + suit));

/** @type {Record<string, string>} */
const WORDS = { A: "ace", T: "10", J: "jack", Q: "queen", K: "king" };
/** @type {Record<string, string>} */
const SUITS = { C: "clubs", D: "diamonds", H: "hearts", S: "spades" };

/** @param {Card} card */
export const isKnown = (card) => card[0] !== "?";

/** @param {Card} card */
export const isFace = (card) => "JQK".includes(card[0]);

/** @param {Card} card */
export const cardValue = (card) => (isKnown(card) ? RANKS.indexOf(card[0]) + 1 : Number.NaN);

/** @param {Card} card */
export const rankName = (card) => WORDS[card[0]] ?? card[0];

/** @param {Card} card */
export const cardName = (card) => `${rankName(card)} of ${SUITS[card[1]]}`;

/**
 * A whole deck, with stand-ins for the cards that are not yet known.
 * @param {Card[]} known
 */
export const padded = (known) => PACK.map((_, place) => known[place] ?? `?${place}`);
