// What a phone in a hosted room shows when it has no cards, and its rivals when it has.
import { drawProgress } from "../race/rows.js";
import { fill, find, reveal } from "../site/dom.js";
import { scoreTime } from "../site/format.js";
import { gettext } from "../site/i18n.js";
import { drawList } from "../site/rows.js";
import { teamNames } from "./news.js";

/** @import { Heat, Member } from "./news.js" */

const isGuest = find("#room").dataset.guest === "true";

/** @param {Heat} heat */
export const ownRow = (heat) => heat.racers.find(({ player }) => player === heat.you);

/** @param {Heat} heat */
export function drawJoining({ room }) {
  const asksTeam = room.picks_teams && room.teams.length > 0;
  const select = /** @type {HTMLSelectElement} */ (find("#joining select"));
  select.disabled = !asksTeam;
  offer(select, teamNames(room));
  reveal({
    "asks-name": isGuest && !room.made_up_names,
    "asks-team": asksTeam,
    "made-up": room.made_up_names,
    hosting: room.hosting,
  });
}

/** @param {HTMLSelectElement} select @param {string[]} names */
function offer(select, names) {
  const offered = [...select.options].filter(({ value }) => value);
  if (JSON.stringify(offered.map(({ value }) => value)) === JSON.stringify(names)) return;
  for (const option of offered) option.remove();
  select.append(...names.map((name) => new Option(name, name)));
}

/** @param {Heat | null} heat Null if it could not be had. */
export function drawOutside(heat) {
  const { closed = false, locked = false } = heat?.room ?? {};
  const reasons = { unreachable: !heat, closed, removed: heat?.removed, locked, full: true };
  const reason = Object.entries(reasons).find(([, holds]) => holds)?.[0];
  const shown = Object.keys(reasons).map((each) => [each, each === reason]);
  const mayOpen = reason === "removed" || reason === "locked";
  reveal({ ...Object.fromEntries(shown), "may-open": mayOpen }, find("#outside"));
}

/** @param {Heat} heat @param {Member} own */
export function drawWaiting(heat, own) {
  const { room, status } = heat;
  const isRunning = status === "running";
  const hasFinished = isRunning && own.score_ms !== null;
  const place = hasFinished ? own.position : own.place_in_room;
  const count = hasFinished ? room.in_heat : room.placed;
  const team = room.teams.find(({ name }) => name === own.team);
  const isNew = own.place_in_room === null && own.score_ms === null;
  const maySwitch = room.picks_teams && Boolean(team) && isNew && !room.closed;
  const isOver = !isRunning && !room.has_next_heat;
  reveal({
    unplaced: !place && !isOver,
    "awaits-host": !isRunning && !isOver,
    "others-play": hasFinished,
    late: isRunning && !hasFinished,
    "no-more": isOver,
    over: isOver,
    "has-team": Boolean(team) && !maySwitch,
    "may-switch": maySwitch,
    "may-warm-up": !isOver,
    "may-leave": isNew && !isOver,
    hosting: room.hosting,
  });
  fill({
    you: own.player,
    standing: place ? placeAmong(place, count) : isOver ? gettext("This room has closed") : "",
    outcome: outcomeOf(heat, own),
    team: gettext("Team: {name}", { name: own.team ?? "" }),
    "team-place": team?.place ? placeAmong(team.place, room.teams.length) : "",
  });
  find('#waiting [data-text="outcome"]').classList.toggle("timed", own.score_ms !== null);
  reveal({ "has-time": own.score_ms !== null || Boolean(place) });
  const select = /** @type {HTMLSelectElement} */ (find("#own-team"));
  offer(select, teamNames(room));
  if (select !== document.activeElement) select.value = own.team ?? "";

  const rows = place && (hasFinished || !isRunning) ? around(heat, own) : [];
  drawList("near", rows, seatOf, (row, member) => {
    const medal = find(".medal", row);
    medal.textContent = String((hasFinished ? member.position : member.place_in_room) ?? "–");
    medal.dataset.place = medal.textContent;
    row.classList.toggle("me", member === own);
    if (hasFinished) drawProgress(row, member);
    else row.style.removeProperty("--progress");
    fill({ name: member.player, figure: hasFinished ? figureOf(member) : member.points }, row);
  });
}

/** @param {number} place @param {number} count */
const placeAmong = (place, count) => gettext("Place {place} of {count}", { place, count });

/** @param {Member} member */
const seatOf = ({ seat }) => seat;

/** @param {Member} member */
export const figureOf = ({ state, score_ms, cleared }) =>
  state === "won" ? scoreTime(score_ms ?? 0) : String(cleared);

/** @param {Heat} heat @param {Member} own */
function outcomeOf({ count, number, status, room }, own) {
  if (own.score_ms === null) return gettext("Players: {count}", { count });
  const figure =
    own.state === "won" ? figureOf(own) : gettext("Cleared: {count}", { count: own.cleared });
  // After one heat, the heading has said it.
  const isNews = status === "finished" && room.heats_played > 1;
  const rank = isNews && own.rank && placeAmong(own.rank, room.in_heat);
  return [gettext("Heat {number}", { number }), figure, rank].filter(Boolean).join(" · ");
}

/** Three rows wherever there are three, with their own among them. @param {Heat} heat @param {Member} own */
function around({ racers }, own) {
  const first = Math.max(0, Math.min(racers.indexOf(own) - 1, racers.length - 3));
  return racers.slice(first, first + 3);
}

/** @param {Heat} heat @param {Member} own */
export function drawRivals(heat, own) {
  const rows = around(heat, own);
  find("#rivals").style.setProperty("--rivals", String(rows.length));
  drawList("rivals", rows, seatOf, (row, member) => {
    drawProgress(row, member);
    row.dataset.state = member.state;
    row.classList.toggle("me", member === own);
    fill({ place: member.position, name: member === own ? gettext("You") : member.player }, row);
  });
}
