// Taps and drags, by mouse, pen or any number of fingers.
import { find } from "../site/dom.js";

/** @import { Table } from "./table.js" */

const DRAG_AFTER_PX = 8;
const CLICK_FOLLOWS_WITHIN_MS = 600;

/** @param {HTMLElement[]} buttons @param {() => Table | null} table */
export function bindPointer(buttons, table) {
  let releasedAt = Number.NEGATIVE_INFINITY;
  buttons.forEach((button, pile) => {
    button.addEventListener("pointerdown", (down) => {
      if (down.button === 0) follow(down, pile, buttons, table());
    });
    button.addEventListener("pointerup", (up) => {
      releasedAt = up.timeStamp;
    });
    // Keyboards and screen readers click with no pointer. Any other click has been dealt with.
    button.addEventListener("click", (click) => {
      const byPointer = click.detail > 0 && click.timeStamp - releasedAt < CLICK_FOLLOWS_WITHIN_MS;
      if (!byPointer) table()?.tap(pile);
    });
    // A touch's click comes later, and would land on whatever the move has put under the finger.
    button.addEventListener("touchend", (event) => event.cancelable && event.preventDefault());
    button.addEventListener("contextmenu", (event) => event.preventDefault());
  });
}

/**
 * @param {PointerEvent} down @param {number} pile
 * @param {HTMLElement[]} buttons @param {Table | null} table
 */
function follow(down, pile, buttons, table) {
  if (!table?.isOpen) return;
  const button = buttons[pile];
  const { card, resting } = table.piles()[pile];
  const face = card && !resting ? find(".card", button) : null;
  const gesture = new AbortController();
  /** @param {string} type @param {(event: PointerEvent) => void} handle */
  const on = (type, handle) => {
    const mine = (/** @type {any} */ event) => event.pointerId === down.pointerId && handle(event);
    button.addEventListener(type, mine, { signal: gesture.signal });
  };
  const end = () => {
    gesture.abort();
    button.classList.remove("pressed", "dragged");
    face?.style.removeProperty("translate");
  };

  button.setPointerCapture(down.pointerId);
  button.classList.add("pressed");
  on("pointermove", ({ clientX, clientY }) => {
    const [x, y] = [clientX - down.clientX, clientY - down.clientY];
    if (Math.hypot(x, y) > DRAG_AFTER_PX) button.classList.add("dragged");
    if (button.classList.contains("dragged")) face?.style.setProperty("translate", `${x}px ${y}px`);
  });
  on("pointercancel", end);
  on("pointerup", (up) => {
    const target = document.elementFromPoint(up.clientX, up.clientY);
    const onPile = buttons.findIndex((other) => other.contains(target));
    const slipped = Math.hypot(up.clientX - down.clientX, up.clientY - down.clientY);
    const piles = table.piles();
    // The card may have been played by another finger, or turned up under this one.
    if (piles[pile].card === card) {
      const other = piles[onPile]?.card;
      if (onPile === pile || slipped <= 2 * DRAG_AFTER_PX) table.tap(pile);
      else if (face && card && other) table.pair(card, other);
      else if (face && card && target?.closest(".reserve")) table.park(card);
    }
    end();
  });
}
