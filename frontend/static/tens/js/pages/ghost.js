// A rival's progress bar, run beside the player's from the rival's finished game.
import { PACK } from "../engine/cards.js";
import { penaltyMs } from "../play/game.js";
import { api } from "../site/api.js";
import { fill, find, reveal } from "../site/dom.js";
import { clockTime } from "../site/format.js";
import { gettext, isolated, ngettext, number } from "../site/i18n.js";
import { preference } from "../site/preferences.js";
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
let hasPicked = false;
picker.addEventListener("change", () => {
  hasPicked = true;
});

/** @param {Ghost} ghost */
const nameOf = ({ kind, player }) => (kind === "median" ? gettext("A typical player") : player);

/** @param {string} date @param {string} variant */
export async function offerGhosts(date, variant) {
  // Never under the hand of a player who is picking, or has picked.
  const isInUse = () => offer.date === date && (hasPicked || picker.matches(":focus"));
  const { ok, body } = await api(`challenges/${date}/${variant}/ghosts/`);
  if (!ok) return;
  /** @type {Ghost[]} */
  const mates = body.results.filter((/** @type {Ghost} */ { kind }) => kind === "mate");
  fill({ friends: whoHasPlayed(mates.map(({ player }) => player)) });
  if (isInUse()) return;
  hasPicked = false;
  offer = { date, ghosts: body.results };
  const options = offer.ghosts.map((ghost, place) => {
    const name = nameOf(ghost);
    // Translators: one choice under "Race against": whoever is first on the leaderboard.
    const leader = gettext("The leader, {name}", { name });
    const label = ghost.kind === "leader" ? leader : isolated(name);
    const time = ghost.won && preference("clock") ? ` (${clockTime(ghost.score_ms)})` : "";
    return new Option(label + time, String(place));
  });
  // Translators: the choice of no rival, under "Race against".
  const nobody = new Option(options.length ? gettext("Nobody") : gettext("Nobody yet"), "");
  picker.replaceChildren(nobody, ...options);
  picker.disabled = !options.length;
  // They come best first. Whoever hides the clock races only by choice.
  if (mates.length && preference("clock")) picker.value = String(offer.ghosts.indexOf(mates[0]));
}

/** @param {string[]} names */
function whoHasPlayed([name, ...others]) {
  if (!name) return "";
  if (!others.length) return gettext("{name} has played.", { name });
  if (others.length === 1)
    return gettext("{name} and {other} have played.", { name, other: others[0] });
  return ngettext(
    "{name} and {count} more friend have played.",
    "{name} and {count} more friends have played.",
    others.length,
    { name },
  );
}

/** @param {ServerGame} game @returns {Ghost | null} */
function ghostOf(game) {
  const raced = shelf.get(`ghost:${game.variant.id}`);
  return raced?.date === game.session.date ? raced.ghost : null;
}

/** @param {ServerGame} game A finished one. */
export function ghostVerdict(game) {
  const ghost = ghostOf(game);
  if (!ghost) return "";
  const { cleared, score_ms } = game.session;
  const cards = cleared - (ghost.pace.at(-1)?.cleared ?? 0);
  const ms = ghost.score_ms - (score_ms ?? 0);
  const margin = cards
    ? ngettext("{count} card", "{count} cards", Math.abs(cards))
    : gettext("{seconds} s", { seconds: number(Math.abs(ms) / 1000, 2) });
  const [lead, blanks] = [cards || ms, { name: ghost.player, margin }];
  if (ghost.kind === "median") {
    // Translators: {margin} is "3 cards" or "1.25 s".
    if (lead > 0) return gettext("You beat a typical player by {margin}.", blanks);
    // Translators: {margin} is "3 cards" or "1.25 s".
    if (lead < 0) return gettext("You finished {margin} behind a typical player.", blanks);
    return gettext("You tied with a typical player.");
  }
  // Translators: {margin} is "3 cards" or "1.25 s".
  if (lead > 0) return gettext("You beat {name} by {margin}.", blanks);
  // Translators: {margin} is "3 cards" or "1.25 s".
  if (lead < 0) return gettext("You finished {margin} behind {name}.", blanks);
  return gettext("You tied with {name}.", blanks);
}

/** @param {ServerGame} game One whose Start was pressed in this tab. */
export function keepPick(game) {
  const picked = picker.value ? offer.ghosts[Number(picker.value)] : null;
  // A game that was finished elsewhere raced nobody here.
  if (picked && game.session.score_ms === null) {
    shelf.set(`ghost:${game.variant.id}`, { date: offer.date, ghost: picked });
  }
}

/** Runs the ghost that was picked for this game, now or before a reload. @param {ServerGame} game */
export function race(game) {
  const ghost = ghostOf(game);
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
