import { padded } from "../engine/cards.js";
import { cardsOf, legalMoves } from "../engine/rules.js";
import { parkedTooEarly } from "../engine/solver.js";
import { api, pause } from "../site/api.js";
import { gettext } from "../site/i18n.js";
import { shelf } from "../site/storage.js";
import { advance, hintIn, viewOf } from "./game.js";

/** @import { Card } from "../engine/cards.js" */
/** @import { Move, Variant } from "../engine/rules.js" */

const MOST_MOVES_A_REQUEST = 200;
const SLOW_REPLY_MS = 2000;
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 2000;
const DAY_MS = 86_400_000;

/**
 * @typedef {object} Session As the API returns it.
 * @property {string} id
 * @property {string} [kind]
 * @property {string} date
 * @property {number} version
 * @property {string} status
 * @property {(Card | null)[]} board
 * @property {Card[]} reserve
 * @property {Card[]} dealt
 * @property {Move[]} line
 * @property {number} cleared
 * @property {number} undos
 * @property {number} hints
 * @property {Move | null} hint
 * @property {number} elapsed_ms
 * @property {number} [given_back_ms]
 * @property {number | null} score_ms
 * @property {boolean} timed_out
 */

/**
 * @typedef {object} SavedDaily
 * @property {Session} session As in the server's latest reply.
 * @property {Card[]} known Every card dealt so far, even if an undo has put it back.
 * @property {Move[]} queue Moves made since.
 * @property {number} sent How many of those went out in a request that has had no answer.
 * @property {number} started_at By the device's clock, for display only.
 */

/** @param {Variant} variant @param {SavedDaily} state */
function viewAfterQueue(variant, { session, known, queue }) {
  const { line, undos, hints } = session;
  const progress = queue.reduce(advance, { line, undos, hints, ended: session.score_ms !== null });
  return viewOf(variant, padded(known), progress);
}

/** @param {Variant} variant @param {string} key @returns {SavedDaily | null} */
const saved = (variant, key) =>
  shelf.get(key, (state) => state.session.id && viewAfterQueue(variant, state));

/** @param {Variant} variant */
export const savedDaily = (variant) => saved(variant, `daily:${variant.id}`);

/** @param {Variant} variant @param {string} sessionId */
export const savedRace = (variant, sessionId) => saved(variant, `race:${sessionId}`);

/**
 * Sends the last moves of games that were left before the server had them, as their clocks
 * still run. An unfinished game is left alone: another tab may be adding to its queue.
 * The window hears "saved" as each arrives.
 * @param {(key: string) => boolean} isShown Whether this page sends that game by itself.
 */
export function sendFinishedGames(isShown) {
  for (const key of [...shelf.keys("daily:"), ...shelf.keys("race:")]) {
    const state = shelf.get(key, (each) => viewAfterQueue(each.variant, each).finished);
    const isLongOver = key.startsWith("race:") && Date.now() - shelf.get(key).started_at > DAY_MS;
    if (isLongOver) shelf.set(key, null);
    else if (state && !isShown(key)) {
      const game = new ServerGame(state.variant, state);
      game.addEventListener("change", () => shelf.get(key) || dispatchEvent(new Event("saved")));
    }
  }
}

/** @param {Session} session @returns {SavedDaily} */
export const nothingQueued = (session) => ({
  session,
  known: session.dealt,
  queue: [],
  sent: 0,
  started_at: Date.now() - session.elapsed_ms,
});

/**
 * A daily or a racer's game. Moves show at once, and reach the server one request at a time.
 * Besides "change" it sends "notice", with a sentence for the player.
 */
export class ServerGame extends EventTarget {
  // Longer than most round trips, so a near player sees a new card no sooner than a far one.
  turnDelayMs = 250;
  /** @type {"connected" | "reconnecting" | "refused"} */
  connection = "connected";
  #sending = false;
  /** @type {number | undefined} */
  #nextCatchUp;
  #state;

  /** @param {Variant} variant @param {SavedDaily} state */
  constructor(variant, state) {
    super();
    this.variant = variant;
    this.#state = state;
    this.#save();
    this.#send();
  }

  get session() {
    return this.#state.session;
  }

  get givenBackMs() {
    return this.session.given_back_ms ?? 0;
  }

  get #key() {
    // A game that the first release saved has no kind.
    const { id, kind = "daily" } = this.session;
    return kind === "daily" ? `daily:${this.variant.id}` : `race:${id}`;
  }

  /** Drops the unsent moves, and loads the page afresh. */
  discard() {
    shelf.set(this.#key, null);
    location.reload();
  }

  get hasUnsentMoves() {
    return this.#state.queue.length > 0;
  }

  view() {
    const { session, queue } = this.#state;
    const view = viewAfterQueue(this.variant, this.#state);
    // Worked out here and shown at once, so that no hint is charged for and never seen.
    const isStillHinted = this.variant.face_up && !queue.length && session.hint;
    if (queue.at(-1) === "hint" || isStillHinted) return { ...view, hint: hintIn(view) };
    // Moves that went in the same batch may have overtaken the hint.
    const useful = parkedTooEarly(view.position) ? ["undo"] : legalMoves(view.position);
    const hint = queue.length ? null : useful.find((move) => move === session.hint);
    return { ...view, hint: hint ?? null };
  }

  /** @param {Move} move */
  act(move) {
    this.#state.queue.push(move);
    this.#changed();
    this.#send();
  }

  elapsedMs() {
    const { session, started_at } = this.#state;
    return session.score_ms === null ? Date.now() - started_at : session.elapsed_ms;
  }

  /** Picks up moves made in another tab or on another device. It tries until it is answered. */
  async catchUp() {
    const askedAt = Date.now();
    const { ok, retryable, waitMs, body } = await api(`sessions/${this.session.id}/`);
    if (retryable && this.session.score_ms === null) {
      clearTimeout(this.#nextCatchUp);
      this.#nextCatchUp = setTimeout(() => this.catchUp(), Math.max(LONGEST_RETRY_MS, waitMs));
    }
    if (ok && this.connection === "refused") {
      this.connection = "connected";
      return this.#send();
    }
    if (!ok || this.#state.queue.length || body.version < this.session.version) return;
    // An end by the clock or the host leaves the version as it was, so an older reply could undo it.
    if (body.score_ms === null && this.session.score_ms !== null) return;
    this.#accept(body, askedAt);
    this.connection = "connected";
    // Another tab may have a queue saved.
    if (!saved(this.variant, this.#key)?.queue.length) this.#save();
    this.dispatchEvent(new Event("change"));
  }

  /** @param {Session} session @param {number} askedAt @param {Move[]} queue What is left to send. */
  #accept(session, askedAt, queue = []) {
    const { known } = this.#state;
    const started_at = this.#state.started_at + (session.given_back_ms ?? 0) - this.givenBackMs;
    // The server read its clock at some time between the request and the reply. Our clock is
    // corrected only if it lies outside that span, so a slow reply does not set it back.
    const [earliest, latest] = [askedAt - session.elapsed_ms, Date.now() - session.elapsed_ms];
    this.#state = {
      session,
      // In a sprint, the cards may be those of another deal.
      known: session.dealt.every((card, i) => card === known[i]) ? known : session.dealt,
      // Cards that were still face down may have won the game, or its time may have run out.
      queue: session.score_ms === null ? queue : [],
      sent: 0,
      started_at: Math.min(Math.max(started_at, earliest), latest),
    };
  }

  async #send() {
    if (this.#sending) return;
    this.#sending = true;
    let wait = FIRST_RETRY_MS;
    while (this.#state.queue.length && this.connection !== "refused") {
      const slow = setTimeout(() => {
        this.connection = "reconnecting";
        this.dispatchEvent(new Event("change"));
      }, SLOW_REPLY_MS);
      const reply = await this.#sendBatch();
      clearTimeout(slow);
      this.connection = reply.ok ? "connected" : reply.retryable ? "reconnecting" : "refused";
      this.#changed();
      if (reply.retryable) await pause(Math.max(wait, reply.waitMs));
      wait = reply.retryable ? Math.min(2 * wait, LONGEST_RETRY_MS) : FIRST_RETRY_MS;
    }
    this.#sending = false;
  }

  async #sendBatch() {
    const state = this.#state;
    const { id, version } = state.session;
    // A retry has to be the very same request, or the server would take it for a stale one.
    state.sent ||= this.#batchSize();
    this.#save();
    const moves = state.queue.slice(0, state.sent);
    const askedAt = Date.now();
    const reply = await api(`sessions/${id}/moves/`, { version, moves });
    if (reply.ok) this.#accept(reply.body, askedAt, state.queue.slice(state.sent));
    if (![400, 409, 422].includes(reply.status)) return reply;

    const current = await api(`sessions/${id}/`);
    if (current.ok) {
      this.#accept(current.body, askedAt);
      const detail =
        reply.status === 409 ? gettext("Caught up with your other tab.") : reply.body.detail;
      this.dispatchEvent(new CustomEvent("notice", { detail }));
    }
    return current;
  }

  /** A request may name only cards that were face up at its version. */
  #batchSize() {
    const { session, queue } = this.#state;
    // Where all are, it stops at a hint, so that a reply's hint is never one that was overtaken.
    if (this.variant.face_up) {
      return Math.min(queue.indexOf("hint") + 1 || queue.length, MOST_MOVES_A_REQUEST);
    }
    const faceUp = [...session.board, ...session.reserve];
    // Where a deal can win the game, an undo or hint behind it would get the whole batch refused.
    const dealMayWin = this.variant.all_faces === "win";
    const waits = (/** @type {Move} */ move) =>
      cardsOf(move).length
        ? cardsOf(move).some((card) => !faceUp.includes(card))
        : move === "sweep" || dealMayWin;
    const mustWait = queue.findIndex((move, place) => place > 0 && waits(move));
    return Math.min(mustWait < 0 ? queue.length : mustWait, MOST_MOVES_A_REQUEST);
  }

  #changed() {
    this.#save();
    this.dispatchEvent(new Event("change"));
  }

  #save() {
    const state = { ...this.#state, variant: this.variant };
    shelf.set(this.#key, this.session.score_ms === null ? state : null);
  }
}
