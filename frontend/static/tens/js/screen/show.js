// Draws templates/screen/base.html. It shows no card, and never who is last.
import { keepAwake } from "../room/awake.js";
import { fill, find, onClick, reveal } from "../site/dom.js";
import { drawList } from "../site/rows.js";

/**
 * @typedef {object} Row A player or a team.
 * @property {string | number} key
 * @property {string} name
 * @property {number | null} [team] Its number, which gives its colour.
 * @property {number | null} [place]
 * @property {string | number} [figure]
 * @property {number} [progress] From 0 to 1.
 * @property {boolean} [isDone]
 */

/**
 * @typedef {object} Scene
 * @property {"lobby" | "countdown" | "race" | "table" | "podium"} stage
 * @property {string} title
 * @property {string} [call] A line beside the title.
 * @property {[string, number]} [tally] A count, after its label.
 * @property {boolean} takesNewcomers
 * @property {Row[]} players In the lobby everyone, and later those with a place, best first.
 * @property {boolean} [showsAll] For finalists, who have all done well.
 * @property {Row[]} [finishers] The latest first.
 * @property {Row[]} teams
 */

export const MOST_BARS = 10;
const MOST_FINISHERS = 8;
const MOST_ON_THE_PODIUM = 5;
// With fewer left out, the hall could tell who is last.
const LEFT_OUT = 2;
// Red, blue, green and yellow come first, as they do when teams are named after colours.
const HUES = [25, 240, 150, 95, 310, 200, 55, 345, 115, 275, 175, 0];

const screen = find(".screen");

/** @param {Scene} scene */
export function drawScene(scene) {
  const { stage, players, teams, finishers = [] } = scene;
  const hasBars = stage === "race" || stage === "table";
  const hasTeams = teams.length > 0 && stage !== "race" && stage !== "countdown";
  screen.dataset.stage = stage;
  screen.dataset.teams = hasTeams ? (teams.length > 6 ? "many" : "few") : "none";
  reveal({
    lobby: stage === "lobby",
    countdown: stage === "countdown",
    bars: hasBars,
    podium: stage === "podium",
    finishers: Boolean(scene.finishers),
    teams: hasTeams,
    "way-in": scene.takesNewcomers && stage !== "countdown",
    tally: Boolean(scene.tally),
  });
  const [label, count] = scene.tally ?? ["", 0];
  fill({ title: scene.title, call: scene.call ?? "", "tally-label": label, tally: count });

  const leaders = scene.showsAll ? players : players.slice(0, shownOf(players.length));
  const best = leaders.filter(({ place }) => place && place <= 3).slice(0, MOST_ON_THE_PODIUM);
  draw("names", stage === "lobby" ? players : []);
  if (stage === "lobby") fitNames();
  drawBars(hasBars ? leaders : []);
  draw("podium", stage === "podium" ? best : []);
  draw("finishers", finishers.slice(0, MOST_FINISHERS));
  draw("teams", teams);
}

/** @param {number} count */
const shownOf = (count) => Math.min(MOST_BARS, Math.max(1, count - LEFT_OUT));

/** Whether to tell the hall of a finish, with so many behind it. @param {number} behind */
export const isNotNearLast = (behind) => behind >= LEFT_OUT;

/** @param {string} label @param {string | null} time Null for no clock. */
export function drawClock(label, time) {
  reveal({ timed: time !== null });
  fill({ "clock-label": label, clock: time ?? "" });
}

/** @param {string} list @param {Row[]} rows */
const draw = (list, rows) => drawList(list, rows, ({ key }) => key, drawRow);

/** @param {HTMLElement} element @param {Row} row */
function drawRow(element, { name, team, place, figure = "", progress = 0, isDone = false }) {
  fill({ name, figure, place: place ?? "" }, element);
  element.dataset.place = String(place ?? "");
  element.classList.toggle("done", isDone);
  element.classList.toggle("in-team", typeof team === "number");
  element.style.setProperty("--hue", String(HUES[team ?? 0]));
  element.style.setProperty("--progress", String(progress));
}

/** A row that is moved in the page would jump, so each stays put and is slid to its place.
 * @param {Row[]} leaders */
function drawBars(leaders) {
  const present = [...find("#bars").children].map((row) => row.getAttribute("data-key"));
  const age = (/** @type {Row} */ { key }) => present.indexOf(String(key)) + 1 || MOST_BARS + 1;
  const inPageOrder = leaders.toSorted((a, b) => age(a) - age(b));
  find("#bars").style.setProperty("--rows", String(leaders.length));
  drawList(
    "bars",
    inPageOrder,
    ({ key }) => key,
    (element, row) => {
      drawRow(element, row);
      element.style.setProperty("--row", String(leaders.indexOf(row)));
    },
  );
}

/** As large as lets every name show. */
function fitNames() {
  const list = find("#names");
  const shape = `${list.textContent?.length} ${list.clientWidth} ${list.clientHeight}`;
  if (shape === list.dataset.fitted) return;
  list.dataset.fitted = shape;
  for (let size = 2; size > 0.3; size *= 0.9) {
    list.style.fontSize = `${size}em`;
    if (list.scrollHeight <= list.clientHeight) break;
  }
}

addEventListener("resize", fitNames);
document.fonts.ready.then(() => {
  delete find("#names").dataset.fitted;
  fitNames();
});
find('[data-do="full-screen"]').hidden = !document.fullscreenEnabled;
onClick({
  "full-screen": () =>
    document.fullscreenElement
      ? document.exitFullscreen()
      : document.documentElement.requestFullscreen(),
});
keepAwake();
