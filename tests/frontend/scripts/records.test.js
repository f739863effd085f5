import assert from "node:assert/strict";
import { test } from "node:test";
import { deck, holdRequests, settle } from "./setting.js";

const { Records } = await import("../../../frontend/static/tens/js/play/records.js");
const { shelf } = await import("../../../frontend/static/tens/js/site/storage.js");

let made = 0;
const win = (seconds, grade = "easy") => ({ id: `w${++made}`, score_ms: seconds * 1000, grade });
const fresh = () => new Records(`variant-${++made}`);

async function hear(records, reply, meanwhile = () => {}) {
  const requests = holdRequests();
  const refreshed = records.refresh();
  await settle();
  meanwhile();
  await (reply ? requests[0].answer(reply) : requests[0].lose());
  await refreshed;
}

test("with no server, a best is told overall or else for its difficulty, and a tie is none", () => {
  const records = fresh();
  const told = [win(45), win(21), win(60, "hard"), win(50, "hard"), win(21), win(30)].map(
    (each) => {
      const { record, marginMs } = records.add(each);
      return `${record} ${marginMs}`;
    },
  );
  const wanted = ["first 0", "best 24000", "null 0", "best-of-grade 10000", "null 0", "null 0"];
  assert.deepEqual(told, wanted);
});

test("a best from another device must be beaten too, and outlasts a lost reply", async () => {
  const records = fresh();
  await hear(records, { best_ms: { ungraded: 20000 }, recent: [{ id: "a", score_ms: 33000 }] });
  await hear(records, null);
  assert.deepEqual(records.add(win(25)), { record: null, marginMs: 0, recentMs: [33000] });
});

test("each win counts once, whether it is waiting, sent, or made while the server is asked", async () => {
  const records = fresh();
  const [sent, sentUnawares, waiting, during] = [win(40), win(41), win(42), win(43)];
  for (const each of [sent, sentUnawares, waiting]) records.add(each);
  for (const each of [sentUnawares, waiting]) shelf.set(`upload:${each.id}`, each);
  const reply = { best_ms: { easy: 40000 }, recent: [sent, sentUnawares] };
  await hear(records, reply, () => records.add(during));
  assert.deepEqual(records.add(win(50)).recentMs, [40000, 41000, 42000, 43000]);
});

test("records that the server no longer has are forgotten", async () => {
  const records = fresh();
  records.add(win(10));
  await hear(records, { best_ms: {}, recent: [] });
  assert.equal(records.add(win(50)).record, "first");
});

test("only the last ten wins are recent, and damaged records are passed over", () => {
  const records = fresh();
  shelf.set(`records:${records.variantId}`, { best_ms: 7 });
  for (let seconds = 1; seconds <= 12; seconds++) records.add(win(seconds));
  const { recentMs } = records.add(win(99));
  assert.deepEqual([recentMs.length, recentMs[0]], [10, 3000]);
});

test("a deal that any tab has replayed is known to all", () => {
  const records = fresh();
  new Records(records.variantId).noteReplay(deck);
  assert.deepEqual(
    [records.wasReplayed(deck), records.wasReplayed([...deck].reverse())],
    [true, false],
  );
});
