// Two taps are not meant for what they land on: one beside an open menu, which only closes it,
// and the second of a double tap whose first has put something else under the finger.

const DOUBLE_TAP_MS = 400;
const DOUBLE_TAP_PX = 20;

/** @type {{down: PointerEvent, control: Element | null} | null} */
let previous = null;
let isStray = false;

export const openOverlay = () => document.querySelector("dialog[open], :popover-open");

/** @param {PointerEvent} down */
function isSecondTapOnSomethingNew({ x, y, timeStamp }) {
  if (!previous?.control) return false;
  const { down, control } = previous;
  const isDouble =
    timeStamp - down.timeStamp < DOUBLE_TAP_MS &&
    Math.hypot(x - down.x, y - down.y) < DOUBLE_TAP_PX;
  return isDouble && !control.contains(document.elementFromPoint(down.x, down.y));
}

/** @param {PointerEvent} down */
function judge(down) {
  const target = /** @type {Element} */ (down.target);
  const menu = /** @type {HTMLElement | null} */ (document.querySelector(":popover-open"));
  // One menu may have opened another.
  const isBesideMenu =
    menu !== null && !target.closest(`:popover-open, [popovertarget="${menu.id}"]`);
  isStray = isBesideMenu || isSecondTapOnSomethingNew(down);
  previous = { down, control: target.closest("button, a") };
  if (isBesideMenu) menu.hidePopover();
  if (isStray) down.stopPropagation();
}

/** A click made by a key has no detail. @param {MouseEvent} event */
function dropIfStray(event) {
  if (!isStray || !event.detail) return;
  event.preventDefault();
  event.stopPropagation();
  if (event.type === "click") isStray = false;
}

/** Calling it again changes nothing. */
export function ignoreStrayTaps() {
  addEventListener("pointerdown", judge, true);
  addEventListener("mousedown", dropIfStray, true);
  addEventListener("click", dropIfStray, true);
}
