import { LOCALE, pgettext } from "./i18n.js";

/**
 * 1:05, or 2:01:05.
 * @param {number} ms
 */
export function clockTime(ms) {
  const seconds = Math.max(0, Math.floor(ms / 1000));
  const two = (/** @type {number} */ count) => String(count % 60).padStart(2, "0");
  const minutes = Math.floor(seconds / 60);
  const lead = minutes < 60 ? minutes : `${Math.floor(minutes / 60)}:${two(minutes)}`;
  return `${lead}:${two(seconds)}`;
}

/**
 * 1:05.32, as the leaderboard shows it.
 * @param {number} ms
 */
export const scoreTime = (ms) =>
  `${clockTime(ms)}.${String(Math.floor((ms % 1000) / 10)).padStart(2, "0")}`;

/** A place in a ranking. The twin of core/formats.py. @param {number} number */
export function ordinal(number) {
  if (number === 1) return pgettext("place", "1st");
  const lastDigit = number % 100 > 10 && number % 100 < 14 ? 0 : number % 10;
  if (lastDigit === 1) return pgettext("place", "{number}st", { number });
  if (lastDigit === 2) return pgettext("place", "{number}nd", { number });
  if (lastDigit === 3) return pgettext("place", "{number}rd", { number });
  return pgettext("place", "{number}th", { number });
}

/** "A, B and C". @param {string[]} items */
export const listed = (items) => new Intl.ListFormat(LOCALE).format(items);

/**
 * "Friday 1 January". The date is the site's, so the device's zone must not shift it.
 * @param {string} date
 */
export function dayName(date) {
  const name = new Date(date).toLocaleDateString(LOCALE, {
    weekday: "long",
    day: "numeric",
    month: "long",
    timeZone: "UTC",
  });
  // Browsers disagree on a comma in English, and the server writes none.
  return LOCALE.startsWith("en") ? name.replace(",", "") : name;
}
