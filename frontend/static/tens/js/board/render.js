// Puts cards in the page. What they look like is CSS alone.
import { PACK } from "../engine/cards.js";
import { fill, find, findAll } from "../site/dom.js";
import { gettext } from "../site/i18n.js";
import * as motion from "./motion.js";
import { cardName } from "./words.js";

/** @import { Card } from "../engine/cards.js" */
/** @import { Position } from "../engine/rules.js" */
/** @import { Pile } from "./table.js" */

/** The same markup as templates/parts/card.html. @param {Card | null} card Null for a back. */
export function cardElement(card) {
  const element = document.createElement("span");
  element.className = "card";
  // Or a page translator may take A, J, Q and K for words.
  element.translate = false;
  showFace(element, card);
  return element;
}

/** @param {HTMLElement} element @param {Card | null} card */
function showFace(element, card) {
  Object.assign(element.dataset, { rank: card?.[0] ?? "", suit: card?.[1] ?? "" });
  const rank = document.createElement("b");
  rank.textContent = card?.[0].replace("T", "10") ?? "";
  rank.ariaHidden = "true";
  element.replaceChildren(rank);
}

/** @param {Element} element */
const rectOf = (element) => element.getBoundingClientRect();

/** @param {Element} holder */
const cardIn = (holder) => /** @type {HTMLElement | null} */ (holder.querySelector(".card"));

export class Renderer {
  #root;
  #slots;
  #talon;
  #cleared;
  #flights;
  /** @type {Pile[]} */
  #piles = [];
  /** @type {Card[]} */
  #reserve = [];
  #dealt = 0;
  #clearedCount = 0;

  /**
   * @param {HTMLElement} root The `.game` of templates/play/table.html.
   * @param {AbortSignal} [_signal] Ends whatever it listens to.
   */
  constructor(root, _signal) {
    this.#root = root;
    // One button for each pile, which outlives its cards, so that focus stays where it was.
    this.buttons = findAll(".pile", root);
    this.#slots = findAll(".slot", root);
    this.#talon = find(".talon", root);
    this.#cleared = find(".cleared", root);
    this.#flights = find(".flights", root);
  }

  /**
   * Where an arrow key leads, which on a phone depends on how it is held.
   * @param {HTMLElement} from @param {number[]} step @returns {HTMLElement | undefined}
   */
  neighbour(from, [across, down]) {
    const columns = new Set(this.buttons.map((button) => button.offsetLeft)).size;
    const pile = this.buttons.indexOf(from);
    return this.buttons[pile < 0 ? 0 : pile + across + down * columns];
  }

  /** The number of each pile's row, from 1. */
  rows() {
    const tops = this.buttons.map((button) => button.offsetTop);
    const distinct = [...new Set(tops)];
    return tops.map((top) => distinct.indexOf(top) + 1);
  }

  /** Where a card can be dropped. */
  places() {
    return { piles: this.buttons.map(rectOf), slots: this.#slots.map(rectOf) };
  }

  /** Clears the table, so that the next drawing is a fresh deal. */
  reset() {
    for (const holder of [...this.buttons, ...this.#slots, this.#flights]) holder.replaceChildren();
    for (const button of this.buttons) this.#describe(button, { place: -1, card: null });
    for (const slot of this.#slots) slot.ariaLabel = gettext("Empty slot");
    [this.#piles, this.#reserve, this.#dealt] = [[], [], 0];
  }

  /** @param {Pile[]} piles @param {Position} position @param {Card[]} [_deck] */
  draw(piles, position, _deck) {
    const dealt = PACK.length - position.talon.length;
    this.#drawReserve(position);
    piles.forEach((pile, index) => {
      const before = this.#piles[index];
      const button = this.buttons[index];
      if (pile.place !== before?.place) {
        if (before) this.#remove(button, before, position, dealt);
        if (pile.place >= 0) this.add(button, pile, before ? 0 : index * 4);
      } else if (pile.card !== before.card) {
        showFace(find(".card", button), pile.card);
        motion.turn(find(".card", button));
      }
      this.#describe(button, pile);
    });
    [this.#piles, this.#reserve, this.#dealt] = [piles, position.reserve, dealt];
    this.#clearedCount = position.cleared;
    this.#talon.dataset.count = String(position.talon.length);
    fill({ talon: position.talon.length, cleared: position.cleared }, this.#root);
    this.#root.style.setProperty("--progress", String(position.cleared / PACK.length));
  }

  celebrate() {
    const cards = PACK.filter((_, place) => place % 3 !== 1).map(cardElement);
    motion.celebrate(this.#flights, cards, rectOf(this.#root));
  }

  /** @param {number[]} piles */
  shake(piles) {
    for (const pile of piles) motion.shake(find(".card", this.buttons[pile]));
  }

  /** @param {HTMLElement} button @param {Pile} pile */
  #describe(button, { place, card, selected, hinted, ignoresTaps }) {
    const name = card
      ? cardName(card)
      : place < 0
        ? gettext("Empty pile")
        : gettext("Face-down card");
    // Translators: for screen readers, a card that the hint points to.
    button.ariaLabel = card && hinted ? gettext("{card}, hinted", { card: name }) : name;
    button.ariaPressed = String(Boolean(selected));
    button.ariaDisabled = String(!card || Boolean(ignoresTaps));
    button.classList.toggle("hinted", Boolean(card && hinted));
  }

  /** @param {HTMLElement} button @param {Pile} pile @param {number} delay */
  add(button, pile, delay) {
    const card = cardElement(pile.card);
    button.append(card);
    if (pile.place >= this.#dealt) motion.arrive(card, rectOf(this.#talon), delay);
    else motion.appear(card);
  }

  /** @param {HTMLElement} button @param {Pile} was @param {Position} now @param {number} dealt */
  #remove(button, was, now, dealt) {
    const card = cardIn(button);
    if (!card) return;
    const place = rectOf(card);
    card.remove();
    if (was.card && [now.reserve, ...now.under].flat().includes(was.card)) return;
    motion.leave(
      this.#flights,
      card,
      place,
      rectOf(was.place >= dealt ? this.#talon : this.#cleared),
    );
  }

  /** @param {Position} position */
  #drawReserve({ reserve, cleared }) {
    this.#slots.forEach((slot, index) => {
      const [was, card] = [this.#reserve[index], reserve[index]];
      slot.ariaLabel = card
        ? gettext("Parked: {card}", { card: cardName(card) })
        : gettext("Empty slot");
      if (was === card) return;
      const old = cardIn(slot);
      old?.remove();
      if (old && cleared > this.#clearedCount) {
        motion.leave(this.#flights, old, rectOf(slot), rectOf(this.#cleared), index * 40);
      }
      if (!card) return;
      const element = slot.appendChild(cardElement(card));
      const origin = this.buttons[this.#piles.findIndex((pile) => pile.card === card)];
      if (origin) motion.arrive(element, rectOf(cardIn(origin) ?? origin));
      else motion.appear(element);
    });
  }
}
