// Shows each <time>, and takes the times in a tournament's form, in the reader's own zone.
import { fill, findAll } from "../site/dom.js";

const FORMAT = new Intl.DateTimeFormat("en-GB", {
  weekday: "short",
  day: "numeric",
  month: "short",
  hour: "2-digit",
  minute: "2-digit",
  timeZoneName: "short",
});

function showTimes() {
  for (const time of findAll("time[datetime]")) {
    const text = FORMAT.format(new Date(time.getAttribute("datetime") ?? ""));
    if (time.textContent !== text) time.textContent = text;
  }
}

/** @param {HTMLFormElement} form */
function useOwnZone(form) {
  const zone = FORMAT.resolvedOptions().timeZone;
  form.zone.value = zone;
  fill({ zone });
  // These are there only until the form has been sent, and so holds the reader's own times.
  for (const [name, iso] of Object.entries(form.dataset)) {
    const time = new Date(iso ?? "");
    const local = new Date(time.getTime() - time.getTimezoneOffset() * 60_000);
    form[name].value = local.toISOString().slice(0, 16);
  }
}

showTimes();
for (const live of findAll("#live")) {
  new MutationObserver(showTimes).observe(live, { childList: true });
}
for (const form of findAll("form.plan")) useOwnZone(/** @type {HTMLFormElement} */ (form));
