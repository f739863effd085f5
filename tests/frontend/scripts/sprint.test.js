import assert from "node:assert/strict";
import { test } from "node:test";
import { clearedBy, QUICK_MS, Streak } from "../../../frontend/static/tens/js/sprint/momentum.js";

/** @param {string[]} moves One a second. */
function after(...moves) {
  const streak = new Streak();
  for (const [place, move] of moves.entries()) streak.add(move, 1000 * place);
  return { streak, now: 1000 * (moves.length - 1) };
}

const PAIR = "pair 3S 7H";

test("a streak shows from the third quick pair, and builds", () => {
  const [two, three, four, many] = [2, 3, 4, 30].map((count) => {
    const { streak, now } = after(...Array(count).fill(PAIR));
    return streak.at(now);
  });
  assert.deepEqual(two, { length: 0, flow: 0, note: 0 });
  assert.ok(three.flow > 0 && four.flow > three.flow && four.note > three.note);
  assert.deepEqual([many.length, many.flow], [30, 1]);
});

test("parks keep a streak alive, and a pause or an undo ends it", () => {
  const { streak, now } = after(PAIR, PAIR, "park KC", "park KD", "park KH", "park KS", PAIR);
  assert.equal(streak.at(now + QUICK_MS).length, 3);
  assert.equal(streak.at(now + QUICK_MS + 1).length, 0);
  const undone = after(PAIR, PAIR, PAIR, "undo", PAIR);
  assert.equal(undone.streak.at(undone.now).length, 0);
});

test("the best's count is the one it had at that moment", () => {
  const pace = [
    [0, 0],
    [900, 2],
    [2500, 4],
  ];
  const counts = [899, 900, 180_000].map((ms) => clearedBy(pace, ms));
  assert.deepEqual(counts, [0, 2, 4]);
});
