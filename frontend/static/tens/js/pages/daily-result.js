import { api, fragment, pause } from "../site/api.js";
import { fill, find, findAll, reveal } from "../site/dom.js";
import { listed as inAList, ordinal } from "../site/format.js";
import { gettext, pgettext } from "../site/i18n.js";
import { ghostVerdict } from "./ghost.js";
import { fillOutcome } from "./outcome.js";

/** @import { ServerGame } from "../play/server-game.js" */

const RETRY_MS = 2000;
const PATIENCE_MS = 700;
const REFRESH_MS = 10_000;
/** How a stretch of the game went, by the API's word for it. @type {Record<string, string>} */
const PACES = {
  quick: pgettext("pace", "quick"),
  even: pgettext("pace", "even"),
  slow: pgettext("pace", "slow"),
  // Translators: the game ended before this stretch of it.
  unreached: pgettext("pace", "unreached"),
};
let shownId = "";
let dueAt = 0;
/** Each part's markup, as it last came. @type {Record<string, string>} */
let shown = {};

/** Fetched once a game has begun, so that a first visit does without it. */
export function fetchResultStyles() {
  const href = find("#result").dataset.styles;
  if (document.querySelector(`link[href="${href}"]`)) return;
  document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href }));
}

/** @param {ServerGame} game A finished one, which the server has saved. */
export function fillResult(game) {
  const { id, date, timed_out } = game.session;
  fillOutcome(game, timed_out ? gettext("Time ran out") : gettext("You resigned"));
  fill({ standing: "", "result-notice": "", "ghost-verdict": ghostVerdict(game) });
  for (const part of findAll("[data-part]")) part.replaceChildren();
  reveal({ guest: false, paced: false, shareable: false });
  find("#board-link").setAttribute("href", `/leaderboard/${date}/${game.variant.id}/`);
  find("#review-link").setAttribute("href", `/results/${id}/review/`);
  [shownId, shown] = [id, {}];
  refreshResult({ now: true });
}

/** Asks for the rank again if that is due, since others go on finishing. */
export async function refreshResult({ now = false } = {}) {
  if (!now && Date.now() < dueAt) return;
  const id = shownId;
  dueAt = Date.now() + REFRESH_MS;
  const standing = api(`results/${id}/`);
  const coming = Promise.all([
    fragment(`/results/${id}/friends/`),
    now || !shown.next ? fragment(`/results/${id}/outlook/`) : null,
  ]);
  // All at once if that is quick, so that nothing moves twice.
  await Promise.race([coming, pause(PATIENCE_MS)]);
  const { ok, retryable, waitMs, body } = await standing;
  if (id !== shownId) return;
  if (ok) fillStanding(body);
  if (retryable) dueAt = Date.now() + Math.max(RETRY_MS, waitMs);
  for (const piece of await coming) {
    if (piece && id === shownId) findAll("[data-part]", piece).forEach(fillPart);
  }
}

/** @param {{rank: number, count: number, listed: boolean, notice: string, strip: string[], share_text: string}} result */
function fillStanding({ rank, count, listed, notice, strip, share_text }) {
  const place = { place: ordinal(rank), count };
  // Translators: "You are 3rd of 120".
  const held = gettext("You are {place} of {count}", place);
  const standing = listed ? held : gettext("You would be {place} of {count}", place);
  fill({ standing, "result-notice": notice });
  const squares = strip.map((className) =>
    Object.assign(document.createElement("span"), { className }),
  );
  find(".strip").replaceChildren(...squares);
  const paces = inAList(strip.map((pace) => PACES[pace]));
  // Translators: {paces} lists each stretch of the game: "quick, even and slow".
  find(".strip").ariaLabel = gettext("Your pace: {paces}", { paces });
  find("#share-result").dataset.share = share_text;
  // A result with a notice is unranked, and its link opens only for its player.
  reveal({ guest: !listed && !notice, paced: true, shareable: !notice });
}

/** One that has not changed is left alone, with its focus. @param {HTMLElement} part */
function fillPart(part) {
  const name = part.dataset.part ?? "";
  if (shown[name] === part.innerHTML) return;
  shown[name] = part.innerHTML;
  find(`[data-part="${name}"]`).replaceChildren(...part.children);
}
