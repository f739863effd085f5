// What the API says of a hosted room, and when its heat starts by this device's clock.

/** @import { Race, Racer } from "../race/feed.js" */

/**
 * @typedef {Racer & {position: number, team: string | null, points: number,
 *   place_in_room: number | null}} Member
 * @typedef {{number: number, name: string, players: number, points: number,
 *   place: number | null}} Team
 */

/**
 * @typedef {object} Room
 * @property {boolean} hosting
 * @property {boolean} closed
 * @property {boolean} locked
 * @property {boolean} made_up_names
 * @property {boolean} picks_teams
 * @property {Team[]} teams
 * @property {number} heats_played
 * @property {boolean} has_next_heat
 * @property {number} time_limit_ms
 * @property {number} in_heat
 * @property {number} placed
 * @property {number} playing
 * @property {string[]} removed
 */

/** @typedef {Omit<Race, "racers"> & {variant: string, count: number, room: Room, racers: Member[]}} Heat */

export class News {
  /** @type {Heat | null} */
  heat = null;
  startsAt = Number.POSITIVE_INFINITY;

  /** A slow reply may be older than the stream's news. @param {Heat} heat */
  take(heat) {
    if (this.heat && heat.revision < this.heat.revision) return;
    const at = performance.now() + (heat.starts_in_ms ?? Number.POSITIVE_INFINITY);
    // Each report of one start is late by its journey, so the earliest is the truest.
    const isSameStart = heat.id === this.heat?.id && heat.closes_at === this.heat.closes_at;
    this.startsAt = isSameStart ? Math.min(this.startsAt, at) : at;
    this.heat = heat;
  }

  get secondsToStart() {
    return Math.max(1, Math.ceil((this.startsAt - performance.now()) / 1000));
  }
}

/** In the order in which they were named. @param {Room} room */
export const teamNames = ({ teams }) =>
  teams.toSorted((a, b) => a.number - b.number).map(({ name }) => name);
