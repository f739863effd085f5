// Which puzzles the player has solved: the server's word, and the solves that it has yet to hear of.
import { unplayed } from "../play/local-game.js";
import { uploadWaiting } from "../play/uploads.js";
import { api } from "../site/api.js";
import { ownerHasLeft, shelf } from "../site/storage.js";

/** @import { Move } from "../engine/rules.js" */
/** @typedef {{puzzle: string, clean: boolean}} Solve */
/** Whether each solved puzzle has its star, the latest last. @typedef {Map<string, boolean>} Marks */

/** @returns {Solve[]} */
const stored = () => shelf.get("solved", (list) => list.every(Boolean)) ?? [];

/** @returns {Solve[]} */
const unsent = () =>
  shelf
    .keys("solve:")
    .map((key) => shelf.get(key))
    .sort((a, b) => a.finished_at - b.finished_at);

/** @param {Solve[]} solves @returns {Marks} */
function marksOf(solves) {
  const found = new Map();
  for (const { puzzle, clean } of solves) found.set(puzzle, clean || Boolean(found.get(puzzle)));
  return found;
}

/** @param {Solve[]} solves */
function store(solves) {
  const list = [...marksOf(solves)].map(([puzzle, clean]) => ({ puzzle, clean }));
  shelf.set("solved", list.length ? list : null);
}

export const marks = () => marksOf([...stored(), ...unsent()]);

/** Every page sends what is waiting. @param {Solve & {moves: Move[]}} solve */
export function noteSolve(solve) {
  const { id } = unplayed([]);
  shelf.set(`solve:${id}`, { id, ...solve, finished_at: Date.now() });
  store([...stored(), solve]);
  uploadWaiting();
}

/** Takes in what was solved on other devices, and forgets what has been erased. */
export async function catchUp() {
  await uploadWaiting();
  const [before, waiting] = [JSON.stringify(stored()), unsent()];
  const { ok, body } = await api("solves/");
  // The reply may be someone else's by now, or older than a solve that has just been made.
  if (!ok || ownerHasLeft() || before !== JSON.stringify(stored())) return;
  store([...body.results, ...waiting]);
}

/**
 * The first unsolved puzzle after one, going round to those that were passed over.
 * @param {string[]} ids @param {string} [after] By default, the one solved last.
 */
export function nextUnsolved(ids, after = [...marks().keys()].at(-1)) {
  const [solved, from] = [marks(), ids.indexOf(after ?? "") + 1];
  return [...ids.slice(from), ...ids.slice(0, from)].find((id) => !solved.has(id));
}
