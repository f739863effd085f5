// Joins the table's state to the page: input on one side, cards, clock and words on the other.
import { PACK } from "../engine/cards.js";
import { kindOf } from "../engine/rules.js";
import { penaltyMs } from "../play/game.js";
import { fill, find, findAll, onClick, reveal } from "../site/dom.js";
import { clockTime } from "../site/format.js";
import { bindKeys } from "./keys.js";
import { celebrate } from "./motion.js";
import { bindPointer } from "./pointer.js";
import { cardElement, Renderer } from "./render.js";
import { chime } from "./sound.js";
import { Table } from "./table.js";
import * as words from "./words.js";

/** @import { Card } from "../engine/cards.js" */
/** @import { Variant } from "../engine/rules.js" */
/** @import { Game } from "../play/game.js" */

const ANNOUNCEMENTS_KEPT = 6;

export class Board {
  /** @type {Table | null} */
  table = null;
  /** What the note says when there is nothing else to say. */
  standingNote = "";
  #renderer = new Renderer();
  #notice = "";
  /** @type {Card[]} */
  #faceUp = [];
  #listening = new AbortController();

  /** @param {Variant} variant @param {Record<string, () => unknown>} moreKeys */
  constructor(variant, moreKeys = {}) {
    const table = () => this.table;
    const actions = {
      undo: () => this.table?.undo(),
      redo: () => this.table?.redo(),
      hint: () => this.table?.hint(),
      rewind: () => this.table?.undo(words.diagnosis(this.table.view).undos),
      "ask-resign": () =>
        this.table?.view.finished === false &&
        /** @type {HTMLDialogElement} */ (find('[data-dialog="resign"]')).showModal(),
      resign: () => this.table?.resign(),
      keys: () => /** @type {HTMLDialogElement} */ (find('[data-dialog="keys"]')).showModal(),
    };
    onClick(actions);
    bindPointer(this.#renderer.buttons, table);
    bindKeys(this.#renderer.buttons, variant.columns, table, {
      U: actions.undo,
      R: actions.redo,
      H: actions.hint,
      B: () => this.table && this.announce(words.wholeBoard(this.table)),
      "?": actions.keys,
      ...moreKeys,
    });
    setInterval(() => this.#drawClock(), 200);
  }

  /** @param {Game} game @param {number} [dealtAt] When a new deal was asked for. */
  show(game, dealtAt) {
    this.clear();
    const table = new Table(game, dealtAt);
    this.table = table;
    /** @param {EventTarget} source @param {string} type @param {(detail: any) => void} handle */
    const on = (source, type, handle) => {
      const listener = (/** @type {any} */ event) => handle(event.detail);
      source.addEventListener(type, listener, { signal: this.#listening.signal });
    };
    let wasWon = table.view.status === "won";
    on(table, "change", () => {
      this.#draw(table);
      if (table.view.status === "won" && !wasWon) this.#celebrate();
      wasWon = table.view.status === "won";
    });
    on(table, "played", (move) => {
      this.#notice = "";
      this.announce(words.moveMade(move));
      chime(kindOf(move));
    });
    on(table, "refused", ({ reason, piles }) => {
      this.say(reason);
      this.#renderer.shake(piles);
      chime("refused");
    });
    on(game, "notice", (notice) => this.say(notice));
    this.#draw(table);
    return table;
  }

  clear() {
    this.#listening.abort();
    this.#listening = new AbortController();
    [this.table, this.#notice, this.#faceUp] = [null, "", []];
    this.#renderer.reset();
  }

  /**
   * Lays a panel over the table, or lifts it, and takes the focus along.
   * @param {string | null} name
   */
  cover(name) {
    const game = find(".game");
    const was = game.dataset.panel;
    if (was === (name ?? "")) return;
    game.dataset.panel = name ?? "";
    for (const panel of findAll(".panel")) panel.hidden = panel.id !== name;
    find(".table").inert = name !== null;
    if (name === null) game.querySelector(".messages")?.remove();
    if (was !== "loading") find(name ? `#${name}` : '.pile[tabindex="0"]').focus();
  }

  /** Shows a sentence until the next move. @param {string} notice */
  say(notice) {
    this.#notice = notice;
    if (this.table) this.#drawNote(this.table);
  }

  /** For screen readers only. @param {string} sentence */
  announce(sentence) {
    if (!sentence) return;
    const log = find(".announcements");
    log.appendChild(document.createElement("p")).textContent = sentence;
    if (log.childElementCount > ANNOUNCEMENTS_KEPT) log.firstElementChild?.remove();
  }

  /** @param {Table} table */
  #draw(table) {
    const { view } = table;
    const piles = table.piles();
    this.#renderer.draw(piles, view.position);
    const faceUp = piles.map(({ card }) => card).filter((card) => card !== null);
    const turned = faceUp.filter((card) => !this.#faceUp.includes(card));
    if (turned.length) this.announce(`Dealt ${words.listed(turned)}.`);
    this.#faceUp = faceUp;

    const enabled = {
      undo: table.isOpen && view.line.length > 0,
      redo: table.canRedo,
      hint: table.canHint,
    };
    // Not the disabled attribute, which would throw the keyboard's focus off the button.
    for (const [action, isOn] of Object.entries(enabled)) {
      for (const button of findAll(`[data-do="${action}"]`)) button.ariaDisabled = String(!isOn);
    }
    find(".game").style.setProperty("--progress", String(view.position.cleared / PACK.length));
    this.#drawNote(table);
    this.#drawClock();
  }

  /** @param {Table} table */
  #drawNote(table) {
    const { view } = table;
    const lost = view.status === "stuck" ? table.allTurned() : view.hint === "undo";
    const trouble = lost && table.isOpen ? words.diagnosis(view) : null;
    const hint = view.hint ? words.advice(view.hint) : "";
    const usual = this.#notice || this.standingNote || hint;
    fill({ note: trouble?.text ?? usual, "rewind-cost": trouble?.cost ?? "" });
    const focused = find(".note").querySelector("button:focus");
    reveal({ rewind: Boolean(trouble?.undos), unwinnable: trouble?.undos === 0 });
    if (focused?.hasAttribute("hidden")) find('.pile[tabindex="0"]').focus();
  }

  #drawClock() {
    if (!this.table) return;
    const penalty = penaltyMs(this.table.view) / 1000;
    fill({
      clock: clockTime(this.table.game.elapsedMs()),
      penalty: penalty ? `+${penalty} s` : "",
    });
  }

  #celebrate() {
    chime("won");
    const cards = PACK.filter((_, place) => place % 3 !== 1).map(cardElement);
    celebrate(cards, find(".game").getBoundingClientRect());
  }
}
