import { cookie } from "./dom.js";
import { gettext } from "./i18n.js";

const TIMEOUT_MS = 8000;

/**
 * @typedef {object} Reply
 * @property {boolean} ok
 * @property {number} status 0 when nothing came back.
 * @property {boolean} retryable Whether the same request may well succeed later.
 * @property {number} waitMs What Retry-After asked for.
 * @property {any} body
 */

/** @param {number} status @param {string} code @param {string} detail @returns {Reply} */
function failure(status, code, detail) {
  const retryable = code !== "cookies_blocked";
  return { ok: false, status, retryable, waitMs: 0, body: { code, detail } };
}

/** @param {string} route @param {object} [body] @returns {Promise<Reply>} */
async function request(route, body, options = {}) {
  let status = 0;
  try {
    const response = await fetch(`/api/v1/${route}`, {
      method: body ? "POST" : "GET",
      headers: { "Content-Type": "application/json", "X-CSRFToken": cookie("csrftoken") },
      body: body && JSON.stringify(body),
      signal: AbortSignal.timeout(TIMEOUT_MS),
      ...options,
    });
    status = response.status;
    const waitMs = 1000 * Number(response.headers.get("Retry-After")) || 0;
    const retryable = status >= 500 || status === 429;
    return { ok: response.ok, status, retryable, waitMs, body: await response.json() };
  } catch {
    // A proxy answers for a server that is down, and not in JSON.
    if (status >= 500) {
      return failure(status, "unavailable", gettext("The server is having trouble."));
    }
    return failure(0, "unreachable", gettext("The server cannot be reached."));
  }
}

/**
 * Runs a task while no other tab runs one of that name. Over plain HTTP, or with cookies blocked,
 * browsers withhold the lock, and it just runs.
 * @template T @param {string} name @param {() => Promise<T>} task @returns {Promise<T>}
 */
export async function oneTabAtATime(name, task) {
  /** @type {Promise<T> | undefined} */
  let running;
  const run = () => (running ??= task());
  await navigator.locks?.request(`tens:${name}`, run).catch(() => {});
  return run();
}

/** A POST that goes out even if the page is closing. @param {string} route */
export const sendOnLeaving = (route) => request(route, {}, { keepalive: true });

/** @param {string} route */
export const remove = (route) => request(route, undefined, { method: "DELETE" });

/** Has the server set or renew its cookies, which any look at a daily does. */
export const renewCookies = () => request("me/daily/tens/");

/**
 * GET, or POST when there is a body. It never throws.
 * @param {string} route @param {object} [body]
 * @returns {Promise<Reply>}
 */
export async function api(route, body) {
  if (cookie("csrftoken")) return request(route, body);
  // Two tabs that asked at once would be made two guests, and the first one's games be lost.
  return oneTabAtATime("cookies", async () => {
    if (body && !cookie("csrftoken")) {
      const reply = await renewCookies();
      if (reply.retryable) return reply;
      if (!cookie("csrftoken"))
        return failure(403, "cookies_blocked", gettext("This needs cookies."));
    }
    return request(route, body);
  });
}

/**
 * Resolves after the time, or as soon as the network is back.
 * @param {number} ms
 */
export function pause(ms) {
  return new Promise((resolve) => {
    setTimeout(resolve, ms);
    addEventListener("online", resolve, { signal: AbortSignal.timeout(ms) });
  });
}

/**
 * A piece of a page that the server renders later, or null if it cannot be had. It is our own
 * template's output, in which every name is already escaped.
 * @param {string} path
 */
export async function fragment(path) {
  try {
    const response = await fetch(path, { signal: AbortSignal.timeout(TIMEOUT_MS) });
    if (!response.ok) return null;
    return document.createRange().createContextualFragment(await response.text());
  } catch {
    return null;
  }
}
