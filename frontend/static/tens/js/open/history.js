// The slider that goes back to any earlier position.

import { shortcutOf } from "../board/keys.js";
import { pilesOf } from "../engine/plans.js";
import { positionAfter } from "../engine/rules.js";
import { find } from "../site/dom.js";
import { gettext } from "../site/i18n.js";
import { preference } from "../site/preferences.js";
import { openOverlay } from "../site/stray-taps.js";
import { movesAgo } from "./words.js";

/** @import { OpenTable } from "./table.js" */

// A hurried tap slides about this far.
const DRAG_AFTER_PX = 14;

/** A pair is one move, and a parked card another. @param {OpenTable} table */
function movesToWin({ view: { position, deck } }) {
  const cards = pilesOf(positionAfter(position.variant, deck)).flat();
  const parks = cards.filter((card) => position.variant.set_ranks.includes(card[0])).length;
  return parks + Math.ceil((cards.length - parks) / 2);
}

/**
 * A drag goes back when it is let go. A tap or a key only shows the position, and the note then
 * offers to go there, so that neither a slip nor a screen reader's every step costs an undo.
 * @param {OpenTable} table @param {HTMLElement} root @param {AbortSignal} signal
 */
export function bindHistory(table, root, signal) {
  const slider = /** @type {HTMLInputElement} */ (find(".history", root));
  /** @param {EventTarget} source @param {string} type @param {(event: any) => unknown} handle */
  const on = (source, type, handle) => source.addEventListener(type, handle, { signal });
  const movesMade = () => table.view.line.length + table.movesBack;
  const goBack = () => table.undo(table.movesBack);
  const leave = () => find('.pile[tabindex="0"]', root).focus();
  const draw = () => {
    slider.valueAsNumber = table.view.line.length;
    // Translators: for screen readers: the slider of past moves stands at the present.
    const now = gettext("Now. Moves made: {count}.", { count: movesMade() });
    slider.ariaValueText = table.movesBack ? movesAgo(table.movesBack) : now;
    slider.style.setProperty("--made", String(movesMade()));
    root.classList.toggle("looking-back", table.movesBack > 0);
  };
  /** @type {number | null} */
  let pressedAt = null;

  slider.hidden = false;
  slider.max = String(movesToWin(table));
  slider.style.setProperty("--moves", slider.max);
  draw();
  on(table, "change", draw);
  on(slider, "input", () => {
    // A touch does not bring the focus by itself.
    slider.focus();
    table.lookBack(movesMade() - slider.valueAsNumber);
    draw();
  });
  on(slider, "pointerdown", ({ x }) => {
    pressedAt = x;
  });
  on(root.ownerDocument, "pointerup", ({ x }) => {
    if (pressedAt !== null && Math.abs(x - pressedAt) > DRAG_AFTER_PX) {
      goBack();
      // The board's keys pass over a field that has the focus.
      slider.blur();
    }
    pressedAt = null;
  });
  on(slider, "pointercancel", () => {
    pressedAt = null;
  });
  on(slider, "keydown", ({ key }) => {
    if (key === "Enter") goBack();
    else if (key === "Escape") table.lookBack(0);
    else return;
    // Later, or the same Enter would go on to pick a card.
    requestAnimationFrame(leave);
  });
  on(root.ownerDocument, "keydown", (event) => {
    const isFree = preference("keys") && !openOverlay() && table.isOpen;
    if (isFree && shortcutOf(event) === "G") slider.focus();
  });
  // Touching anything else returns to the present. A tool does so only once its own click is over.
  for (const type of ["pointerdown", "focusin"]) {
    on(root, type, ({ target }) => target.closest(".history, .note, .tools") || table.lookBack(0));
  }
  on(find(".tools", root), "click", () => table.lookBack(0));
}
