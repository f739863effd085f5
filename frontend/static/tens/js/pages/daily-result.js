import { api } from "../site/api.js";
import { fill, find, reveal } from "../site/dom.js";
import { ordinal } from "../site/format.js";
import { fillOutcome } from "./outcome.js";

/** @import { ServerGame } from "../play/server-game.js" */

const RETRY_MS = 2000;
const REFRESH_MS = 10_000;
let shownId = "";
let dueAt = 0;

/** @param {ServerGame} game A finished one, which the server has saved. */
export function fillResult(game) {
  const { id, date, timed_out } = game.session;
  fillOutcome(game, timed_out ? "Time ran out" : "You resigned");
  fill({ standing: "", "result-notice": "", streak: "" });
  reveal({ guest: false, shareable: false });
  find("#board-link").setAttribute("href", `/leaderboard/${date}/${game.variant.id}/`);
  find("#review-link").setAttribute("href", `/results/${id}/review/`);
  fillStreak(game.variant.id);
  shownId = id;
  refreshResult({ now: true });
}

/** Asks for the rank again if that is due, since others go on finishing. */
export async function refreshResult({ now = false } = {}) {
  if (!now && Date.now() < dueAt) return;
  const id = shownId;
  dueAt = Date.now() + REFRESH_MS;
  const { ok, retryable, waitMs, body } = await api(`results/${id}/`);
  if (ok && id === shownId) fillStanding(body);
  if (retryable) dueAt = Date.now() + Math.max(RETRY_MS, waitMs);
}

/** @param {{rank: number, count: number, listed: boolean, notice: string, strip: string[], share_text: string}} result */
function fillStanding({ rank, count, listed, notice, strip, share_text }) {
  const place = `${ordinal(rank)} of ${count.toLocaleString("en")}`;
  fill({ standing: `You ${listed ? "are" : "would be"} ${place}`, "result-notice": notice });
  const squares = strip.map((className) =>
    Object.assign(document.createElement("span"), { className }),
  );
  find(".strip").replaceChildren(...squares);
  find(".strip").ariaLabel = `Your pace: ${strip.join(", ")}`;
  find("#share-result").dataset.share = share_text;
  reveal({ guest: !listed && !notice, shareable: true });
}

/** @param {string} variant */
async function fillStreak(variant) {
  const { ok, body } = await api(`me/statistics/?variant=${variant}&mode=daily`);
  const days = ok ? body.results[0].current_streak : 0;
  if (days > 1) fill({ streak: `${days} days in a row · ` });
}
