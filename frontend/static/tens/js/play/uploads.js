// Finished practice games, drills and puzzles wait here until the server has counted them.
import { api, oneTabAtATime, renewCookies } from "../site/api.js";
import { owner, ownerHasLeft, shelf } from "../site/storage.js";

/** @import { SavedPractice } from "./local-game.js" */

/** @type {Record<string, string>} */
const ROUTES = { upload: "practice/", drill: "drills/", solve: "solves/" };

/** @type {Promise<unknown>} */
let uploading = Promise.resolve();
/** Set when this page cannot upload: its player has logged out, or cookies are blocked. */
let isShutOut = false;

/** @param {string} variant @param {SavedPractice} game */
export function queueUpload(variant, { id, deck, moves, times_ms, seen_before }) {
  // One key for each game, so that two tabs cannot overwrite each other's.
  const game = { id, variant, deck, moves, times_ms, seen_before };
  shelf.set(`upload:${id}`, { ...game, finished_at: Date.now() });
}

/** @param {{id: string, variant: string, pattern: string, times_ms: number[]}} drill */
export const queueDrill = (drill) =>
  shelf.set(`drill:${drill.id}`, { ...drill, finished_at: Date.now() });

export const waitingUploads = () => Object.keys(ROUTES).flatMap((kind) => shelf.keys(`${kind}:`));

/** @param {string} key @returns {Promise<boolean>} Whether to go on to the next. */
async function upload(key) {
  const game = shelf.get(key);
  if (!game) return true;
  // An age, not a time, so that a device's wrong clock does not misdate the game.
  const age_ms = Math.max(0, Date.now() - game.finished_at);
  const [kind] = key.split(":");
  const { ok, retryable, status, body } = await api(ROUTES[kind], { ...game, owner, age_ms });
  // A 409 may mean that the log-in has run out, which fresh cookies will show.
  if (retryable || (status === 409 && (await renewCookies()).retryable)) return false;
  isShutOut = !ok && (status === 403 || ownerHasLeft());
  if (isShutOut) return false;
  shelf.set(key, null);
  // Sending it again would be no use. It is set aside, and the page that it came from says so.
  if (!ok) shelf.set(`refused:${game.id}`, { ...game, code: body.code, told: kind !== "upload" });
  return true;
}

async function uploadEach() {
  for (const key of waitingUploads()) if (ownerHasLeft() || !(await upload(key))) return;
}

/** Resolves once everything waiting has been tried. The window hears "saved" if any has gone. */
export function uploadWaiting() {
  // In one tab at a time, since a browser's first upload is what makes it a guest.
  uploading = uploading.then(async () => {
    const before = waitingUploads().length;
    if (!isShutOut && before) await oneTabAtATime("uploads", uploadEach);
    if (waitingUploads().length < before) dispatchEvent(new Event("saved"));
  });
  return uploading;
}
