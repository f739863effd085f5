// What day it is on the server, and what a daily's page says about a day.
import { fill } from "../site/dom.js";
import { clockTime, dayName } from "../site/format.js";
import { gettext, isolated, LOCALE, ngettext } from "../site/i18n.js";
import { device } from "../site/storage.js";

/**
 * @typedef {object} Challenge As the API returns it.
 * @property {string} date
 * @property {string} title
 * @property {string} void_reason
 * @property {string} difficulty_name
 * @property {string} closes_at
 * @property {string} deadline
 */

const MINUTE_MS = 60_000;
const WARN_WITHIN_MS = 15 * MINUTE_MS;

/** How far the server's clock is ahead of this device's. */
let offsetMs = 0;

export const serverNow = () => Date.now() + offsetMs;

/** @param {string} time By the server's clock. */
export const msUntil = (time) => Date.parse(time) - serverNow();

/** @param {string} time */
const minutesUntil = (time) => Math.max(1, Math.ceil(msUntil(time) / MINUTE_MS));

/** In the page's language, but by the device's region, which may have a 12-hour clock.
 * @param {string} time */
function localTime(time) {
  const regional = navigator.languages.find((tag) => tag.startsWith(LOCALE.slice(0, 2)));
  return new Date(time).toLocaleTimeString(regional ?? LOCALE, {
    timeStyle: "short",
    numberingSystem: "latn",
  });
}

// Translators: void: the staff have struck this day's deal out.
const IS_VOID = gettext("This day is void, so it gives no points and breaks no streak.");

/** @param {Challenge} challenge */
const voidNotice = ({ void_reason }) => void_reason && `${IS_VOID} ${isolated(void_reason)}`;

/** @param {{challenge: Challenge, closes_in_ms: number, unranked: boolean}} daily */
export function showToday({ challenge, closes_in_ms, unranked }) {
  offsetMs = Date.parse(challenge.closes_at) - closes_in_ms - Date.now();
  const seen = unranked ? gettext("You have seen this deal as staff, so you play unranked.") : "";
  fill({
    day: dayName(challenge.date),
    difficulty: challenge.difficulty_name,
    title: challenge.title,
    closing: gettext("Today’s deal closes at {time}, your time.", {
      time: localTime(challenge.closes_at),
    }),
    "day-notice": voidNotice(challenge) || seen,
  });
}

/** The day of the game on the table, which after midnight is not today. @param {Challenge} day */
export function showGamesDay(day) {
  fill({ "game-title": day.title, "game-notice": voidNotice(day) });
  device.set("day", { date: day.date, deadline_at: Date.now() + msUntil(day.deadline) });
}

/** Whether a game of that day can still be finished, as far as is known offline.
 * @param {string | undefined} date */
export function isStillOpen(date) {
  const day = device.get("day");
  return Boolean(day) && day.date === date && Date.now() < day.deadline_at;
}

/** @param {Challenge} today */
export function showCountdown({ closes_at, deadline }) {
  const isLate = msUntil(closes_at) < WARN_WITHIN_MS;
  fill({
    countdown: clockTime(msUntil(closes_at) + 999),
    "late-start": isLate
      ? ngettext(
          "This deal closes soon. You have {count} minute to finish.",
          "This deal closes soon. You have {count} minutes to finish.",
          minutesUntil(deadline),
        )
      : "",
  });
}

/** What the table says under the cards when it has nothing else to say. @param {Challenge} day */
export function noteDuringPlay({ deadline, void_reason, title }) {
  if (msUntil(deadline) <= WARN_WITHIN_MS) {
    return ngettext(
      "This deal is closing. You have {count} minute to finish.",
      "This deal is closing. You have {count} minutes to finish.",
      minutesUntil(deadline),
    );
  }
  return void_reason ? IS_VOID : title;
}
