// A hosted room on the projector, with the host's controls.
import { Feed } from "../race/feed.js";
import { News, teamNames } from "../room/news.js";
import { sceneOf } from "../screen/room-scene.js";
import { drawClock, drawScene } from "../screen/show.js";
import { api } from "../site/api.js";
import { dialog, fill, find, findAll, onClick, reveal } from "../site/dom.js";
import { clockTime } from "../site/format.js";
import { gettext, LOCALE } from "../site/i18n.js";
import { drawList } from "../site/rows.js";

/** @import { Heat } from "../room/news.js" */

const roomId = find("#room").dataset.room ?? "";
const news = new News();
// It only watches, or it would take the cards of a host who plays on their phone.
const feed = new Feed(roomId, { onlyWatches: true });
const game = /** @type {HTMLSelectElement} */ (find("#game"));
const switches = /** @type {HTMLInputElement[]} */ (findAll("#people input"));
/** Requests go one after another, so that Start follows a change of game. */
let queue = Promise.resolve(true);
let waiting = 0;
/** Who is being given a name, and by which route. */
let naming = { action: "rename", player: "" };

/** @param {Heat} latest */
function show(latest) {
  news.take(latest);
  const { heat } = news;
  if (!heat) return;
  // They have logged out in another tab.
  if (!heat.room.hosting) return location.reload();
  const { room, status, number } = heat;
  const isOn = status === "counting" || status === "running";
  if (!waiting) game.value = heat.variant;
  drawScene(sceneOf(heat, find(`[value="${heat.variant}"]`, game).textContent ?? ""));
  reveal({
    "may-start": !isOn && room.has_next_heat,
    "may-end": isOn,
    "may-team": status === "waiting" && number === 1,
    "may-close": !isOn && !room.closed,
    closed: room.closed && room.heats_played > 0,
  });
  fill({
    start: gettext("Start heat {number}", { number: status === "waiting" ? number : number + 1 }),
  });
  if (!isOn) dialog("#ending").close();
  if (dialog("#people").open) drawPeople(heat);
  drawClocks();
}

function drawClocks() {
  const { heat, startsAt } = news;
  if (!heat) return;
  const leftMs = startsAt + heat.room.time_limit_ms - performance.now();
  drawClock(gettext("Time left"), heat.status === "running" ? clockTime(leftMs) : null);
  if (heat.status === "counting") fill({ countdown: news.secondsToStart });
}

/** By name, since the hall can see it. @param {Heat} heat */
function drawPeople({ room, racers }) {
  const names = [...room.removed, ...racers.map(({ player }) => player)];
  names.sort((a, b) => a.localeCompare(b, LOCALE));
  drawList("members", names, String, (row, name) => {
    const removed = room.removed.includes(name);
    fill({ name }, row);
    reveal({ removed, present: !removed, renamable: !removed && !room.made_up_names }, row);
    find('[value="rename"]', row).ariaLabel = gettext("Rename {name}", { name });
    find('[value="remove"]', row).ariaLabel = gettext("Remove {name}", { name });
    find('[value="admit"]', row).ariaLabel = gettext("Let {name} in again", { name });
  });
  if (!waiting) for (const each of switches) each.checked = Reflect.get(room, each.name);
}

/** Resolves to whether it was done. @param {string} action @param {object} body */
function send(action, body = {}) {
  waiting += 1;
  queue = queue.then(async () => {
    const reply = await api(`races/${roomId}/${action}/`, body);
    waiting -= 1;
    fill({ problem: reply.ok ? "" : reply.body.detail });
    if (reply.ok || news.heat) show(reply.ok ? reply.body : news.heat);
    return reply.ok;
  });
  return queue;
}

async function start() {
  if (news.heat?.status === "waiting" || (await send("rematch"))) send("start");
}

/** @param {string} selector */
function ask(selector) {
  fill({ problem: "" });
  dialog(selector).showModal();
}

/**
 * A dialog's form, which stays open to show a refusal.
 * @param {string} selector @param {(fields: FormData) => Promise<boolean>} submit
 */
function bindForm(selector, submit) {
  const form = /** @type {HTMLFormElement} */ (find(`${selector} form`));
  onClick({ cancel: () => dialog(selector).close() }, form);
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (!waiting && (await submit(new FormData(form)))) dialog(selector).close();
  });
  return form;
}

const renaming = bindForm("#renaming", (fields) =>
  send(naming.action, { player: naming.player, name: fields.get("name") }),
);
const teaming = bindForm("#teaming", (fields) =>
  send("settings", { teams: [fields.get("teams")], picks_teams: fields.has("picks_teams") }),
);
find("#members").addEventListener("click", ({ target, detail }) => {
  const button = /** @type {Element} */ (target).closest("button");
  // The first click of a double click may have put another button there.
  if (!button || detail > 1) return;
  const [action, player] = [button.value, button.closest("li")?.dataset.key ?? ""];
  if (action === "remove" || news.heat?.room.made_up_names) return send(action, { player });
  naming = { action, player };
  renaming.reset();
  fill({ renaming: button.ariaLabel ?? "" });
  ask("#renaming");
});
for (const each of switches) {
  each.addEventListener("change", () => send("settings", { [each.name]: each.checked }));
}
// At once, so that the phones can show its rules before the countdown.
game.addEventListener("change", () => send("rematch", { variant: game.value }));
onClick({
  start,
  end: () => send("end"),
  close: () => send("close"),
  "ask-end": () => ask("#ending"),
  "ask-close": () => ask("#closing"),
  "ask-teams": () => {
    if (!news.heat) return;
    teaming.teams.value = teamNames(news.heat.room).join("\n");
    teaming.picks_teams.checked = news.heat.room.picks_teams;
    ask("#teaming");
  },
  people: () => {
    if (news.heat) drawPeople(news.heat);
    ask("#people");
  },
});
feed.addEventListener("race", (event) => show(/** @type {CustomEvent} */ (event).detail));
feed.addEventListener("gone", () => location.reload());
feed.addEventListener("reach", () => reveal({ "cut-off": feed.isCutOff }));
setInterval(drawClocks, 100);
