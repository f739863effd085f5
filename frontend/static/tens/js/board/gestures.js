// What a press and its release mean, from geometry alone.

/** @typedef {{x: number, y: number}} Point */
/** @typedef {Point & {width: number, height: number}} Box */
/** @typedef {{kind: "tap" | "park" | "nothing"} | {kind: "pair", pile: number}} Meaning */

/**
 * @typedef {object} Stroke
 * @property {number} pile Where it began.
 * @property {Point} from
 * @property {Point} to
 * @property {number} farthest The greatest distance from `from` on the way.
 */

const WOBBLE_PX = 16;
// The least share of the dragged card that has to cover a place to be dropped there.
const ENOUGH_OVERLAP = 0.2;

/** @param {Point} a @param {Point} b */
export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** @param {Box} a @param {Box} b */
function sharedArea(a, b) {
  const across = Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x);
  const down = Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y);
  return Math.max(0, across) * Math.max(0, down);
}

/** @param {Box} box @param {Point} point */
const holds = (box, point) => sharedArea(box, { ...point, width: 1, height: 1 }) > 0;

/**
 * A hurried tap slides a little, more on a large card. Going out and back is a change of mind.
 * @param {Stroke} stroke @param {Box} home
 */
function isTap({ from, to, farthest }, home) {
  const slid = farthest <= home.width / 3 && distance(from, to) > farthest / 2 && holds(home, to);
  return farthest <= WOBBLE_PX || slid;
}

/**
 * A card lands on what it covers most. A pair can never lose, so a partner that it merely overlaps
 * is preferred; a park can, so the slots get no such favour.
 * @param {Stroke} stroke
 * @param {{piles: Box[], slots: Box[]}} places
 * @param {(pile: number) => boolean} isPartner Whether that pile's card pairs with this one.
 * @returns {Meaning}
 */
export function meaningOf(stroke, { piles, slots }, isPartner) {
  const { from, to } = stroke;
  const home = piles[stroke.pile];
  if (isTap(stroke, home)) return { kind: "tap" };

  const { width, height } = home;
  const card = { x: home.x + to.x - from.x, y: home.y + to.y - from.y, width, height };
  /** @param {Box[]} boxes @param {number} pile */
  const place = (boxes, pile) => ({
    pile,
    overlap: boxes.reduce((sum, box) => sum + sharedArea(card, box), 0) / (width * height),
    pointedAt: boxes.some((box) => holds(box, to)),
  });
  const reached = [...piles.map((box, pile) => place([box], pile)), place(slots, -1)]
    .filter(({ overlap, pointedAt }) => pointedAt || overlap >= ENOUGH_OVERLAP)
    .sort((a, b) => b.overlap - a.overlap);

  const isHome = reached[0]?.pile === stroke.pile;
  const partner = reached.find(
    ({ pile, pointedAt }) => pile >= 0 && isPartner(pile) && (pointedAt || !isHome),
  );
  if (partner) return { kind: "pair", pile: partner.pile };
  if (isHome || !reached.length) return { kind: "nothing" };
  return reached[0].pile < 0 ? { kind: "park" } : { kind: "pair", pile: reached[0].pile };
}
