// What the big screen shows of a hosted room.
import { PACK } from "../engine/cards.js";
import { find } from "../site/dom.js";
import { scoreTime } from "../site/format.js";
import { gettext } from "../site/i18n.js";
import { isNotNearLast, MOST_BARS } from "./show.js";

/** @import { Racer } from "../race/feed.js" */
/** @import { Heat, Member, Team } from "../room/news.js" */
/** @import { Row, Scene } from "./show.js" */

const CHASERS = 5;

/** @param {Heat} heat @param {string} game Its name. @returns {Scene} */
export function sceneOf(heat, game) {
  const { room, racers, status, number } = heat;
  /** @param {Member} member */
  const rowOf = ({ seat, player, team }) => ({
    key: seat,
    name: player,
    team: room.teams.find(({ name }) => name === team)?.number,
  });
  /** @type {Omit<Scene, "stage" | "title">} */
  const usual = {
    takesNewcomers: heat.joinable,
    tally: [gettext("Players"), heat.count],
    call: room.locked && !room.closed ? gettext("The room is locked") : "",
    players: [],
    teams: room.teams.map(teamRow),
  };
  const title = [gettext("Heat {number}", { number }), game].join(" · ");
  if (status === "counting") return { ...usual, stage: "countdown", title };
  if (status === "running") {
    const players = racers
      .filter(({ state }) => state !== "absent")
      .map((member) => ({ ...rowOf(member), ...barOf(member), place: member.position }));
    const finishers = players.filter(
      (row, at) => row.isDone && isNotNearLast(players.length - at - 1),
    );
    const tally = /** @type {[string, number]} */ ([gettext("Still playing"), room.playing]);
    return {
      ...usual,
      stage: "race",
      title,
      tally,
      players: inView(players),
      finishers: finishers.reverse(),
    };
  }
  if (room.heats_played === 0) {
    const players = racers.map(rowOf).reverse();
    const site = find("#room").dataset.site ?? "";
    return {
      ...usual,
      stage: "lobby",
      title: room.closed ? gettext("This room has closed") : site,
      players,
    };
  }
  const placed = racers.filter(({ place_in_room }) => place_in_room);
  const players = placed.map((member) => ({
    ...rowOf(member),
    place: member.place_in_room,
    figure: room.closed ? gettext("Points: {count}", { count: member.points }) : member.points,
    progress: member.points / (placed[0].points || 1),
  }));
  if (room.closed) return { ...usual, stage: "podium", title: gettext("The winners"), players };
  const isNextOpen = status === "waiting";
  const call = isNextOpen ? gettext("Next: {game}", { game }) : usual.call;
  const after = gettext("After heat {number}", { number: isNextOpen ? number - 1 : number });
  return { ...usual, stage: "table", title: after, call, players };
}

/**
 * Once the first five are home, the bars below them go to those who are next to finish, while
 * those are in the room's better half. Otherwise nothing would move for most of a large heat.
 * @param {Row[]} players
 */
function inView(players) {
  const chasing = players.slice(0, players.length / 2).filter(({ isDone }) => !isDone);
  const next = chasing.slice(0, CHASERS);
  const ahead = players.filter((row) => !next.includes(row));
  const shown = [...ahead.splice(0, MOST_BARS - next.length), ...next];
  return [...players.filter((row) => shown.includes(row)), ...ahead];
}

/** @param {Racer} racer */
export const barOf = ({ state, cleared, score_ms }) => ({
  isDone: state === "won",
  progress: state === "won" ? 1 : cleared / PACK.length,
  figure: state === "won" ? scoreTime(score_ms ?? 0) : cleared,
});

/** Until some team has a point, each shows how many it has. @param {Team} team @returns {Row} */
export const teamRow = ({ number, name, players, points, place }) => ({
  key: number,
  team: number,
  name,
  place,
  figure: place ? points : `× ${players}`,
});
