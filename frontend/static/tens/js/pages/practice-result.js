// What a practice game's result says of records.
import { fill, find, reveal } from "../site/dom.js";
import { scoreTime } from "../site/format.js";
import { gettext, ngettext, number } from "../site/i18n.js";

/** @import { Standing, Win } from "../play/records.js" */

const WHY_NO_RECORD = {
  "": "",
  "seen-before": gettext("A restarted or shared deal sets no record."),
  // Translators: the guard is the setting that warns of an early park.
  guarded: gettext("The guard warned you, so this game sets no record."),
};

/** @param {Standing["record"]} record @param {string} grade @param {number} marginMs */
function recordNote(record, grade, marginMs) {
  const by = { seconds: number(Math.max(0.01, marginMs / 1000), 2) };
  if (record === "first") return gettext("Your first win, and the time to beat.");
  // Translators: so many seconds faster than the best before.
  if (record === "best") return gettext("A personal best, by {seconds} s.", by);
  /** @type {Record<string, string>} */
  const ofGrade = {
    easy: gettext("Your best on an easy deal, by {seconds} s.", by),
    medium: gettext("Your best on a medium deal, by {seconds} s.", by),
    hard: gettext("Your best on a hard deal, by {seconds} s.", by),
  };
  return (record && ofGrade[grade]) ?? "";
}

/** @param {"" | "seen-before" | "guarded"} why Why a win does not count. Empty for a loss. */
export function showNoStanding(why) {
  fill({ record: "", "against-recent": WHY_NO_RECORD[why] });
  reveal({ recent: false });
}

/** @param {Win} win @param {Standing} standing */
export function showStanding(win, { record, marginMs, recentMs }) {
  fill({
    record: recordNote(record, win.grade, marginMs),
    "against-recent": againstRecent(win.score_ms, recentMs),
  });
  const times = [...recentMs, win.score_ms];
  const bars = times.map((ms) => {
    const bar = document.createElement("span");
    bar.style.height = `${(100 * ms) / Math.max(...times)}%`;
    return bar;
  });
  find('[data-if="recent"]').replaceChildren(...bars);
  reveal({ recent: recentMs.length > 1 });
}

/** @param {number} scoreMs @param {number[]} recentMs */
function againstRecent(scoreMs, recentMs) {
  const count = recentMs.length;
  const beaten = recentMs.filter((ms) => ms > scoreMs).length;
  if (!count) return "";
  const time = scoreTime(Math.min(...recentMs));
  if (count === 1) return gettext("Your last win took {time}.", { time });
  if (!beaten) {
    return ngettext(
      "Slower than your last {count} win. Their best was {time}.",
      "Slower than your last {count} wins. Their best was {time}.",
      count,
      { time },
    );
  }
  if (beaten === count) {
    return ngettext(
      "Faster than each of your last {count} win.",
      "Faster than each of your last {count} wins.",
      count,
    );
  }
  return ngettext(
    "Faster than {beaten} of your last {count} win.",
    "Faster than {beaten} of your last {count} wins.",
    count,
    { beaten },
  );
}
