import assert from "node:assert/strict";
import test from "node:test";
import { Table } from "../../../frontend/static/tens/js/board/table.js";
import { diagnosis } from "../../../frontend/static/tens/js/board/words.js";
import { PACK } from "../../../frontend/static/tens/js/engine/cards.js";
import { LocalGame } from "../../../frontend/static/tens/js/play/local-game.js";
import { deck, variants } from "./setting.js";

const starting = (text) => [...new Set([...text.split(" "), ...PACK])];

function dealt(variant = "tens", cards = deck) {
  const record = { id: "a", deck: cards, moves: [], times_ms: [], elapsed_ms: 0 };
  const table = new Table(new LocalGame(variants[variant], record));
  const refusals = [];
  table.addEventListener("refused", ({ detail }) => refusals.push(detail.reason));
  const choose = (text) => {
    for (const card of text.split(" ")) table.choose(card);
  };
  return { table, refusals, choose, moves: record.moves };
}

test("after a wrong pair the second card stays chosen", () => {
  const { choose, moves, refusals } = dealt();
  choose("8D 7H 3S");
  assert.deepEqual(refusals, ["8 + 7 is 15, not 10."]);
  assert.deepEqual(moves, ["pair 3S 7H"]);
});

test("so it does when ranks are typed", () => {
  const { table, moves } = dealt();
  for (const rank of "873") table.type(rank);
  assert.deepEqual(moves, ["pair 3S 7H"]);
});

test("a refused tap on a face card leaves the chosen card chosen", () => {
  const { choose, moves } = dealt("tens-out");
  choose("7H KD 3S");
  assert.deepEqual(moves, ["pair 3S 7H"]);
});

test("a second tap puts a card down", () => {
  const { table, choose } = dealt();
  choose("7H 7H");
  assert.equal(table.selected, null);
});

for (const [variant, first, second, reason] of [
  ["tens", "KD", "KC", "A king leaves in a set. Once all four kings show, tap each to park it."],
  ["tens", "7H", "KC", "A king leaves in a set. Once all four kings show, tap each to park it."],
  ["elevens", "KD", "KC", "A king leaves in a set of a jack, queen and king. Tap it to park it."],
  ["thirteens", "KD", "KC", "A king leaves alone: tap it."],
  ["tens-out", "KD", "KC", "Face cards stay. Fill the board with them to win."],
  ["tens-out-clear", "KD", "7H", "Face cards leave when nothing else is on the board."],
]) {
  test(`in ${variant}, ${first} dropped on ${second} is told how kings leave`, () => {
    const { table, refusals } = dealt(variant);
    table.pair(first, second);
    assert.deepEqual(refusals, [reason]);
  });
}

test("it is a dead end once no safe move is left, though parks are legal", () => {
  const { table, choose } = dealt();
  choose("KD 7H 3S 5H 5C 8D 2H");
  assert.equal(table.view.deadEnd, false);
  choose("AC 9D");
  assert.equal(table.view.status, "playing");
  assert.equal(table.view.deadEnd, true);
  assert.equal(diagnosis(table.view).text, "You parked a king too early.");
  assert.equal(table.canHint, false);
});

test("a shuffle with only losing parks is a dead end from the start", () => {
  const { table } = dealt("tens", starting("TC TD TH JC JD JH QC QD QH KC KD KH 2C"));
  assert.equal(table.view.deadEnd, true);
  assert.match(diagnosis(table.view).text, /could not be won/);
});

test("a closed table neither takes moves nor follows its game", () => {
  const { table, choose, moves } = dealt();
  table.close();
  choose("7H 3S");
  assert.deepEqual(moves, []);
  table.game.act("pair 5C 5H");
  assert.deepEqual(table.view.line, []);
});
