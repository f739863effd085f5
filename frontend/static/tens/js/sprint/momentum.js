// How a run is going: its streak of quick moves, and its pace against the best. It draws nothing.
import { kindOf } from "../engine/rules.js";

/** @import { Move } from "../engine/rules.js" */

export const QUICK_MS = 2000;
const SHORTEST_STREAK = 3;
// A pentatonic scale in hertz, so that any note of it goes with the board's own.
const SCALE = [784, 880, 1047, 1175, 1319, 1568, 1760, 2093];

export class Streak {
  #length = 0;
  #lastAt = Number.NEGATIVE_INFINITY;

  /** A park keeps it alive, but takes too little finding to lengthen it.
   * @param {Move} move @param {number} now */
  add(move, now) {
    const kind = kindOf(move);
    if (now - this.#lastAt > QUICK_MS || kind === "undo") this.#length = 0;
    if (kind === "pair" || kind === "single") this.#length++;
    this.#lastAt = now;
  }

  end() {
    this.#length = 0;
  }

  /** All are 0 until it is long enough to tell. `flow` rises to 1. @param {number} now */
  at(now) {
    const beyond = this.#length - SHORTEST_STREAK;
    if (beyond < 0 || now - this.#lastAt > QUICK_MS) return { length: 0, flow: 0, note: 0 };
    const step = Math.min(beyond, SCALE.length - 1);
    return { length: this.#length, flow: (step + 1) / SCALE.length, note: SCALE[step] };
  }
}

/** @param {number[][]} pace Pairs of milliseconds and cards. @param {number} ms */
export const clearedBy = (pace, ms) => pace.findLast(([at]) => at <= ms)?.[1] ?? 0;
