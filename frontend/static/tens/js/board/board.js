// Joins the table's state to the page: input on one side, cards, clock and words on the other.
import { kindOf } from "../engine/rules.js";
import { faceUp, penaltyMs } from "../play/game.js";
import { dialog, fill, find, findAll, onClick, reveal } from "../site/dom.js";
import { clockTime } from "../site/format.js";
import { gettext } from "../site/i18n.js";
import { preference } from "../site/preferences.js";
import { ignoreStrayTaps } from "../site/stray-taps.js";
import { bindKeys } from "./keys.js";
import { bindPointer } from "./pointer.js";
import { Renderer } from "./render.js";
import { chime } from "./sound.js";
import { Table } from "./table.js";
import * as usualWords from "./words.js";

/** @import { Card } from "../engine/cards.js" */
/** @import { Game } from "../play/game.js" */

const words = { ...usualWords, ...faceUp.words };
const ANNOUNCEMENTS_KEPT = 6;
const TAB_STOP = '.pile[tabindex="0"]';

export class Board {
  /** @type {Table | null} */
  table = null;
  /** Shown in place of a hint's words, for the lesson. */
  instruction = "";
  #root;
  #renderer;
  #notice = "";
  #background = "";
  /** @type {Card[]} */
  #showing = [];
  #lifetime = new AbortController();
  #thisGame = new AbortController();

  /**
   * @param {HTMLElement} root The `.game` of templates/play/table.html. The board finds all
   *   its parts inside it.
   * @param {Record<string, () => unknown>} moreKeys
   */
  constructor(root, moreKeys = {}) {
    this.#root = root;
    const { signal } = this.#lifetime;
    this.#renderer = new (faceUp.Renderer ?? Renderer)(root, signal);
    const table = () => this.table;
    const ask = (/** @type {string} */ name) => dialog(`[data-dialog="${name}"]`, root).showModal();
    const actions = {
      undo: () => this.table?.undo(),
      redo: () => this.table?.redo(),
      hint: () => this.table?.hint(),
      rewind: () => this.table?.undo(words.trouble(this.table)?.undos ?? 0),
      "ask-resign": () => this.table?.view.finished === false && ask("resign"),
      resign: () => this.table?.resign(),
      keys: () => ask("keys"),
      "show-time": () => {
        root.toggleAttribute("data-time-shown", true);
        // The button has gone, and the panel now reads out the time.
        find(`#${this.panel}`, root).focus();
      },
    };
    const commands = {
      undo: actions.undo,
      redo: actions.redo,
      U: actions.undo,
      R: actions.redo,
      H: actions.hint,
      B: () =>
        this.table &&
        this.announce(
          words.wholeBoard(this.table, this.#renderer.rows(), Boolean(preference("clock"))),
        ),
      "?": actions.keys,
      ...moreKeys,
    };
    ignoreStrayTaps();
    onClick(actions, root, signal);
    bindPointer(this.#renderer, table, signal);
    bindKeys(root, this.#renderer, table, commands, signal);
    const clock = setInterval(() => this.#drawClock(), 200);
    signal.addEventListener("abort", () => clearInterval(clock));
  }

  /** Empties the element and lets go of it, so that another board may be given it. */
  destroy() {
    this.clear();
    this.#lifetime.abort();
  }

  /**
   * Deals a game, in place of any before it.
   * @param {Game} game @param {number} [dealtAt] When a new deal was asked for.
   */
  show(game, dealtAt) {
    this.clear();
    const table = new (faceUp.Table ?? Table)(game, dealtAt);
    this.table = table;
    /** @param {EventTarget} source @param {string} type @param {(detail: any) => void} handle */
    const on = (source, type, handle) => {
      const listener = (/** @type {any} */ event) => handle(event.detail);
      source.addEventListener(type, listener, { signal: this.#thisGame.signal });
    };
    let wasWon = table.view.status === "won";
    on(table, "change", () => {
      this.#draw(table);
      if (table.view.status === "won" && !wasWon) {
        chime("won");
        this.#renderer.celebrate();
      }
      wasWon = table.view.status === "won";
    });
    on(table, "played", (move) => {
      this.#notice = "";
      this.#root.querySelector(".messages")?.remove();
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
    faceUp.attach?.(this, this.#root, this.#thisGame.signal);
    return table;
  }

  clear() {
    this.#thisGame.abort();
    this.#thisGame = new AbortController();
    this.table?.close();
    [this.table, this.#notice, this.#showing] = [null, "", []];
    this.#renderer.reset();
    this.#root.removeAttribute("data-time-shown");
    // A question about the last game must not be answered for the next.
    this.#closeDialogs();
  }

  /** The id of the panel that lies over the table: "" for none, and "loading" at first. */
  get panel() {
    return this.#root.dataset.panel;
  }

  /**
   * Lays a panel over the table, or lifts it, and takes the focus along.
   * @param {string | null} name
   */
  cover(name) {
    const [root, was] = [this.#root, this.panel];
    if (was === (name ?? "")) return;
    // First, since a dialog keeps the focus while open and hands it back on closing.
    this.#closeDialogs();
    root.dataset.panel = name ?? "";
    for (const panel of findAll(".panel", root)) panel.hidden = panel.id !== name;
    find(".table", root).inert = name !== null;
    // A notice is shown only once. If no panel has given time to read it, it stays for a move.
    const wasRead = was !== "loading" && was !== "waiting";
    const spent = wasRead ? ".messages" : ".messages:not(:has(.notice))";
    if (name === null) root.querySelector(spent)?.remove();
    if (was === "loading") return;
    const target = find(name ? `#${name}` : TAB_STOP, root);
    // WebKit takes it for inert until the page has been laid out again.
    target.getBoundingClientRect();
    target.focus();
  }

  /** Shows a sentence until the next move. @param {string} notice */
  say(notice) {
    this.#notice = notice;
    if (this.table) this.#drawNote(this.table);
  }

  /** Shows a sentence whenever there is nothing else to say. @param {string} sentence */
  keepSaying(sentence) {
    this.#background = sentence;
    if (this.table) this.#drawNote(this.table);
  }

  /** For screen readers only. @param {string} sentence */
  announce(sentence) {
    if (!sentence) return;
    const log = find(".announcements", this.#root);
    log.appendChild(log.ownerDocument.createElement("p")).textContent = sentence;
    if (log.childElementCount > ANNOUNCEMENTS_KEPT) log.firstElementChild?.remove();
  }

  /** @param {Table} table */
  #draw(table) {
    const { view } = table;
    const piles = table.piles();
    this.#renderer.draw(piles, view.position, view.deck);
    const showing = piles.map(({ card }) => card).filter((card) => card !== null);
    const turned = showing.filter((card) => !this.#showing.includes(card));
    if (turned.length) this.announce(words.cardsTurned(turned, table));
    this.#showing = showing;

    const enabled = {
      undo: table.isOpen && view.line.length > 0,
      redo: table.canRedo,
      hint: table.canHint,
    };
    // Not the disabled attribute, which would throw the keyboard's focus off the button.
    for (const [action, isOn] of Object.entries(enabled)) {
      for (const button of findAll(`[data-do="${action}"]`, this.#root)) {
        button.ariaDisabled = String(!isOn);
      }
    }
    this.#drawNote(table);
    this.#drawClock();
  }

  /** @param {Table} table */
  #drawNote(table) {
    const [root, { view }] = [this.#root, table];
    const seesAll = table.isOpen && table.allTurned();
    const trouble = words.trouble(table);
    const move = seesAll && table.canSweep ? "sweep" : view.hint;
    const advice = this.instruction || (move ? words.advice(move) : "");
    const note = trouble?.text ?? (this.#notice || advice || this.#background);
    fill({ note, "rewind-cost": trouble?.cost ?? "" }, root);
    const focused = root.querySelector(".note button:focus");
    reveal({ rewind: Boolean(trouble?.undos), unwinnable: trouble?.undos === 0 }, root);
    if (focused?.hasAttribute("hidden")) find(TAB_STOP, root).focus();
  }

  #drawClock() {
    if (!this.table) return;
    const seconds = penaltyMs(this.table.view) / 1000;
    const clock = clockTime(this.table.game.elapsedMs());
    // Translators: a penalty. "s" is seconds.
    const penalty = seconds ? gettext("+{seconds} s", { seconds }) : "";
    fill({ clock, penalty }, this.#root);
  }

  #closeDialogs() {
    for (const open of this.#root.querySelectorAll("dialog")) open.close();
  }
}
