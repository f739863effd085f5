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

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @param {number} rank */
export function ordinal(rank) {
  /** @type {Record<string, string>} */
  const endings = { one: "st", two: "nd", few: "rd" };
  const form = new Intl.PluralRules("en", { type: "ordinal" }).select(rank);
  return rank.toLocaleString("en") + (endings[form] ?? "th");
}

/**
 * "Friday 1 January". The date is the site's, so the device's zone must not shift it.
 * @param {string} date
 */
export const dayName = (date) =>
  new Date(date)
    .toLocaleDateString("en-GB", {
      weekday: "long",
      day: "numeric",
      month: "long",
      timeZone: "UTC",
    })
    .replace(",", "");
