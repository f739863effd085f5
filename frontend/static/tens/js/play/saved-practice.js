// Where unfinished practice games are kept. docs/developing/browser.md gives the keys.
import { dealCode } from "../engine/deals.js";
import { shelf } from "../site/storage.js";
import { isPlayable } from "./local-game.js";

/** @import { Card } from "../engine/cards.js" */
/** @import { Variant } from "../engine/rules.js" */
/** @import { SavedPractice } from "./local-game.js" */

/** A game in which no card has moved is not counted. @param {SavedPractice} game */
export const hasMovedACard = (game) => game.moves.some((move) => move !== "hint");

/** A page's saved games: the variant's one game of free practice, or one for each linked deal. */
export class SavedGames {
  /** @param {Variant} variant @param {boolean} isLinked */
  constructor(variant, isLinked) {
    this.variant = variant;
    this.isLinked = isLinked;
    this.#moveSingleLinkedGame();
  }

  /** @param {Card[]} deck Free practice has one key for every deck. */
  #key(deck, isLinked = this.isLinked) {
    const { id } = this.variant;
    return isLinked ? `linked:${id}:${dealCode(deck)}` : `practice:${id}`;
  }

  /** @param {string} key @returns {SavedPractice | null} */
  #read(key) {
    return shelf.get(key, (record) => isPlayable(this.variant, record));
  }

  /** @param {Card[]} deck */
  get(deck) {
    return this.#read(this.#key(deck));
  }

  /** @param {SavedPractice} game */
  put(game) {
    shelf.set(this.#key(game.deck), game);
  }

  /** @param {SavedPractice} game */
  remove(game) {
    shelf.set(this.#key(game.deck), null);
  }

  /**
   * A game that has no place of its own, as when a guest and their account each had one going.
   * @param {Card[]} deck
   */
  spare(deck) {
    const spares = shelf.keys(`spare:${this.variant.id}:`).map((key) => this.#read(key));
    const fitting = spares.filter((game) => game && this.#key(game.deck) === this.#key(deck));
    // The longest set aside comes first, so that switching goes round them all.
    return fitting.sort((a, b) => (a?.set_aside_at ?? 0) - (b?.set_aside_at ?? 0))[0] ?? null;
  }

  /** @param {SavedPractice} current @param {SavedPractice} spare */
  swap(current, spare) {
    shelf.set(`spare:${this.variant.id}:${spare.id}`, null);
    if (hasMovedACard(current)) this.#setAside(current);
    this.put(spare);
  }

  /** @param {SavedPractice} game */
  #setAside(game) {
    shelf.set(`spare:${this.variant.id}:${game.id}`, { ...game, set_aside_at: Date.now() });
  }

  /** The first release kept one linked game for each variant, under a key without its deal. */
  #moveSingleLinkedGame() {
    const game = this.#read(`linked:${this.variant.id}`);
    if (!game) return;
    shelf.set(`linked:${this.variant.id}`, null);
    const key = this.#key(game.deck, true);
    if (!this.#read(key)?.moves.length) shelf.set(key, game);
    else if (hasMovedACard(game)) this.#setAside(game);
  }
}
