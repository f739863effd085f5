// Keeps the live part of a page fresh: on each return to the page, and every few seconds while the
// part holds [data-changing], or a [data-changes-at] that has passed. A hidden tab asks for nothing.
import { find, findAll, onReturn } from "../site/dom.js";

const REFRESH_MS = 10000;
const IN_USE = 'details[open], form[aria-busy="true"], :focus';
const live = find("#live");
const paused = find("#live-paused");
let etag = "";
let shown = "";
let asking = false;
/** The answer on its way may be older than a return to the page, or what it has just saved. */
let isBehind = false;

/** @param {string} html Our own template's output, in which every name is already escaped. */
function show(html) {
  if (html === shown) return;
  shown = html;
  const focused = live.querySelector("a:focus")?.getAttribute("href");
  const scrolled = findAll(".scrolls", live).map((box) => ({
    left: box.scrollLeft,
    hasFocus: box === document.activeElement,
  }));
  live.innerHTML = html;
  for (const [place, box] of findAll(".scrolls", live).entries()) {
    box.scrollLeft = scrolled[place]?.left ?? 0;
    if (scrolled[place]?.hasFocus) box.focus({ preventScroll: true });
  }
  const links = [...live.querySelectorAll("a")];
  links.find((link) => link.getAttribute("href") === focused)?.focus({ preventScroll: true });
}

/** @param {URL | string} address @param {HeadersInit} [headers] */
const get = (address, headers) =>
  fetch(address, {
    headers,
    cache: "no-store",
    redirect: "manual",
    signal: AbortSignal.timeout(REFRESH_MS),
  });

/**
 * Forms stay outside the live part, since their tokens differ in every reply. So it names their
 * fingerprint instead, and older ones are replaced from the whole page. Resolves to whether that worked.
 */
async function renewOutdatedParts() {
  const latest = live
    .querySelector("[data-latest-fingerprint]")
    ?.getAttribute("data-latest-fingerprint");
  const outdated = () =>
    [...document.querySelectorAll("[data-fingerprint]")].filter(
      (part) => part.getAttribute("data-fingerprint") !== latest && !part.querySelector(IN_USE),
    );
  if (outdated().length === 0) return true;
  const response = await get(location.href, { "X-Requested-With": "fetch" });
  if (!response.ok) return false;
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  for (const part of outdated()) part.replaceWith(page.getElementById(part.id) ?? "");
  return true;
}

/** Resolves to whether the part is now up to date. @param {boolean} isPoll */
async function ask(isPoll) {
  const url = new URL(live.dataset.url ?? "", location.href);
  // In a crowd a poll may get a table that is a second old, which will not do after one's own game.
  if (!isPoll) url.searchParams.set("now", "1");
  url.searchParams.set("live", "1");
  const response = await get(url, etag ? { "If-None-Match": etag } : undefined);
  // The viewer has logged out or left the league, or the rows are gone: the page will say which.
  if (response.type === "opaqueredirect" || response.status === 404) {
    location.reload();
    return true;
  }
  if (response.status === 200) {
    show(await response.text());
    etag = response.headers.get("ETag") ?? "";
  }
  return (response.status === 200 || response.status === 304) && renewOutdatedParts();
}

async function refresh(isPoll = false) {
  isBehind ||= !isPoll;
  if (document.hidden || asking) return;
  [asking, isBehind] = [true, false];
  paused.hidden = await ask(isPoll).catch(() => false);
  asking = false;
  if (isBehind) refresh();
}

function isChanging() {
  const at = live.querySelector("[data-changes-at]")?.getAttribute("data-changes-at");
  return live.querySelector("[data-changing]") || Date.parse(at ?? "") <= Date.now();
}

/** Whether this page came from the browser's history or the service worker, and not the server. */
function isOldCopy() {
  const [load] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  return load?.type === "back_forward" || "offlineCopy" in live.dataset;
}

setInterval(() => {
  if (isChanging() || !paused.hidden) refresh(true);
}, REFRESH_MS);
onReturn(() => refresh());
addEventListener("saved", () => refresh());
if (isOldCopy()) refresh();
