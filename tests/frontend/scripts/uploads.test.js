// biome-ignore assist/source/organizeImports: the setting has to come first
import { deck, holdRequests, settle } from "./setting.js";
import assert from "node:assert/strict";
import test from "node:test";
import {
  queueDrill,
  queueUpload,
  uploadWaiting,
  waitingUploads,
} from "../../../frontend/static/tens/js/play/uploads.js";
import { shelf } from "../../../frontend/static/tens/js/site/storage.js";

async function uploading(...ids) {
  for (const key of shelf.keys()) shelf.set(key, null);
  const requests = holdRequests();
  for (const id of ids) queueUpload("tens", { id, deck, moves: ["resign"], times_ms: [1] });
  uploadWaiting();
  await settle();
  return requests;
}

test("a game waits while the server is away", async () => {
  const requests = await uploading("a", "b");
  await requests[0].answer({}, 503);
  assert.equal(requests.length, 1);
  assert.deepEqual(waitingUploads(), ["upload:a", "upload:b"]);
});

test("a game refused for good is set aside, and holds up no other", async () => {
  const requests = await uploading("a", "b");
  await requests[0].answer({ code: "illegal_move" }, 422);
  await requests[1].answer({}, 201);
  assert.deepEqual(waitingUploads(), []);
  assert.deepEqual(shelf.get("refused:a").moves, ["resign"]);
});

test("so is one whose id is taken", async () => {
  const requests = await uploading("a");
  await requests[0].answer({ code: "someone_elses_game" }, 409);
  await requests[1].answer({});
  assert.deepEqual(shelf.keys(), ["refused:a"]);
});

test("a drill waits as a game does, and the page hears when it has gone", async () => {
  const requests = await uploading();
  let heard = 0;
  addEventListener("saved", () => heard++);
  queueDrill({ id: "d", variant: "tens", pattern: "37", times_ms: [900] });
  uploadWaiting();
  await settle();
  await requests[0].lose();
  assert.deepEqual([waitingUploads(), heard], [["drill:d"], 0]);
  uploadWaiting();
  await settle();
  await requests[1].answer({}, 201);
  assert.deepEqual([requests[1].route, requests[1].body.id], ["drills/", "d"]);
  assert.deepEqual([waitingUploads(), heard], [[], 1]);
});

// Last, since it shuts this page's uploads for good.
test("the game of a player who has left is kept for them, and not sent again", async () => {
  const requests = await uploading("a");
  await requests[0].answer({ code: "someone_elses_game" }, 409);
  globalThis.document = { cookie: "csrftoken=token; tens_account=7" };
  await requests[1].answer({});
  await uploadWaiting();
  assert.equal(requests.length, 2);
  assert.deepEqual(waitingUploads(), ["upload:a"]);
});
