// The service worker shows this page in place of one that it could not fetch. That one is asked
// for again as soon as the server answers.
import { find, onReturn } from "../site/dom.js";

const LOOK_AGAIN_MS = 5000;

async function reloadIfBack() {
  if (document.hidden) return;
  const response = await fetch("/healthz", { cache: "no-store" }).catch(() => null);
  if (response?.ok) location.reload();
}

// At its own address it stands in for nothing, and would reload for ever.
if (location.pathname !== find("[data-own-path]").dataset.ownPath) {
  setInterval(reloadIfBack, LOOK_AGAIN_MS);
  onReturn(reloadIfBack);
}
