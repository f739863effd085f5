// Asking this browser's push service for an address, and telling the server what to send there.
import { api, remove } from "../site/api.js";
import { fill, find, onClick, reveal } from "../site/dom.js";
import { gettext } from "../site/i18n.js";

/** @import { Reply } from "../site/api.js" */

const ROUTE = "me/reminders/";
const SUBSCRIBE_MS = 15_000;
/** @type {Record<string, string>} */
const SENTENCES = {
  on: gettext("Reminders are on."),
  off: gettext("Reminders are off."),
  elsewhere: gettext("Reminders are on, in another browser."),
  failing: gettext("Reminders are on, but the last one did not reach this browser."),
  neither: gettext("Choose at least one kind of reminder."),
  changed: gettext("Not saved yet."),
  asking: gettext("Asking the browser’s push service…"),
  "not-saved": gettext("That was not saved."),
  "still-on": gettext("Reminders are still on."),
  unknown: gettext("Your reminders could not be looked up."),
  forbidden: gettext("Notifications are not allowed for this site in the browser’s settings."),
  unreachable: gettext("This browser’s push service cannot be reached."),
  "home-screen": gettext("On this device, reminders work once Tens is added to the Home Screen."),
  cannot: gettext("This browser cannot show reminders from this site."),
};
const hour = /** @type {HTMLSelectElement} */ (find("#hour"));
const daily = /** @type {HTMLInputElement} */ (find("#daily"));
const challenges = /** @type {HTMLInputElement} */ (find("#challenges"));
let publicKey = "";
let isOnHere = false;
let isBusy = false;

const pushManager = async () => (await navigator.serviceWorker.ready).pushManager;
const subscriptionHere = async () =>
  (await navigator.serviceWorker.getRegistration())?.pushManager.getSubscription();

/**
 * @param {string} name A key of SENTENCES.
 * @param {string} cause What the server said.
 */
function say(name, cause = "") {
  fill({ state: `${SENTENCES[name]} ${cause}`.trim() });
}

/** @param {string} why @param {string} [cause] */
function offerCalendar(why, cause) {
  say(why, cause);
  reveal({ calendar: true });
}

/** @param {Reply} reply @param {string} failure The sentence for a reply that is an error. */
async function show({ ok, body }, failure) {
  if (!ok) return offerCalendar(failure, body.detail);
  publicKey = body.public_key;
  const here = (await subscriptionHere())?.endpoint;
  const isOn = body.endpoints.length > 0;
  isOnHere = body.endpoints.includes(here);
  if (isOn) [daily.checked, challenges.checked] = [body.hour !== null, body.about_challenges];
  if (body.hour !== null) hour.value = String(body.hour);
  reveal({ push: true, on: isOn, here: isOnHere, "not-here": !isOnHere, calendar: false });
  if (body.failing.includes(here)) offerCalendar("failing");
  else if (isOnHere) say("on");
  else say(isOn ? "elsewhere" : "off");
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
  if (!daily.checked && !challenges.checked) return isOnHere ? switchOff() : say("neither");
  if ((await Notification.requestPermission()) !== "granted") return offerCalendar("forbidden");
  say("asking");
  /** @type {Promise<null>} */
  const tooSlow = new Promise((resolve) => setTimeout(resolve, SUBSCRIBE_MS, null));
  const found = await Promise.race([subscription().catch(() => null), tooSlow]);
  if (!found) return offerCalendar("unreachable");
  const { endpoint, keys } = found.toJSON();
  const wishes = {
    hour: daily.checked ? Number(hour.value) : null,
    zone: Intl.DateTimeFormat().resolvedOptions().timeZone,
    about_challenges: challenges.checked,
  };
  await show(await api(ROUTE, { ...wishes, endpoint, keys }), "not-saved");
}

async function switchOff() {
  const reply = await remove(ROUTE);
  if (!reply.ok) return say("still-on", reply.body.detail);
  await (await subscriptionHere())?.unsubscribe();
  await show(reply, "still-on");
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
  if (publicKey && !find('[data-if="on"]').hidden) say("changed");
});
if (navigator.serviceWorker && "PushManager" in window && "Notification" in window) {
  api(ROUTE).then((reply) => show(reply, "unknown"));
} else if (/iPhone|iPad/.test(navigator.userAgent) && isSecureContext) {
  offerCalendar("home-screen");
} else offerCalendar("cannot");
