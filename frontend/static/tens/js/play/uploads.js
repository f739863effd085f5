// Finished practice games wait here until the server has counted them.
import { api } from "../site/api.js";
import { owner, shelf } from "../site/storage.js";

/** @import { SavedPractice } from "./local-game.js" */

/** @type {Promise<unknown>} */
let turn = Promise.resolve();

/** @param {string} variant @param {SavedPractice} game */
export function queueUpload(variant, { id, deck, moves, times_ms }) {
  // One key for each game, so that two tabs cannot overwrite each other's.
  shelf.set(`upload:${id}`, { id, variant, deck, moves, times_ms, finished_at: Date.now() });
}

export const waitingUploads = () => shelf.keys("upload:");

/** Resolves once every waiting game has been tried. */
export function uploadWaiting() {
  turn = turn.then(async () => {
    for (const key of waitingUploads()) {
      const game = shelf.get(key);
      if (!game) continue;
      // An age, not a time, so that a device's wrong clock does not misdate the game.
      const age_ms = Math.max(0, Date.now() - game.finished_at);
      const reply = await api("practice/", { ...game, owner, age_ms });
      if (reply.ok) shelf.set(key, null);
      else if (reply.passing) break;
    }
  });
  return turn;
}
