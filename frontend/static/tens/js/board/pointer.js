// Taps and drags, by mouse, pen or any number of fingers.
import { find } from "../site/dom.js";
import { distance, meaningOf } from "./gestures.js";

/** @import { Stroke } from "./gestures.js" */
/** @import { Renderer } from "./render.js" */
/** @import { Table } from "./table.js" */

const DRAG_AFTER_PX = 8;
const CLICK_FOLLOWS_WITHIN_MS = 600;

/** @param {Renderer} renderer @param {() => Table | null} table @param {AbortSignal} signal */
export function bindPointer(renderer, table, signal) {
  let releasedAt = Number.NEGATIVE_INFINITY;
  renderer.buttons.forEach((button, pile) => {
    /** @param {string} type @param {(event: any) => unknown} handle */
    const on = (type, handle) => button.addEventListener(type, handle, { signal });
    on("pointerdown", (down) => {
      // On a Mac, a click with Ctrl is a right click.
      if (down.button === 0 && !down.ctrlKey) follow(down, pile, renderer, table());
    });
    on("pointerup", (up) => {
      releasedAt = up.timeStamp;
    });
    // Keyboards and screen readers click with no pointer. Any other click has been dealt with.
    on("click", (click) => {
      const byPointer = click.detail > 0 && click.timeStamp - releasedAt < CLICK_FOLLOWS_WITHIN_MS;
      if (!byPointer) table()?.tap(pile);
    });
    // A touch's click comes later, and would land on whatever the move has put under the finger.
    on("touchend", (event) => event.cancelable && event.preventDefault());
    on("contextmenu", (event) => event.preventDefault());
  });
}

/**
 * Moves the card with one pointer, and acts when it is let go.
 * @param {PointerEvent} down @param {number} pile
 * @param {Renderer} renderer @param {Table | null} table
 */
function follow(down, pile, renderer, table) {
  if (!table?.isOpen) return;
  const button = renderer.buttons[pile];
  const { card, ignoresTaps } = table.piles()[pile];
  const face = card && !ignoresTaps ? find(".card", button) : null;
  /** @type {Stroke} */
  const stroke = { pile, from: down, to: down, farthest: 0 };
  const gesture = new AbortController();
  /** @param {string} type @param {(event: PointerEvent) => void} handle */
  const on = (type, handle) => {
    const mine = (/** @type {any} */ event) => event.pointerId === down.pointerId && handle(event);
    button.addEventListener(type, mine, { signal: gesture.signal });
  };
  /** @param {PointerEvent} to */
  const move = (to) => {
    Object.assign(stroke, { to, farthest: Math.max(stroke.farthest, distance(down, to)) });
    if (stroke.farthest <= DRAG_AFTER_PX) return;
    button.classList.add("dragged");
    face?.style.setProperty("translate", `${to.x - down.x}px ${to.y - down.y}px`);
  };
  const end = () => {
    gesture.abort();
    button.classList.remove("pressed", "dragged");
    face?.style.removeProperty("translate");
  };

  button.setPointerCapture(down.pointerId);
  button.classList.add("pressed");
  on("pointermove", move);
  on("pointercancel", end);
  on("lostpointercapture", end);
  on("pointerup", (up) => {
    move(up);
    const cards = table.piles().map((other) => other.card);
    // The card may have been played by another finger, or turned up under this one.
    if (card && cards[pile] === card) {
      const meaning = meaningOf(stroke, renderer.places(), (at) => table.canPair(card, cards[at]));
      const other = meaning.kind === "pair" && cards[meaning.pile];
      if (meaning.kind === "tap") table.tap(pile);
      else if (face && other) table.pair(card, other);
      else if (face && meaning.kind === "park") table.park(card);
    }
    end();
  });
}
