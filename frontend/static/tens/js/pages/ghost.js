// A rival's progress bar, run beside the player's from the rival's finished game.
import { PACK } from "../engine/cards.js";
import { penaltyMs } from "../play/game.js";
import { api } from "../site/api.js";
import { fill, find, reveal } from "../site/dom.js";
import { clockTime } from "../site/format.js";
import { shelf } from "../site/storage.js";

/** @import { ServerGame } from "../play/server-game.js" */

/**
 * @typedef {object} Ghost
 * @property {"leader" | "median" | "mate"} kind
 * @property {string} player
 * @property {boolean} won
 * @property {number} score_ms
 * @property {{at_ms: number, cleared: number}[]} pace
 */

const picker = /** @type {HTMLSelectElement} */ (find("#ghost-picker"));
/** @type {{date: string, ghosts: Ghost[]}} */
let offer = { date: "", ghosts: [] };
let timer = 0;

/** @param {Ghost} ghost */
const nameOf = ({ kind, player }) => (kind === "median" ? "A typical player" : player);

/** @param {string} date @param {string} variant */
export async function offerGhosts(date, variant) {
  // Never under the hand of a player who is picking, or has picked.
  const isInUse = () => offer.date === date && (picker.value || picker.matches(":focus"));
  if (isInUse()) return;
  const { ok, body } = await api(`challenges/${date}/${variant}/ghosts/`);
  if (!ok || isInUse()) return;
  offer = { date, ghosts: body.results };
  const options = offer.ghosts.map((ghost, place) => {
    const name = ghost.kind === "leader" ? `The leader, ${ghost.player}` : nameOf(ghost);
    return new Option(ghost.won ? `${name} (${clockTime(ghost.score_ms)})` : name, String(place));
  });
  const nobody = new Option(options.length ? "Nobody" : "Nobody yet", "");
  picker.replaceChildren(nobody, ...options);
  picker.disabled = !options.length;
}

/** Runs the ghost that was picked for this game, now or before a reload. @param {ServerGame} game */
export function race(game) {
  const key = `ghost:${game.variant.id}`;
  const picked = picker.value ? offer.ghosts[Number(picker.value)] : null;
  if (picked) shelf.set(key, { date: offer.date, ghost: picked });
  /** @type {Ghost | null} */
  const ghost = shelf.get(key)?.date === game.session.date ? shelf.get(key).ghost : null;
  clearInterval(timer);
  reveal({ ghost: Boolean(ghost) });
  if (!ghost) return;
  const draw = () => {
    const now = game.elapsedMs() + penaltyMs(game.view());
    const cleared = ghost.pace.findLast(({ at_ms }) => at_ms <= now)?.cleared ?? 0;
    find(".ghost").style.setProperty("--progress", String(cleared / PACK.length));
    fill({ "ghost-name": nameOf(ghost), "ghost-cleared": cleared });
  };
  draw();
  timer = setInterval(draw, 200);
}
