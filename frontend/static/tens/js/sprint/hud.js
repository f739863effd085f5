// What a sprint shows and sounds around the cards.
import { chime } from "../board/sound.js";
import { kindOf } from "../engine/rules.js";
import { fill } from "../site/dom.js";
import { clearedBy, Streak } from "./momentum.js";
import { OfflineGame } from "./run.js";
import { sentence } from "./words.js";

/** @import { Board } from "../board/board.js" */
/** @import { Run } from "./run.js" */

/** @typedef {{session: string, cleared: number, pace: number[][]}} Best */

const LAST_SECONDS = 10;

export class Hud {
  #streak = new Streak();
  #secondsLeft = Number.POSITIVE_INFINITY;
  #root;
  #board;
  #run;

  /** @param {HTMLElement} root @param {Board} board @param {Run} run @param {Best | null} best */
  constructor(root, board, run, best) {
    this.#root = root;
    this.#board = board;
    this.#run = run;
    this.best = best;
  }

  /** Lays the run's deal on the table. @param {number} [dealtAt] */
  deal(dealtAt) {
    const table = this.#board.show(this.#run, dealtAt);
    // After the board's own listener, which counts only this deal's cards.
    table.addEventListener("change", () => this.draw());
    table.addEventListener("refused", () => this.#streak.end());
    table.addEventListener("played", (/** @type {any} */ { detail: move }) => {
      this.#streak.add(move, performance.now());
      const { note } = this.#streak.at(performance.now());
      if (note && kindOf(move) !== "park") chime("streak", [note]);
    });
    this.draw();
  }

  draw() {
    const [root, run] = [this.#root, this.#run];
    const { cleared, isOver } = run;
    const { length, flow } = this.#streak.at(isOver ? Infinity : performance.now());
    const [pace, lead] = this.#pace(cleared);
    const title = run.game instanceof OfflineGame ? "unrankedDeal" : "deal";
    const streak = length ? sentence("streak", { count: length }) : "";
    fill({ cleared, pace, streak, "game-day": sentence(title, { number: run.deal }) }, root);
    root.style.setProperty("--flow", String(flow));
    root.dataset.pace = lead > 0 ? "ahead" : "";
    this.#countDown(isOver ? Infinity : Math.ceil(run.leftMs / 1000));
  }

  /** @param {number} cleared @returns {[string, number]} */
  #pace(cleared) {
    if (!this.best) return ["", 0];
    if (cleared > this.best.cleared) return [sentence("beyond", { cards: this.best.cleared }), 1];
    const lead = cleared - clearedBy(this.best.pace, this.#run.game.elapsedMs());
    const name = lead ? (lead > 0 ? "ahead" : "behind") : "level";
    return [sentence(name, { cards: Math.abs(lead) }), lead];
  }

  /** @param {number} seconds */
  #countDown(seconds) {
    const isEnding = seconds <= LAST_SECONDS;
    this.#root.toggleAttribute("data-ending", isEnding);
    if (isEnding && seconds < this.#secondsLeft) {
      chime("tick", [seconds > 3 ? 330 : 440]);
      if (seconds === LAST_SECONDS) this.#board.announce(sentence("tenSeconds"));
    }
    this.#secondsLeft = seconds;
  }
}
