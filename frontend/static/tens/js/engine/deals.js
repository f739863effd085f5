import { PACK } from "./cards.js";
import { isWon, positionAfter } from "./rules.js";
import { solve } from "./solver.js";

/** @import { Card } from "./cards.js" */
/** @import { Variant } from "./rules.js" */

// A deal link spells the deck with one letter for each card of the pack. It must never change.
const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

export function shuffled() {
  const deck = [...PACK];
  const noise = crypto.getRandomValues(new Uint32Array(deck.length));
  for (let place = deck.length - 1; place > 0; place--) {
    const other = noise[place] % (place + 1);
    [deck[place], deck[other]] = [deck[other], deck[place]];
  }
  return deck;
}

/** @param {Variant} variant */
export function winnableDeck(variant) {
  for (;;) {
    const deck = shuffled();
    const start = positionAfter(variant, deck);
    if (!isWon(start) && isWon(solve(start))) return deck;
  }
}

/** @param {Card[]} deck */
export const dealCode = (deck) => deck.map((card) => LETTERS[PACK.indexOf(card)]).join("");

/**
 * The deck that a code spells, or null. Punctuation that a chat app took into the link is dropped.
 * @param {string} code
 */
export function deckFromCode(code) {
  const deck = [...code.replace(/[^A-Za-z]/g, "")].map((letter) => PACK[LETTERS.indexOf(letter)]);
  return deck.length === PACK.length && new Set(deck).size === PACK.length ? deck : null;
}
