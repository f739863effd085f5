// Runs on every page.
import { uploadWaiting, waitingUploads } from "../play/uploads.js";
import { findAll, onReturn } from "../site/dom.js";
import { bindPreferences } from "../site/preferences.js";
import { share } from "../site/share.js";

const RETRY_UPLOADS_MS = 30000;

async function upload() {
  const before = waitingUploads().length;
  await uploadWaiting();
  const counted = waitingUploads().length < before;
  if (counted && document.querySelector("[data-shows-statistics]")) location.reload();
}

bindPreferences();
for (const button of findAll("[data-share]")) {
  button.addEventListener("click", () => share(button.dataset.share ?? ""));
}
upload();
onReturn(upload);
setInterval(upload, RETRY_UPLOADS_MS);

// Browsers withhold service workers over plain HTTP; the site then works online only.
addEventListener("load", () => navigator.serviceWorker?.register("/sw.js").catch(() => {}));
