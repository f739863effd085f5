// Shows each <time>, and takes the times in a tournament's form, in the reader's own zone.
import { fill, findAll } from "../site/dom.js";
import { LOCALE } from "../site/i18n.js";

const FORMAT = new Intl.DateTimeFormat(LOCALE, {
  weekday: "short",
  day: "numeric",
  month: "short",
  hour: "2-digit",
  minute: "2-digit",
  timeZoneName: "short",
});
const ZONE = FORMAT.resolvedOptions().timeZone;

function showTimes() {
  for (const time of findAll("time[datetime]")) {
    const text = FORMAT.format(new Date(time.getAttribute("datetime") ?? ""));
    if (time.textContent !== text) time.textContent = text;
  }
}

/** @param {HTMLFormElement} form */
function useOwnZone(form) {
  form.zone.value = ZONE;
  // These are there only until the form has been sent, and so holds the reader's own times.
  if (!form.dataset.start) return;
  const start = new Date(form.dataset.start);
  const localMs = start.getTime() - start.getTimezoneOffset() * 60_000;
  // The length is added to the local time, so that a week ends at the hour at which it began.
  const times = { starts_at: localMs, ends_at: localMs + 1000 * Number(form.dataset.seconds) };
  for (const [name, ms] of Object.entries(times)) {
    form[name].value = new Date(ms).toISOString().slice(0, 16);
  }
}

showTimes();
fill({ zone: ZONE });
for (const live of findAll("#live")) {
  new MutationObserver(showTimes).observe(live, { childList: true });
}
for (const form of findAll("form.plan")) useOwnZone(/** @type {HTMLFormElement} */ (form));
