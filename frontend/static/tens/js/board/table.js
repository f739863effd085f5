// The board's state: which cards are turned and chosen, and what a tap means. It draws nothing.
import { isFace, isKnown, PACK } from "../engine/cards.js";
import { cardsOf, legalMoves, pairOf } from "../engine/rules.js";
import { hintSoFar } from "../engine/solver.js";
import { gettext } from "../site/i18n.js";
import { cardName, howItLeaves, objection, rankName } from "./words.js";

/** @import { Card } from "../engine/cards.js" */
/** @import { Move } from "../engine/rules.js" */
/** @import { Game, View } from "../play/game.js" */

// Taps on one pile this close together are one tap, and must not play the card dealt there.
const REPEAT_TAP_MS = 400;

/**
 * @typedef {object} Pile
 * @property {number} place The card's place in the deck, or -1 for an empty pile.
 * @property {Card | null} card Null while it is face down.
 * @property {boolean} [selected]
 * @property {boolean} [hinted]
 * @property {boolean} [ignoresTaps] For a moment after a tap has played its card.
 */

/** @param {View} view */
const dealtCount = (view) => PACK.length - view.position.talon.length;

/** Sends "change"; "played" with a move; and "refused" with a reason and the piles concerned. */
export class Table extends EventTarget {
  /** @type {Card | null} */
  selected = null;
  /** @type {Move[]} */
  undone = [];
  paused = false;
  /** Gives a reason to refuse a legal move, for the lesson.
   * @type {(move: Move) => string | null} */
  veto = () => null;
  /** When each place in the deck may turn face up. @type {number[]} */
  #turnsAt = [];
  #lastPlayed = { pile: -1, until: 0 };
  #timer = 0;
  #closed = new AbortController();

  /** @param {Game} game @param {number} dealtAt When the opening cards were asked for. */
  constructor(game, dealtAt = Number.NEGATIVE_INFINITY) {
    super();
    this.game = game;
    this.view = game.view();
    this.#turnsAt = Array(dealtCount(this.view)).fill(dealtAt + game.turnDelayMs);
    game.addEventListener("change", () => this.follow(), { signal: this.#closed.signal });
    this.#changed();
  }

  /** Stops following the game, and takes no more input. */
  close() {
    this.#closed.abort();
    clearTimeout(this.#timer);
  }

  get isOpen() {
    return !this.paused && !this.view.finished && !this.#closed.signal.aborted;
  }

  /** @returns {Pile[]} */
  piles() {
    const { position, deck, hint } = this.view;
    const now = performance.now();
    return position.board.map((card, pile) => {
      if (!card) return { place: -1, card };
      const place = deck.indexOf(card);
      const faceUp = isKnown(card) && now >= (this.#turnsAt[place] ?? 0) && !this.paused;
      return {
        place,
        card: faceUp ? card : null,
        selected: card === this.selected,
        hinted: hint === "sweep" || cardsOf(hint ?? "").includes(card),
        ignoresTaps: pile === this.#lastPlayed.pile && now < this.#lastPlayed.until,
      };
    });
  }

  allTurned() {
    return this.piles().every(({ place, card }) => card || place < 0);
  }

  /** @param {number} pile */
  tap(pile) {
    const { card, ignoresTaps } = this.piles()[pile];
    const linesBefore = this.view.line.length;
    if (card && !ignoresTaps) this.choose(card);
    if (ignoresTaps || this.view.line.length > linesBefore) {
      this.#lastPlayed = { pile, until: performance.now() + REPEAT_TAP_MS };
      this.#changed();
    }
  }

  /** Plays a card that goes alone, pairs it with the one chosen before, or keeps it chosen.
   * @param {Card} card */
  choose(card) {
    if (!this.isOpen) return;
    const { variant } = this.view.position;
    const first = this.selected;
    if (variant.single_ranks.includes(card[0])) this.#attempt(`single ${card}`);
    else if (variant.set_ranks.includes(card[0])) this.#attempt(`park ${card}`);
    else if (isFace(card) && variant.all_faces !== "nothing") this.#chooseFace(card);
    else if (first === card) this.selected = null;
    else {
      // If the two make no pair, the first was the slip, and this one stays chosen.
      this.selected = card;
      if (first) this.#attempt(pairOf(first, card), [first, card]);
    }
    this.#changed();
  }

  /** @param {Card} first @param {Card | null} second */
  canPair(first, second) {
    return second !== null && legalMoves(this.view.position).includes(pairOf(first, second));
  }

  get canSweep() {
    return legalMoves(this.view.position).includes("sweep");
  }

  /** @param {Card} first @param {Card} second */
  pair(first, second) {
    if (!this.isOpen) return;
    this.selected = null;
    this.#attempt(pairOf(first, second), [first, second]);
    this.#changed();
  }

  /** @param {Card} card */
  park(card) {
    if (this.view.position.variant.set_ranks.includes(card[0])) this.choose(card);
    else this.#refuse(gettext("The {card} cannot be parked.", { card: cardName(card) }), [card]);
  }

  /**
   * Chooses a card by its rank, and returns its pile.
   * @param {string} rank @param {number} [_focused] The pile that has the focus.
   */
  type(rank, _focused) {
    const cards = this.piles().map(({ card }) => (card?.[0] === rank ? card : null));
    const card = cards.find((other) => other && other !== this.selected) ?? cards.find(Boolean);
    if (card) this.choose(card);
    else if (this.isOpen) {
      // Translators: {rank} is "ace", "2" to "10", "jack", "queen" or "king".
      this.#refuse(gettext("No {rank} is showing.", { rank: rankName(rank) }), []);
    }
    return card ? cards.indexOf(card) : -1;
  }

  deselect() {
    this.selected = null;
    this.#changed();
  }

  undo(count = 1) {
    for (let done = 0; done < count && this.isOpen && this.view.line.length; done++) {
      this.undone.push(...this.view.line.slice(-1));
      this.act("undo");
    }
  }

  get canRedo() {
    const move = this.undone.at(-1);
    return this.isOpen && legalMoves(this.view.position).some((legal) => legal === move);
  }

  redo() {
    const move = this.undone.at(-1) ?? "";
    const turned = this.piles().map(({ card }) => card);
    if (this.canRedo && cardsOf(move).every((card) => turned.includes(card))) this.#attempt(move);
  }

  /** A dead end and a sweep are pointed out for nothing, so a hint would only cost. */
  get canHint() {
    return this.isOpen && !this.view.hint && !this.view.deadEnd && !this.canSweep;
  }

  hint() {
    if (!this.canHint) return;
    if (hintSoFar(this.view.position)) this.act("hint");
    else this.#refuse(gettext("No hint until the new cards arrive, and no charge."), []);
  }

  resign() {
    if (!this.view.finished) this.act("resign");
  }

  /** @param {boolean} paused */
  setPaused(paused) {
    this.paused = paused;
    this.deselect();
  }

  /** @param {Card} card */
  #chooseFace(card) {
    const { variant } = this.view.position;
    if (variant.all_faces === "win") this.#refuse(howItLeaves(variant, card), [card]);
    else if (this.allTurned()) this.#attempt("sweep");
  }

  /** @param {Move} move @param {Card[]} cards In the order that the player chose them. */
  #attempt(move, cards = cardsOf(move)) {
    const reason = objection(this.view.position, move, cards) ?? this.veto(move);
    if (reason) return this.#refuse(reason, cards);
    if (this.undone.pop() !== move) this.undone = [];
    this.act(move);
  }

  /** @param {Move} move */
  act(move) {
    this.selected = null;
    this.dispatchEvent(new CustomEvent("played", { detail: move }));
    this.game.act(move);
  }

  /** @param {string} reason @param {Card[]} cards */
  #refuse(reason, cards) {
    const piles = cards.map((card) => this.view.position.board.indexOf(card));
    this.dispatchEvent(new CustomEvent("refused", { detail: { reason, piles } }));
  }

  /** @param {View} view */
  follow(view = this.game.view()) {
    this.view = view;
    const turnsAt = performance.now() + this.game.turnDelayMs;
    this.#turnsAt = PACK.slice(0, dealtCount(this.view)).map((_, i) => this.#turnsAt[i] ?? turnsAt);
    if (!this.view.position.board.includes(this.selected)) this.selected = null;
    this.#changed();
  }

  #changed() {
    const now = performance.now();
    const next = Math.min(
      ...[...this.#turnsAt, this.#lastPlayed.until].filter((time) => time > now),
    );
    clearTimeout(this.#timer);
    if (Number.isFinite(next))
      this.#timer = setTimeout(() => this.#changed(), Math.ceil(next - now));
    this.dispatchEvent(new Event("change"));
  }
}
