// A tournament on a big screen: its way in, its standings, and its final as a race.
import { Feed } from "../race/feed.js";
import { barOf, teamRow } from "../screen/room-scene.js";
import { drawClock, drawScene } from "../screen/show.js";
import { fill, find, onReturn, pageData, reveal } from "../site/dom.js";
import { clockTime } from "../site/format.js";
import { gettext, pgettext } from "../site/i18n.js";

/** @import { Race, Racer } from "../race/feed.js" */
/** @import { Team } from "../room/news.js" */
/** @import { Row, Scene } from "../screen/show.js" */

const LOOK_EVERY_MS = 2000;
const TIMEOUT_MS = 8000;
const COUNTDOWN_MS = 10_000;

/** As frontend/tournament_scene.py makes it.
 * @type {Omit<Scene, "teams"> & {teams: Team[], final: string | null,
 *   clock: {label: string, at: string, isStart: boolean} | null}} */
let told = pageData("scene");
// A projector's clock may be wrong.
const aheadMs = Date.parse(find("#server-time").dataset.now ?? "") - Date.now();
let etag = "";
let isAsking = false;
/** @type {{id: string, feed: Feed, race?: Race, startsAt: number} | null} */
let final = null;

async function look() {
  if (document.hidden || isAsking) return;
  isAsking = true;
  const isHeard = await ask().catch(() => false);
  isAsking = false;
  reveal({ "cut-off": !isHeard });
}

async function ask() {
  const response = await fetch("?live=1", {
    headers: etag ? { "If-None-Match": etag } : undefined,
    cache: "no-store",
    redirect: "manual",
    signal: AbortSignal.timeout(TIMEOUT_MS),
  });
  // The viewer has logged out, or the tournament is gone: the page will say which.
  if (response.type === "opaqueredirect" || response.status === 404) location.reload();
  if (response.status !== 200) return response.status === 304;
  const part = new DOMParser().parseFromString(await response.text(), "text/html");
  told = JSON.parse(find("#scene", part).textContent ?? "");
  etag = response.headers.get("ETag") ?? "";
  followFinal();
  draw();
  return true;
}

function followFinal() {
  if (told.final === (final?.id ?? null)) return;
  final?.feed.close();
  final = null;
  if (!told.final) return;
  // It only watches, or it would take the cards of a finalist whose browser drives the screen.
  const feed = new Feed(told.final, { onlyWatches: true });
  final = { id: told.final, feed, startsAt: 0 };
  feed.addEventListener("race", (event) => {
    const race = /** @type {Race} */ (/** @type {CustomEvent} */ (event).detail);
    if (final) [final.race, final.startsAt] = [race, Date.now() + (race.starts_in_ms ?? 0)];
    draw();
  });
}

const leftMs = () => Date.parse(told.clock?.at ?? "") - Date.now() - aheadMs;
const isAboutToStart = () => Boolean(told.clock?.isStart) && leftMs() < COUNTDOWN_MS;

function draw() {
  const scene = { ...told, teams: told.teams.map(teamRow) };
  const race = final?.race;
  if (race?.status === "counting" || isAboutToStart()) drawScene({ ...scene, stage: "countdown" });
  else if (race) {
    const players = race.racers.toSorted(byProgress).map(finalistOf);
    drawScene({ ...scene, stage: "race", players, showsAll: true, tally: undefined });
  } else drawScene(scene);
}

function drawClocks() {
  drawClock(told.clock?.label ?? "", told.clock && clockTime(leftMs()));
  const untilMs = final ? final.startsAt - Date.now() : leftMs();
  fill({ countdown: Math.max(1, Math.ceil(untilMs / 1000)) || "" });
  if (isAboutToStart()) draw();
}

/** @param {Racer} a @param {Racer} b */
const byProgress = (a, b) =>
  barOf(b).progress - barOf(a).progress ||
  (a.rank ?? Number.MAX_VALUE) - (b.rank ?? Number.MAX_VALUE);

/** @param {Racer} racer @returns {Row} */
function finalistOf(racer) {
  const { seat, player, state, away, place } = racer;
  const row = { key: seat, name: player, place, ...barOf(racer) };
  if (state === "absent") return { ...row, figure: gettext("Did not start") };
  if (state !== "ready") return row;
  return { ...row, figure: away ? pgettext("a racer", "Away") : pgettext("a racer", "Ready") };
}

followFinal();
draw();
drawClocks();
onReturn(look);
setInterval(look, LOOK_EVERY_MS);
setInterval(drawClocks, 100);
