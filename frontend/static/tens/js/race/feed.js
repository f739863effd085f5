// News of one race: from its stream where that gets through, and by asking where it does not.
import { api } from "../site/api.js";

/** @import { Session } from "../play/server-game.js" */

/**
 * @typedef {object} Racer As the API returns one.
 * @property {number} seat
 * @property {string} player
 * @property {boolean} guest
 * @property {boolean} host
 * @property {boolean} recording
 * @property {boolean} away
 * @property {"ready" | "playing" | "won" | "ended" | "absent"} state
 * @property {number} cleared
 * @property {number | null} score_ms
 * @property {number | null} rank
 * @property {number | null} place
 * @property {number} wins
 * @property {boolean} held
 * @property {boolean} disqualified
 * @property {[number, number][] | null} pace
 */

/**
 * @typedef {object} Race
 * @property {string} id
 * @property {string} url
 * @property {"room" | "quick" | "challenge" | "recording" | "final"} kind
 * @property {number} number
 * @property {"waiting" | "counting" | "running" | "finished"} status
 * @property {number | null} starts_in_ms
 * @property {string} closes_at
 * @property {boolean} joinable
 * @property {boolean} rated
 * @property {boolean} cancelled
 * @property {boolean} other_deal
 * @property {string | null} next
 * @property {number} revision
 * @property {number} field_size
 * @property {Racer[]} racers
 * @property {string | null} you
 * @property {boolean} removed
 * @property {Session | null} [session]
 */

// The server repeats itself every 10 s, so a stream that is silent for longer has been lost.
const SILENCE_MS = 15_000;
const REOPEN_MS = 5000;
const POLL_MS = 1200;
const HIDDEN_POLL_MS = 5000;

/** Sends "race" with each piece of news, "gone" if it has been deleted, and "reach". */
export class Feed extends EventTarget {
  /** Whether the last try to hear from the server failed. */
  isCutOff = false;
  /** Whether to ask now and then while the tab is hidden. */
  watchesWhileHidden = false;
  /** @type {EventSource | null} */
  #stream = null;
  #isStreaming = false;
  #streamHeardAt = Number.NEGATIVE_INFINITY;
  #newsAt = performance.now();
  #isAsking = false;
  /** The answer on its way may be older than the reason for asking again. */
  #mustAskAgain = false;
  #closed = new AbortController();

  /** @param {string} id */
  constructor(id, { onlyWatches = false } = {}) {
    super();
    this.query = onlyWatches ? "?peek=true" : "";
    this.route = `races/${id}/`;
    const { signal } = this.#closed;
    const timer = setInterval(() => this.#tend(), 300);
    signal.addEventListener("abort", () => clearInterval(timer));
    document.addEventListener("visibilitychange", () => this.#tend(), { signal });
    this.#tend();
  }

  close() {
    this.#closed.abort();
    this.#letGo();
  }

  /** A hidden tab only peeks, so that it is not dealt cards that nobody sees. */
  async ask() {
    this.#mustAskAgain = this.#isAsking;
    if (this.#isAsking) return;
    this.#isAsking = true;
    const reply = await api(this.route + (document.hidden ? "?peek=true" : this.query));
    [this.#isAsking, this.#newsAt] = [false, performance.now() + reply.waitMs];
    if (this.#closed.signal.aborted) return;
    if (reply.ok) this.#tell(reply.body);
    else if (reply.status === 404) this.dispatchEvent(new Event("gone"));
    else this.#setCutOff(!this.#isStreaming);
  }

  #tend() {
    const now = performance.now();
    const isOlderThan = (/** @type {number} */ ms) => !this.#isAsking && now - this.#newsAt > ms;
    if (this.#mustAskAgain && isOlderThan(0)) this.ask();
    if (document.hidden) {
      // A browser has six connections to a host, for all its tabs.
      this.#letGo();
      this.#streamHeardAt = Number.NEGATIVE_INFINITY;
      if (this.watchesWhileHidden && isOlderThan(HIDDEN_POLL_MS)) this.ask();
      return;
    }
    const isRefused = this.#stream?.readyState === EventSource.CLOSED;
    if (now - this.#streamHeardAt > (isRefused ? REOPEN_MS : SILENCE_MS)) this.reopen();
    if (!this.#isStreaming && isOlderThan(POLL_MS)) this.ask();
  }

  /** A stream knows only who its reader was when it opened. */
  reopen() {
    this.#letGo();
    this.#streamHeardAt = performance.now();
    this.#stream = new EventSource(`/api/v1/${this.route}events/${this.query}`);
    this.#stream.onmessage = ({ data }) => {
      this.#isStreaming = true;
      this.#streamHeardAt = this.#newsAt = performance.now();
      this.#tell(JSON.parse(data));
    };
    this.#stream.onerror = () => {
      this.#isStreaming = false;
    };
  }

  #letGo() {
    this.#stream?.close();
    [this.#stream, this.#isStreaming] = [null, false];
  }

  /** @param {Race} race */
  #tell(race) {
    this.#setCutOff(false);
    this.dispatchEvent(new CustomEvent("race", { detail: race }));
  }

  /** @param {boolean} isCutOff */
  #setCutOff(isCutOff) {
    this.isCutOff = isCutOff;
    this.dispatchEvent(new Event("reach"));
  }
}
