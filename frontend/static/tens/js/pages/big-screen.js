// A tournament for a room to watch: its standings, and its final as a bar for each racer.
import "./live-board.js";
import { Feed } from "../race/feed.js";
import { drawProgress, drawRows } from "../race/rows.js";
import { fill, find } from "../site/dom.js";
import { counted, ordinal, scoreTime } from "../site/format.js";

/** @import { Race, Racer } from "../race/feed.js" */

/** @type {Feed | null} */
let feed = null;
let followed = "";
/** @type {Race | null} */
let race = null;
let startsAt = 0;

function follow() {
  const id = document.querySelector("[data-final]")?.getAttribute("data-final") ?? "";
  if (id === followed) return;
  feed?.close();
  [followed, race] = [id, null];
  // It only watches, or it would take the cards of a finalist whose browser drives the screen.
  feed = id ? new Feed(id, { onlyWatches: true }) : null;
  feed?.addEventListener("race", (event) => {
    race = /** @type {Race} */ (/** @type {CustomEvent} */ (event).detail);
    startsAt = performance.now() + (race.starts_in_ms ?? 0);
  });
}

function draw() {
  follow();
  find("#final").hidden = !race;
  if (!race) return;
  const countdown = String(Math.max(1, Math.ceil((startsAt - performance.now()) / 1000)));
  const calls = {
    waiting: "Waiting for the start",
    counting: countdown,
    running: "Go!",
    finished: "The organiser has yet to confirm the results.",
  };
  fill({ call: feed?.isCutOff ? "Reconnecting…" : calls[race.status] });
  drawRows("lanes", race.racers, (row, racer) => {
    drawProgress(row, racer);
    fill({ name: racer.player, score: scoreOf(racer) }, row);
  });
}

/** @param {Racer} racer */
function scoreOf({ state, away, cleared, score_ms, place }) {
  if (state === "ready") return away ? "Away" : "Ready";
  if (state === "absent") return "Did not start";
  if (state === "playing") return String(cleared);
  const score = state === "won" ? scoreTime(score_ms ?? 0) : counted(cleared, "card");
  return place ? `${ordinal(place)} · ${score}` : score;
}

setInterval(draw, 100);
