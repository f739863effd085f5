// Six moves on a stacked deck.
import { PACK } from "../engine/cards.js";
import { kindOf } from "../engine/rules.js";
import { gettext } from "../site/i18n.js";
import { device } from "../site/storage.js";
import { LocalGame, unplayed } from "./local-game.js";

/** @import { Board } from "../board/board.js" */
/** @import { Variant } from "../engine/rules.js" */

// One pair is on offer, then another, which brings the fourth king.
const TOP = "KS 2D 7H QC 9S KD 4C JH 3S 9D KC 2C TD 5H 5C KH 4D".split(" ");
const STEPS = [
  // Translators: each step of a lesson has two short lines under the cards of a small phone.
  { hint: "pair 3S 7H", note: gettext("Pair cards that add up to 10.\nTap the 7, then the 3.") },
  { hint: "pair 5C 5H", note: gettext("New cards fill the gaps.\nFind the next pair.") },
  {
    hint: null,
    note: gettext("10s and face cards leave in fours.\nAll four kings show: tap each."),
  },
];

/** @param {Board} board One for Tens. @param {Variant} variant @param {() => void} onLearned */
export function startLesson(board, variant, onLearned) {
  class Lesson extends LocalGame {
    view() {
      const view = super.view();
      const step = STEPS[Math.min(view.line.length, STEPS.length - 1)];
      const king = view.position.board.find((card) => card?.[0] === "K");
      board.instruction = step.note;
      return { ...view, hint: step.hint ?? (king ? `park ${king}` : null) };
    }
  }

  const deck = [...TOP, ...PACK.filter((card) => !TOP.includes(card))];
  const lesson = new Lesson(variant, unplayed(deck));
  const table = board.show(lesson);

  table.veto = (/** @type {string} */ move) => {
    const kingsShow = table.view.line.length >= 2;
    if (kindOf(move) === "pair" || (kingsShow && move.startsWith("park K"))) return null;
    return gettext("Not yet: wait until all four of a rank show.");
  };
  lesson.addEventListener("change", () => {
    if (table.view.position.cleared < 8) return;
    device.set("has-played", true);
    table.setPaused(true);
    onLearned();
  });
  lesson.runClock(true);
}
