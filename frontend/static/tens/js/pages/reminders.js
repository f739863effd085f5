// Asking this browser's push service for an address, and telling the server what to send there.
import { api, remove } from "../site/api.js";
import { fill, find, onClick, reveal } from "../site/dom.js";

/** @import { Reply } from "../site/api.js" */

const ROUTE = "me/reminders/";
const SUBSCRIBE_MS = 15_000;
const CANNOT = "This browser cannot show reminders from this site.";
const hour = /** @type {HTMLSelectElement} */ (find("#hour"));
const daily = /** @type {HTMLInputElement} */ (find("#daily"));
const challenges = /** @type {HTMLInputElement} */ (find("#challenges"));
let publicKey = "";
let isBusy = false;

const pushManager = async () => (await navigator.serviceWorker.ready).pushManager;
const subscriptionHere = async () =>
  (await navigator.serviceWorker.getRegistration())?.pushManager.getSubscription();

/** @param {string} why */
function offerCalendar(why) {
  fill({ state: why });
  reveal({ calendar: true });
}

/** @param {Reply} reply */
async function show({ ok, body }) {
  if (!ok) return offerCalendar(body.detail);
  publicKey = body.public_key;
  const here = await subscriptionHere();
  const isOn = body.endpoints.length > 0;
  const isOnHere = body.endpoints.includes(here?.endpoint);
  if (isOn) [daily.checked, challenges.checked] = [body.hour !== null, body.about_challenges];
  if (body.hour !== null) hour.value = String(body.hour);
  reveal({ push: true, on: isOn || Boolean(here), calendar: false });
  let state = isOn ? "Reminders are on, in another browser." : "Reminders are off.";
  if (isOnHere) state = "Reminders are on.";
  else if (here) state = "This browser may still get the reminders of an earlier log-in.";
  fill({ save: isOnHere ? "Save" : "Turn on", state });
}

async function subscription() {
  const manager = await pushManager();
  const wish = { userVisibleOnly: true, applicationServerKey: publicKey };
  // One that was made with another site's key, before a fresh install, stands in the way.
  return manager.subscribe(wish).catch(async () => {
    await (await manager.getSubscription())?.unsubscribe();
    return manager.subscribe(wish);
  });
}

async function save() {
  if (!daily.checked && !challenges.checked) return switchOff();
  if ((await Notification.requestPermission()) !== "granted") {
    return offerCalendar("Notifications are not allowed for this site in the browser’s settings.");
  }
  fill({ state: "Asking the browser’s push service…" });
  /** @type {Promise<null>} */
  const tooSlow = new Promise((resolve) => setTimeout(resolve, SUBSCRIBE_MS, null));
  const found = await Promise.race([subscription().catch(() => null), tooSlow]);
  if (!found) return offerCalendar("This browser’s push service cannot be reached.");
  const { endpoint, keys } = found.toJSON();
  const wishes = {
    hour: daily.checked ? Number(hour.value) : null,
    zone: Intl.DateTimeFormat().resolvedOptions().timeZone,
    about_challenges: challenges.checked,
  };
  await show(await api(ROUTE, { ...wishes, endpoint, keys }));
}

async function switchOff() {
  // In the browser too, since its subscription may belong to an account that has logged out.
  await (await subscriptionHere())?.unsubscribe();
  await show(await remove(ROUTE));
}

/** @param {() => Promise<void>} action */
const oneAtATime = (action) => async () => {
  if (isBusy) return;
  isBusy = true;
  await action().finally(() => {
    isBusy = false;
  });
};

onClick({ save: oneAtATime(save), off: oneAtATime(switchOff) });
find("#wishes").addEventListener("change", () => {
  if (publicKey && !find('[data-if="on"]').hidden) fill({ state: "Not saved yet." });
});
if (navigator.serviceWorker && "PushManager" in window && "Notification" in window) {
  api(ROUTE).then(show);
} else if (/iPhone|iPad/.test(navigator.userAgent) && isSecureContext) {
  offerCalendar("On this device, reminders work once Tens is added to the Home Screen.");
} else offerCalendar(CANNOT);
