// A player's practice records at one variant: the server's last word, and the wins since then.
import { dealCode } from "../engine/deals.js";
import { api } from "../site/api.js";
import { hasAccount, owner, ownerHasLeft, shelf } from "../site/storage.js";

/** @import { Card } from "../engine/cards.js" */
/** @typedef {{id: string, score_ms: number, grade: string}} Win */

/**
 * @typedef {object} Kept
 * @property {string} [owner] Whose records the server gave. A guest's are handed on at a log-in.
 * @property {Record<string, number>} best_ms By grade.
 * @property {{id: string, score_ms: number}[]} recent Oldest first.
 * @property {Win[]} since Those that the server's word may not include.
 */

/**
 * @typedef {object} Standing
 * @property {"first" | "best" | "best-of-grade" | null} record
 * @property {number} marginMs By how much the record was beaten.
 * @property {number[]} recentMs The wins before this one, oldest first.
 */

const RECENT_WINS = 10;
const REPLAYS_KEPT = 20;

export class Records {
  #asking = false;

  /** @param {string} variantId */
  constructor(variantId) {
    this.variantId = variantId;
  }

  /** Read afresh each time, since another tab may have added to it. @returns {Kept} */
  #read() {
    const isWhole = (/** @type {Kept} */ kept) =>
      kept.best_ms && [kept.recent, kept.since].every(Array.isArray);
    return (
      shelf.get(`records:${this.variantId}`, isWhole) ?? { best_ms: {}, recent: [], since: [] }
    );
  }

  /** @param {Kept} kept */
  #write(kept) {
    shelf.set(`records:${this.variantId}`, kept);
  }

  async refresh() {
    if (this.#asking) return;
    this.#asking = true;
    // Only these are sure to be in the reply.
    const sent = this.#read().since.filter(({ id }) => !shelf.get(`upload:${id}`));
    const { ok, body } = await api(`me/records/${this.variantId}/`);
    this.#asking = false;
    if (!ok || ownerHasLeft()) return;
    const counted = new Set([...sent, ...body.recent].map(({ id }) => id));
    const since = this.#read().since.filter(({ id }) => !counted.has(id));
    this.#write({ owner, best_ms: body.best_ms, recent: body.recent, since });
  }

  /** Notes a win on a deal that was new to the player. @param {Win} win @returns {Standing} */
  add(win) {
    const kept = this.#read();
    const isOther = (/** @type {{id: string}} */ { id }) => id !== win.id;
    const [recent, since] = [kept.recent.filter(isOther), kept.since.filter(isOther)];
    this.#write({ ...kept, recent, since: [...since, win] });
    const recentMs = [...recent, ...since].slice(-RECENT_WINS).map(({ score_ms }) => score_ms);
    // Until the server has been heard, an account may have a better time from another device.
    if (hasAccount && kept.owner !== owner) return { record: null, marginMs: 0, recentMs };
    const bests = Object.entries(kept.best_ms).map(([grade, score_ms]) => ({ grade, score_ms }));
    return { ...recordSet(win, [...bests, ...since]), recentMs };
  }

  /** A deal that is restarted or opened by its link may have been learnt, even in another tab.
   * @param {Card[]} deck */
  noteReplay(deck) {
    const others = this.#replays().filter((code) => code !== dealCode(deck));
    shelf.set(`replayed:${this.variantId}`, [...others, dealCode(deck)].slice(-REPLAYS_KEPT));
  }

  /** @param {Card[]} deck */
  wasReplayed(deck) {
    return this.#replays().includes(dealCode(deck));
  }

  /** @returns {string[]} */
  #replays() {
    return shelf.get(`replayed:${this.variantId}`, Array.isArray) ?? [];
  }
}

/** @param {Win} win @param {Omit<Win, "id">[]} earlier @returns {Omit<Standing, "recentMs">} */
function recordSet(win, earlier) {
  if (!earlier.length) return { record: "first", marginMs: 0 };
  const margin = (/** @type {typeof earlier} */ wins) =>
    wins.length ? Math.min(...wins.map(({ score_ms }) => score_ms)) - win.score_ms : 0;
  if (margin(earlier) > 0) return { record: "best", marginMs: margin(earlier) };
  const marginMs = margin(earlier.filter(({ grade }) => grade === win.grade));
  return marginMs > 0 ? { record: "best-of-grade", marginMs } : { record: null, marginMs: 0 };
}
