// The rivals' bars, beside the board.
import { PACK } from "../engine/cards.js";
import { penaltyMs } from "../play/game.js";
import { fill, find, reveal } from "../site/dom.js";
import { clockTime } from "../site/format.js";
import { gettext, pgettext } from "../site/i18n.js";
import { drawProgress, drawRows, nameOf } from "./rows.js";

/** @import { Game } from "../play/game.js" */
/** @import { Race, Racer } from "./feed.js" */

const MOST_FORERUNNERS = 6;

export class Rivals {
  /** @type {Set<string>} */
  #announced = new Set();

  /**
   * Who is shown is fixed here, since a row more or less would move the cards.
   * @param {Race} race @param {Game} game @param {(sentence: string) => void} announce
   */
  constructor(race, game, announce) {
    const others = race.racers.filter(({ player }) => player !== race.you);
    const forerunners = others.filter(({ pace }) => pace).sort((a, b) => byRank(a) - byRank(b));
    this.isLive = race.kind !== "challenge";
    this.racers = this.isLive ? others : forerunners.slice(0, MOST_FORERUNNERS);
    this.game = game;
    this.announce = announce;
    find("#rivals").style.setProperty("--rivals", String(this.racers.length || 1));
    this.draw();
  }

  /** @param {Race} race */
  follow(race) {
    if (!this.isLive) return;
    /** @param {Racer} was @returns {Racer} */
    const now = (was) =>
      race.racers.find(({ seat }) => seat === was.seat) ?? { ...was, state: "absent", away: false };
    this.racers = this.racers.map(now);
    this.draw();
  }

  draw() {
    const nowMs = this.game.elapsedMs() + penaltyMs(this.game.view());
    const shown = this.isLive ? this.racers : this.racers.map((racer) => asAt(racer, nowMs));
    drawRows("rivals", shown, (row, racer) => {
      drawProgress(row, racer);
      row.dataset.state = racer.state;
      fill({ name: nameOf(racer), count: countOf(racer) }, row);
      reveal({ gone: racer.away }, row);
      this.#tellOf(racer);
    });
  }

  /** Only the first to reach halfway, and each finish. @param {Racer} racer */
  #tellOf(racer) {
    const name = nameOf(racer);
    const once = (/** @type {string} */ key, /** @type {string} */ sentence) => {
      if (!this.#announced.has(key)) this.announce(sentence);
      this.#announced.add(key);
    };
    if (racer.state === "won") once(`end:${racer.seat}`, gettext("{name} has finished.", { name }));
    else if (racer.state === "ended")
      once(`end:${racer.seat}`, gettext("{name} has stopped.", { name }));
    else if (racer.cleared >= PACK.length / 2)
      once("halfway", gettext("{name} is halfway.", { name }));
  }
}

/** @param {Racer} racer */
const byRank = ({ rank }) => rank ?? 0;

/** A finished game as it stood at a time. @param {Racer} racer @param {number} ms @returns {Racer} */
function asAt(racer, ms) {
  if (ms >= (racer.score_ms ?? 0)) return racer;
  const cleared = racer.pace?.findLast(([atMs]) => atMs <= ms)?.[1] ?? 0;
  return { ...racer, state: "playing", cleared };
}

/** @param {Racer} racer */
function countOf({ state, cleared, score_ms }) {
  if (state === "won") return clockTime(score_ms ?? 0);
  return state === "ended" || state === "absent"
    ? pgettext("a racer who has stopped", "Out")
    : String(cleared);
}
