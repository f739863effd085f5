import { PACK } from "../engine/cards.js";
import { advance, hintIn, UNPLAYED, viewOf } from "./game.js";

/** @import { Card } from "../engine/cards.js" */
/** @import { Move, Variant } from "../engine/rules.js" */

/**
 * @typedef {object} SavedPractice
 * @property {string} id
 * @property {Card[]} deck
 * @property {Move[]} moves Every action, undos and hints included.
 * @property {number[]} times_ms The clock at each action.
 * @property {number} elapsed_ms
 * @property {boolean} [paused]
 * @property {number} [set_aside_at]
 * @property {boolean} [seen_before] The deal was restarted or came from a link.
 * @property {string} [grade] Of a face-up deal, which takes too long to grade again.
 * @property {boolean} [guarded] The guard warned of an early park.
 */

/** A random UUID. crypto.randomUUID is withheld over plain HTTP. */
function newId() {
  const digit = () => (crypto.getRandomValues(new Uint8Array(1))[0] % 16).toString(16);
  return "xxxxxxxx-xxxx-4xxx-8xxx-xxxxxxxxxxxx".replace(/x/g, digit);
}

/** @param {Card[]} deck @returns {SavedPractice} */
export const unplayed = (deck) => ({ id: newId(), deck, moves: [], times_ms: [], elapsed_ms: 0 });

/** @param {Variant} variant @param {SavedPractice} record From storage, so perhaps damaged. */
export const isPlayable = (variant, record) =>
  PACK.every((card) => record.deck.includes(card)) &&
  record.times_ms.length === record.moves.length &&
  record.elapsed_ms >= 0 &&
  !new LocalGame(variant, record).view().finished;

/** A game that the browser runs by itself. Its clock stands still until it is set running. */
export class LocalGame extends EventTarget {
  turnDelayMs = 0;
  /** @type {number | null} */
  #runningSince = null;
  #record;
  #progress;

  /** @param {Variant} variant @param {SavedPractice} record */
  constructor(variant, record) {
    super();
    this.variant = variant;
    this.#record = record;
    this.#progress = record.moves.reduce(advance, UNPLAYED);
  }

  view() {
    const view = viewOf(this.variant, this.#record.deck, this.#progress);
    return this.#record.moves.at(-1) === "hint" ? { ...view, hint: hintIn(view) } : view;
  }

  /** @param {Move} move */
  act(move) {
    this.#record.moves.push(move);
    this.#record.times_ms.push(this.elapsedMs());
    this.#progress = advance(this.#progress, move);
    if (this.view().finished) {
      this.#record.elapsed_ms = this.#record.times_ms.at(-1) ?? 0;
      this.#runningSince = null;
    }
    this.dispatchEvent(new Event("change"));
  }

  noteGuarded() {
    this.#record.guarded = true;
  }

  elapsedMs() {
    const running = this.#runningSince === null ? 0 : performance.now() - this.#runningSince;
    return this.#record.elapsed_ms + Math.floor(running);
  }

  /** @param {boolean} running */
  runClock(running) {
    this.#record.elapsed_ms = this.elapsedMs();
    this.#runningSince = running && !this.view().finished ? performance.now() : null;
  }

  /** @returns {SavedPractice} */
  saved() {
    return { ...this.#record, elapsed_ms: this.elapsedMs() };
  }
}
