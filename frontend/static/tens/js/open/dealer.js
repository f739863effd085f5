// Keeps a face-up deal of the chosen difficulty ready for practice.
import { find, pageData } from "../site/dom.js";

/** @import { Card } from "../engine/cards.js" */
/** @import { TrapScale } from "../engine/puzzle-grades.js" */
/** @import { Variant } from "../engine/rules.js" */

export class Dealer {
  /** @type {TrapScale} */
  #scale = pageData("trap-scale");
  /** @type {Worker | undefined} */
  #worker;
  /** If the browser will not run the worker, deals are of any difficulty. */
  #hasFailed = false;
  /** By grade, and null while one is being looked for. @type {Map<string, Card[] | null>} */
  #stock = new Map();
  /** @type {(() => void) | null} */
  #waiting = null;

  /** @param {Variant} variant @param {() => string} wanted The grade that is chosen just now. */
  constructor(variant, wanted) {
    this.variant = variant;
    this.wanted = wanted;
  }

  /** Runs it as soon as take() has what is wanted. It replaces any action that still waits.
   * @param {() => void} action */
  whenReady(action) {
    const isReady = !this.prepare();
    this.#waiting = isReady ? null : action;
    if (isReady) action();
  }

  /** Null if none is ready, or no grade is wanted. */
  take() {
    const grade = this.wanted();
    const deck = this.#stock.get(grade);
    if (deck) this.#stock.delete(grade);
    this.prepare();
    return deck ? { deck, grade } : null;
  }

  /** Returns whether the search for a deal is still on. */
  prepare() {
    const [grade, scale] = [this.wanted(), this.#scale];
    if (this.#hasFailed || !scale.grades.includes(grade)) return false;
    if (!this.#stock.has(grade)) {
      this.#stock.set(grade, null);
      this.#worker ??= this.#hire();
      this.#worker.postMessage({ variant: this.variant, scale, grade });
    }
    return !this.#stock.get(grade);
  }

  #hire() {
    const worker = new Worker(find("#deal-menu").dataset.worker ?? "", { type: "module" });
    const goOn = () => this.#waiting && this.whenReady(this.#waiting);
    worker.addEventListener("message", ({ data: { grade, deck } }) => {
      this.#stock.set(grade, deck);
      goOn();
    });
    worker.addEventListener("error", () => {
      this.#hasFailed = true;
      goOn();
    });
    return worker;
  }
}
