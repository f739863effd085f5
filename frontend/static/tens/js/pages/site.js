// Runs on every page.
import { sendFinishedGames } from "../play/server-game.js";
import { uploadWaiting, waitingUploads } from "../play/uploads.js";
import { findAll, onReturn } from "../site/dom.js";
import { bindPreferences } from "../site/preferences.js";
import { sendFormsOnce } from "../site/send-once.js";
import { share } from "../site/share.js";
import { ownerHasLeft } from "../site/storage.js";
import { ignoreStrayTaps } from "../site/stray-taps.js";

const RETRY_UPLOADS_MS = 30000;

async function upload() {
  const before = waitingUploads().length;
  await uploadWaiting();
  const counted = waitingUploads().length < before;
  if (counted && document.querySelector("[data-shows-statistics]")) location.reload();
}

sendFormsOnce();
bindPreferences();
ignoreStrayTaps();
addEventListener("click", ({ target }) => {
  const text = /** @type {Element} */ (target)
    .closest?.("[data-share]")
    ?.getAttribute("data-share");
  if (text) share(text);
});
const shown = findAll("[data-saved-under]")[0]?.dataset.savedUnder;
sendFinishedGames((key) => key === shown || (shown === "race" && key.startsWith("race:")));
upload();
// A tab, or a page in the back button's cache, can outlive a log-in or a log-out.
onReturn(() => (ownerHasLeft() ? location.reload() : upload()));
setInterval(upload, RETRY_UPLOADS_MS);

// Browsers withhold service workers over plain HTTP; the site then works online only.
addEventListener("load", () => navigator.serviceWorker?.register("/sw.js").catch(() => {}));
