// What a practice game's result says of records. The sentences are in play/practice.html.
import { fill, find, reveal } from "../site/dom.js";
import { scoreTime } from "../site/format.js";

/** @import { Standing, Win } from "../play/records.js" */

/** @param {string} name @param {Record<string, string | number>} [values] */
const sentence = (name, values = {}) =>
  (find("#records").getAttribute(`data-${name}`) ?? "").replace(/{(\w+)}/g, (_, key) =>
    String(values[key]),
  );

/** @param {"" | "seen-before" | "guarded"} why Why a win does not count. Empty for a loss. */
export function showNoStanding(why) {
  fill({ record: "", "against-recent": why && sentence(why) });
  reveal({ recent: false });
}

/** @param {Win} win @param {Standing} standing */
export function showStanding(win, { record, marginMs, recentMs }) {
  const margin = Math.max(0.01, marginMs / 1000).toFixed(2);
  const name = record === "best-of-grade" ? `best-${win.grade}` : record;
  fill({
    record: name ? sentence(name, { margin }) : "",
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
  if (count < 2) return count ? sentence("last-win", { time: scoreTime(recentMs[0]) }) : "";
  if (!beaten) return sentence("beat-none", { count, time: scoreTime(Math.min(...recentMs)) });
  return sentence(beaten === count ? "beat-all" : "beat-some", { beaten, count });
}
