// What a sprint shows and sounds around the cards.
import { chime } from "../board/sound.js";
import { kindOf } from "../engine/rules.js";
import { fill } from "../site/dom.js";
import { gettext, ngettext } from "../site/i18n.js";
import { clearedBy, Streak } from "./momentum.js";
import { OfflineGame } from "./run.js";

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
    // Translators: quick moves, one after another.
    const quick = ngettext("{count} quick in a row", "{count} quick in a row", length);
    const streak = length ? quick : "";
    fill({ cleared, pace, streak, "game-day": this.#title() }, root);
    root.style.setProperty("--flow", String(flow));
    root.dataset.pace = lead > 0 ? "ahead" : "";
    this.#countDown(isOver ? Infinity : Math.ceil(run.leftMs / 1000));
  }

  #title() {
    const { game, deal: number } = this.#run;
    if (game instanceof OfflineGame) return gettext("Unranked, deal {number}", { number });
    return gettext("Sprint, deal {number}", { number });
  }

  /** @param {number} cleared @returns {[string, number]} */
  #pace(cleared) {
    if (!this.best) return ["", 0];
    if (cleared > this.best.cleared) {
      // Translators: in a sprint, {cards} is a bare number of cards.
      return [gettext("Past your best of {cards}", { cards: this.best.cleared }), 1];
    }
    const lead = cleared - clearedBy(this.best.pace, this.#run.game.elapsedMs());
    // Translators: {cards} is a bare number of cards, against the best sprint at the same moment.
    if (lead > 0) return [gettext("{cards} ahead of your best", { cards: lead }), lead];
    // Translators: {cards} is a bare number of cards, against the best sprint at the same moment.
    if (lead < 0) return [gettext("{cards} behind your best", { cards: -lead }), lead];
    return [gettext("Level with your best"), 0];
  }

  /** @param {number} seconds */
  #countDown(seconds) {
    const isEnding = seconds <= LAST_SECONDS;
    this.#root.toggleAttribute("data-ending", isEnding);
    if (isEnding && seconds < this.#secondsLeft) {
      chime("tick", [seconds > 3 ? 330 : 440]);
      if (seconds === LAST_SECONDS) this.#board.announce(gettext("Ten seconds left."));
    }
    this.#secondsLeft = seconds;
  }
}
