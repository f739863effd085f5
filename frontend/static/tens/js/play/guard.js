// In practice, warns before the one blunder that the games with a talon have.
import { kindOf } from "../engine/rules.js";
import { parkedTooEarly, safeMoves } from "../engine/solver.js";

/** @import { Move } from "../engine/rules.js" */
/** @import { View } from "./game.js" */

// The second half of a double tap has not read the warning.
const READING_MS = 500;

export class Guard {
  #warned = { about: "", at: 0 };

  /**
   * Whether to hold a legal move back. Asked for again, with no move between, it goes through.
   * @param {View} view @param {Move} move @param {number} now
   */
  stops({ position, line }, move, now) {
    const isEarly = kindOf(move) === "park" && !safeMoves(position).includes(move);
    if (!isEarly || parkedTooEarly(position)) return false;
    const about = [...line, move].join();
    if (about !== this.#warned.about) this.#warned = { about, at: now };
    if (now - this.#warned.at < READING_MS) return true;
    this.#warned.about = "";
    return false;
  }
}
