// biome-ignore assist/source/organizeImports: the setting has to come first
import { comeOnline, deck, holdRequests, settle, variants } from "./setting.js";
import assert from "node:assert/strict";
import test from "node:test";
import { Table } from "../../../frontend/static/tens/js/board/table.js";
import { positionAfter } from "../../../frontend/static/tens/js/engine/rules.js";
import {
  nothingQueued,
  ServerGame,
  savedDaily,
} from "../../../frontend/static/tens/js/play/server-game.js";

const { tens } = variants;
const [SEVEN, FIVES, EIGHT, NINE] = ["pair 3S 7H", "pair 5C 5H", "pair 2H 8D", "pair AC 9D"];

function session(line = [], changes = {}) {
  const { board, reserve, talon } = positionAfter(tens, deck, line);
  const dealt = deck.slice(0, deck.length - talon.length);
  const counts = { version: line.length, undos: 0, hints: 0, elapsed_ms: 0, score_ms: null };
  return { id: "g", line, board, reserve, dealt, hint: null, ...counts, ...changes };
}

function begun() {
  const requests = holdRequests();
  return { requests, game: new ServerGame(tens, nothingQueued(session())) };
}

test("moves made while a request is out go as the next batch", async () => {
  const { game, requests } = begun();
  for (const move of [SEVEN, FIVES, EIGHT]) game.act(move);
  assert.equal(requests.length, 1);
  await requests[0].answer(session([SEVEN]));
  assert.deepEqual(requests[1].body, { version: 1, moves: [FIVES, EIGHT] });
});

test("a lost request is sent again unchanged, whatever was played since", async () => {
  const { game, requests } = begun();
  game.act(SEVEN);
  await requests[0].lose();
  assert.equal(game.connection, "reconnecting");
  game.act(FIVES);
  await comeOnline();
  assert.deepEqual(requests[1].body, { version: 0, moves: [SEVEN] });
  await requests[1].answer(session([SEVEN]));
  assert.equal(game.connection, "connected");
});

test("so it is after a reload", () => {
  const { game, requests } = begun();
  game.act(SEVEN);
  game.act(FIVES);
  const reloaded = new ServerGame(tens, savedDaily(tens));
  assert.deepEqual(requests[1].body, { version: 0, moves: [SEVEN] });
  assert.deepEqual(reloaded.view().line, [SEVEN, FIVES]);
});

test("a proxy's error page is retried", async () => {
  const { game, requests } = begun();
  game.act(SEVEN);
  await requests[0].answer("<h1>Bad gateway</h1>", 502);
  await comeOnline();
  assert.deepEqual(requests[1].body, requests[0].body);
});

test("a stale move is dropped with a notice, and the game catches up", async () => {
  const { game, requests } = begun();
  const notices = [];
  game.addEventListener("notice", ({ detail }) => notices.push(detail));
  game.act(SEVEN);
  await requests[0].answer({ code: "stale_version" }, 409);
  await requests[1].answer(session([FIVES]));
  assert.deepEqual(game.view().line, [FIVES]);
  assert.deepEqual(notices, ["Caught up with your other tab."]);
});

test("moves that are refused for want of a log-in are kept, and not sent again", async () => {
  const { game, requests } = begun();
  game.act(SEVEN);
  await requests[0].answer({ code: "not_found" }, 404);
  await comeOnline();
  assert.equal(requests.length, 1);
  assert.deepEqual(savedDaily(tens).queue, [SEVEN]);
});

test("a hint is shown before the server has answered", () => {
  const { game } = begun();
  game.act(FIVES);
  new Table(game).hint();
  assert.equal(game.view().hints, 1);
  assert.equal(game.view().hint, SEVEN);
});

test("a second tap on Hint is not charged", () => {
  const table = new Table(begun().game);
  table.hint();
  table.hint();
  assert.equal(table.view.hints, 1);
});

test("a hint that depends on cards yet to arrive is not charged", async () => {
  const { game } = begun();
  for (const move of [SEVEN, FIVES, EIGHT, NINE]) game.act(move);
  new Table(game).hint();
  await settle();
  assert.equal(game.view().hints, 0);
});

test("the clock goes back by the time that the server gives back", async ({ mock }) => {
  let now = 1_000_000;
  mock.method(Date, "now", () => now);
  const { game, requests } = begun();
  now += 1000;
  game.act(SEVEN);
  now += 3000;
  await requests[0].answer(session([SEVEN], { elapsed_ms: 1250, given_back_ms: 2750 }));
  assert.equal(game.elapsedMs(), 1250);
});

test("a catch-up that is lost is tried again", async () => {
  const { game, requests } = begun();
  game.catchUp();
  await requests[0].lose();
  while (requests.length < 2) await new Promise((resolve) => setTimeout(resolve, 50));
  await requests[1].answer(session([SEVEN]));
  assert.deepEqual(game.view().line, [SEVEN]);
});

test("an older catch-up that comes last does not reopen a game", async () => {
  const { game, requests } = begun();
  game.catchUp();
  game.catchUp();
  await requests[1].answer(session([], { score_ms: 9000 }));
  await requests[0].answer(session());
  assert.equal(game.session.score_ms, 9000);
});
