import assert from "node:assert/strict";
import test from "node:test";
import { distance, meaningOf } from "../../../frontend/static/tens/js/board/gestures.js";

// Two rows of three cards, 100 by 140 with gaps of 10, and two slots under the first two.
const box = (column, row) => ({ x: 110 * column, y: 150 * row, width: 100, height: 140 });
const piles = [0, 1].flatMap((row) => [0, 1, 2].map((column) => box(column, row)));
const places = { piles, slots: [box(0, 2), box(1, 2)] };

/** A stroke that begins on pile 3, the left one of the lower row. */
function meaning(path, partners = []) {
  const points = path.map(([x, y]) => ({ x, y }));
  const [from, to] = [points[0], points.at(-1)];
  const farthest = Math.max(...points.map((point) => distance(from, point)));
  return meaningOf({ pile: 3, from, to, farthest }, places, (pile) => partners.includes(pile));
}

const [TAP, NOTHING, PARK] = ["tap", "nothing", "park"].map((kind) => ({ kind }));
const pairWith = (pile) => ({ kind: "pair", pile });

// biome-ignore format: one case a line
const CASES = [
  ["a still press is a tap", [[50, 220]], [], TAP],
  ["a wobble over the card's edge is a tap", [[95, 220], [108, 220]], [4], TAP],
  ["a hurried click that slides within a large card is a tap", [[40, 220], [70, 220]], [], TAP],
  ["a card taken far and brought back stays", [[50, 220], [180, 220], [50, 220]], [], NOTHING],
  ["a card lifted a little and put back stays", [[50, 220], [80, 220], [52, 220]], [], NOTHING],
  ["a card put back askew does not pair with its neighbour", [[50, 220], [250, 220], [85, 220]], [4], NOTHING],
  ["a card held by its top edge pairs with what it covers", [[50, 158], [160, -6]], [1], pairWith(1)],
  ["a card held by its side pairs with what is pointed at", [[95, 220], [125, 220]], [4], pairWith(4)],
  ["between two cards the partner is chosen", [[50, 220], [200, 70]], [2], pairWith(2)],
  ["between two partners the more covered is chosen", [[50, 220], [200, 70]], [1, 2], pairWith(1)],
  ["a partner that is barely touched is not chosen", [[50, 220], [175, 70]], [2], pairWith(1)],
  ["a card dropped on the bare table stays", [[50, 220], [600, 220]], [], NOTHING],
  ["a card dropped across two slots is parked", [[50, 220], [105, 370]], [], PARK],
  ["a card mostly on another is not parked for touching a slot", [[50, 220], [160, 275]], [], pairWith(4)],
  ["a card mostly at home is not parked for pointing at a slot", [[50, 285], [50, 325]], [], NOTHING],
];
for (const [name, path, partners, wanted] of CASES) {
  test(name, () => assert.deepEqual(meaning(path, partners), wanted));
}
