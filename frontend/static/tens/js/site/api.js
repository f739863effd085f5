import { cookie } from "./dom.js";

const TIMEOUT_MS = 8000;

/**
 * @typedef {object} Reply
 * @property {boolean} ok
 * @property {number} status 0 when nothing came back.
 * @property {boolean} passing Whether the same request may well succeed later.
 * @property {number} waitMs What Retry-After asked for.
 * @property {any} body
 */

/**
 * GET, or POST when there is a body. It never throws.
 * @param {string} route @param {object} [body]
 * @returns {Promise<Reply>}
 */
export async function api(route, body) {
  try {
    // The cookie may have expired under an open tab; any look at a daily sets it again.
    if (body && !cookie("csrftoken")) await api("me/daily/tens/");
    const response = await fetch(`/api/v1/${route}`, {
      method: body ? "POST" : "GET",
      headers: { "Content-Type": "application/json", "X-CSRFToken": cookie("csrftoken") },
      body: body && JSON.stringify(body),
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    const { ok, status } = response;
    const waitMs = 1000 * Number(response.headers.get("Retry-After")) || 0;
    const passing = status >= 500 || status === 429;
    return { ok, status, passing, waitMs, body: await response.json() };
  } catch {
    const detail = "The server cannot be reached.";
    return { ok: false, status: 0, passing: true, waitMs: 0, body: { detail } };
  }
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
