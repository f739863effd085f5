// Keeps an open day's board fresh. An unchanged board costs a 304, and a hidden tab nothing.
import { find, onReturn } from "../site/dom.js";

const REFRESH_MS = 10000;
const live = find("#live");
const url = new URL(location.href);
url.searchParams.set("live", "1");
let etag = "";

async function refresh() {
  if (document.hidden) return;
  const headers = etag ? { "If-None-Match": etag } : undefined;
  const response = await fetch(url, { headers, cache: "no-store" }).catch(() => null);
  if (response?.status !== 200) return;
  etag = response.headers.get("ETag") ?? "";
  const focused = live.querySelector("a:focus")?.getAttribute("href");
  // Our own template's output, in which every name is already escaped.
  live.innerHTML = await response.text();
  const links = [...live.querySelectorAll("a")];
  links.find((link) => link.getAttribute("href") === focused)?.focus({ preventScroll: true });
}

setInterval(refresh, REFRESH_MS);
onReturn(refresh);
