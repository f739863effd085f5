// One deal after another against the clock, shown to the board as the game in play.
import { PACK, padded } from "../engine/cards.js";
import { winnableDeck } from "../engine/deals.js";
import { UNPLAYED, viewOf } from "../play/game.js";
import { LocalGame, unplayed } from "../play/local-game.js";
import { ServerGame } from "../play/server-game.js";

/** @import { Move, Variant } from "../engine/rules.js" */

/** Deals and keeps the clock where there is no server. Nothing of it is kept. */
export class OfflineGame extends EventTarget {
  dealsBehind = 0;
  #startedAt = Date.now();
  #deal;

  /** @param {Variant} variant */
  constructor(variant) {
    super();
    this.variant = variant;
    this.#deal = this.#nextDeal();
  }

  #nextDeal() {
    return new LocalGame(this.variant, unplayed(winnableDeck(this.variant)));
  }

  view() {
    return this.#deal.view();
  }

  /** @param {Move} move */
  act(move) {
    this.#deal.act(move);
    if (this.view().status === "won") {
      this.#deal = this.#nextDeal();
      this.dealsBehind++;
    }
    this.dispatchEvent(new Event("change"));
  }

  elapsedMs() {
    return Date.now() - this.#startedAt;
  }
}

/** Sends "deal" when the table has to be laid afresh, and then "change", as any game does. */
export class Run extends EventTarget {
  turnDelayMs = 250;
  #limitMs;
  #shown;

  /** @param {ServerGame | OfflineGame} game @param {number} limitMs */
  constructor(game, limitMs) {
    super();
    this.game = game;
    this.#limitMs = limitMs;
    this.#shown = { deal: this.deal, isOver: this.isOver };
    game.addEventListener("change", () => this.#changed());
    game.addEventListener("notice", (/** @type {any} */ { detail }) =>
      this.dispatchEvent(new CustomEvent("notice", { detail })),
    );
  }

  get cleared() {
    const { game } = this;
    const behind =
      game instanceof ServerGame
        ? Math.floor(game.session.cleared / PACK.length)
        : game.dealsBehind;
    return behind * PACK.length + game.view().position.cleared;
  }

  /** From 1. */
  get deal() {
    return Math.floor(this.cleared / PACK.length) + 1;
  }

  get leftMs() {
    return Math.max(0, this.#limitMs - this.game.elapsedMs());
  }

  /** It goes on again if the server gives time back. */
  get isOver() {
    return this.leftMs === 0 || this.game.view().ended;
  }

  view() {
    const view = this.game.view();
    // The next deal is laid face down at once, so that its turn hides the wait for its cards.
    const shown = view.status === "won" ? viewOf(this.game.variant, padded([]), UNPLAYED) : view;
    // The board would show a penalty for undos.
    return { ...shown, undos: 0, finished: this.isOver };
  }

  /** @param {Move} move */
  act(move) {
    this.game.act(move);
  }

  /** For the board's clock, which here counts down, and shows 0:00 only at the end. */
  elapsedMs() {
    return 1000 * Math.ceil(this.leftMs / 1000);
  }

  /** Call it often, since nothing else marks the end of the time. */
  tick() {
    if (this.isOver !== this.#shown.isOver) this.#changed();
  }

  #changed() {
    const isNewDeal = this.deal !== this.#shown.deal;
    this.#shown = { deal: this.deal, isOver: this.isOver };
    if (isNewDeal) this.dispatchEvent(new Event("deal"));
    this.dispatchEvent(new Event("change"));
  }
}
