// Animations move copies and inner faces, never the buttons, so none of them can block a tap.

const EASE = "cubic-bezier(0.2, 0.7, 0.3, 1)";
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** @param {Element} element @param {Keyframe[]} frames @param {number} duration */
function play(element, frames, duration, delay = 0) {
  if (reducedMotion.matches) return null;
  return element.animate(frames, { duration, delay, easing: EASE, fill: "backwards" });
}

/** The transform that lays one rectangle over another. @param {DOMRect} from @param {DOMRect} to */
function onto(from, to) {
  const x = to.x + to.width / 2 - from.x - from.width / 2;
  const y = to.y + to.height / 2 - from.y - from.height / 2;
  return `translate(${x}px, ${y}px) scale(${to.width / from.width})`;
}

/** @param {HTMLElement} card @param {DOMRect} origin */
export function arrive(card, origin, delay = 0) {
  const transform = onto(card.getBoundingClientRect(), origin);
  play(card, [{ transform }, { transform: "none" }], 200, delay);
}

/** @param {HTMLElement} card */
export const turn = (card) => play(card, [{ scale: "0.55 1" }, { scale: "1" }], 90);

/** @param {HTMLElement} card */
export const appear = (card) => play(card, [{ opacity: 0, scale: 1.15 }, { opacity: 1 }], 160);

/** @param {Element} element */
export function shake(element) {
  const frames = [0, -6, 5, -3, 0].map((degrees) => ({ rotate: `${degrees}deg` }));
  play(element, frames, 300);
}

/**
 * Animates a card that is already gone from the board, then discards it.
 * @param {HTMLElement} layer Where it flies, above the board.
 * @param {HTMLElement} card @param {DOMRect} place @param {Keyframe[]} frames
 */
function flyAway(layer, card, place, frames, duration = 300, delay = 0) {
  if (reducedMotion.matches) return;
  const [left, top, width, height] = [place.x, place.y, place.width, place.height];
  card.style.cssText = `left:${left}px;top:${top}px;width:${width}px;height:${height}px`;
  layer.append(card);
  play(card, frames, duration, delay)?.addEventListener("finish", () => card.remove());
}

/**
 * @param {HTMLElement} layer @param {HTMLElement} card
 * @param {DOMRect} place @param {DOMRect} target
 */
export function leave(layer, card, place, target, delay = 0) {
  const frames = [
    { transform: "none" },
    { transform: "translateY(-6%) scale(1.08)", opacity: 1, offset: 0.3 },
    { transform: onto(place, target), opacity: 0 },
  ];
  flyAway(layer, card, place, frames, 380, delay);
}

/**
 * Throws cards up from the foot of an area.
 * @param {HTMLElement} layer @param {HTMLElement[]} cards @param {DOMRect} area
 */
export function celebrate(layer, cards, area) {
  const size = Math.min(64, area.width / 9);
  const foot = new DOMRect(area.x + (area.width - size) / 2, area.bottom, size, size * 1.4);
  cards.forEach((card, order) => {
    const x = (Math.random() - 0.5) * area.width * 1.1;
    const y = -(0.45 + Math.random() * 0.6) * area.height;
    const frames = [
      { transform: "none" },
      { transform: `translate(${x * 0.85}px, ${y}px) rotate(${x}deg)`, opacity: 1, offset: 0.8 },
      { transform: `translate(${x}px, ${y + 90}px) rotate(${x * 1.3}deg)`, opacity: 0 },
    ];
    flyAway(layer, card, foot, frames, 1900, order * 22);
  });
}
