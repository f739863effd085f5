// Runs on every page.
import { sendFinishedGames } from "../play/server-game.js";
import { uploadWaiting } from "../play/uploads.js";
import { api } from "../site/api.js";
import { find, findAll, onReturn, reveal } from "../site/dom.js";
import { bindPreferences } from "../site/preferences.js";
import { sendFormsOnce } from "../site/send-once.js";
import { share } from "../site/share.js";
import { hasAccount, ownerHasLeft } from "../site/storage.js";
import { ignoreStrayTaps } from "../site/stray-taps.js";

const RETRY_UPLOADS_MS = 30000;

sendFormsOnce();
bindPreferences();
ignoreStrayTaps();
reveal({ "logged-in": hasAccount, "logged-out": !hasAccount });
addEventListener("click", ({ target }) => {
  const text = /** @type {Element} */ (target)
    .closest?.("[data-share]")
    ?.getAttribute("data-share");
  if (text) share(text);
});
for (const button of findAll("#languages button")) {
  button.addEventListener("click", async () => {
    // Looking sets the cookie that a change needs, even for a stranger to a members' site.
    await api("me/language/");
    const { ok, body } = await api("me/language/", { language: button.lang });
    // A reload would send again the form that led to this page.
    if (ok) location.replace(location.pathname + location.search);
    else find("#languages p").textContent = body.detail;
  });
}
if (findAll("[data-shows-statistics]")[0]) addEventListener("saved", () => location.reload());
const shown = findAll("[data-saved-under]")[0]?.dataset.savedUnder;
sendFinishedGames((key) => key === shown || (shown === "race" && key.startsWith("race:")));
uploadWaiting();
// A tab, or a page in the back button's cache, can outlive a log-in or a log-out.
onReturn(() => (ownerHasLeft() ? location.reload() : uploadWaiting()));
setInterval(uploadWaiting, RETRY_UPLOADS_MS);

const { worker } = document.body.dataset;
// Browsers withhold service workers over plain HTTP; the site then works online only.
addEventListener("load", () => worker && navigator.serviceWorker?.register(worker).catch(() => {}));
