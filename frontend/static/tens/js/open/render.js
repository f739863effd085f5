// Draws the buried cards, around the tops that every table has.
import { cardElement, Renderer } from "../board/render.js";
import { cardName, cardNames } from "../board/words.js";
import { pilesOf } from "../engine/plans.js";
import { positionAfter } from "../engine/rules.js";
import { find, findAll } from "../site/dom.js";
import { gettext } from "../site/i18n.js";
import { Spotlight } from "./partners.js";

/** @import { Pile } from "../board/table.js" */
/** @import { Card } from "../engine/cards.js" */
/** @import { Position } from "../engine/rules.js" */

const MOST_IN_ONE_ROW = 6;

export class OpenRenderer extends Renderer {
  #root;
  #layout;
  #stacks;
  #spotlight;
  /** The cards in this deal, once it has been drawn. */
  #size = 0;
  #drawn = "";

  /** @param {HTMLElement} root @param {AbortSignal} [signal] */
  constructor(root, signal) {
    super(root);
    this.#root = root;
    this.#layout = find(".stacks", root);
    this.#stacks = findAll(".stack", root);
    this.#spotlight = new Spotlight(this.#layout, signal);
  }

  /**
   * Up and down go through a pile's cards, and on to the next row's top.
   * @param {HTMLElement} from @param {number[]} step
   */
  neighbour(from, [across, down]) {
    const stacks = this.#stacks.filter((stack) => !stack.hidden);
    const pile = stacks.findIndex((stack) => stack.contains(from));
    if (pile < 0) return this.buttons[0];
    const cardsIn = (/** @type {number} */ at) =>
      stacks[at] ? findAll(".pile, .buried", stacks[at]) : [];
    const depth = cardsIn(pile).indexOf(from);
    if (across) return cardsIn(pile + across)[depth] ?? cardsIn(pile + across).at(-1);
    const columns = new Set(stacks.map((stack) => stack.offsetLeft)).size;
    return cardsIn(pile)[depth - down] ?? cardsIn(pile + down * columns)[0];
  }

  places() {
    const { piles, slots } = super.places();
    return { piles: piles.filter((_, pile) => !this.#stacks[pile].hidden), slots };
  }

  reset() {
    super.reset();
    for (const buried of findAll(".buried", this.#layout)) buried.remove();
    for (const button of this.buttons) button.ariaDescription = null;
    [this.#size, this.#drawn] = [0, ""];
  }

  /** @param {Pile[]} piles @param {Position} position @param {Card[]} deck */
  draw(piles, position, deck = []) {
    if (!this.#size) this.#layOut(positionAfter(position.variant, deck));
    super.draw(piles, position);
    // Until the tops turn, and during a pause, the cards beneath are face down too.
    const buried = position.under.map((cards, pile) =>
      cards.map((card) => (piles[pile].card ? card : null)),
    );
    const drawn = JSON.stringify([position.board, buried]);
    if (drawn !== this.#drawn) buried.forEach((cards, at) => void this.#bury(at, piles[at], cards));
    this.#root.style.setProperty("--progress", String(position.cleared / this.#size));
    this.#spotlight.follow(position, drawn !== this.#drawn);
    this.#drawn = drawn;
  }

  /** An uncovered card was there all along, so it comes from nowhere.
   * @param {HTMLElement} button @param {Pile} pile */
  add(button, pile) {
    button.append(cardElement(pile.card));
  }

  /** Fits the table to the deal, which may be a small puzzle. @param {Position} deal */
  #layOut(deal) {
    const piles = pilesOf(deal);
    const hasSets = piles.flat().some((card) => deal.variant.set_ranks.includes(card[0]));
    const places = piles.length + Number(hasSets);
    this.#size = piles.flat().length;
    this.#stacks.forEach((stack, pile) => {
      stack.hidden = pile >= piles.length;
    });
    find(".reserve", this.#layout).hidden = !hasSets;
    // The tab stop may have been on a pile that this deal does not have.
    for (const button of this.buttons) button.tabIndex = button === this.buttons[0] ? 0 : -1;
    const rows = places > MOST_IN_ONE_ROW ? 2 : 1;
    const depth = Math.max(...piles.map((pile) => pile.length));
    const shape = {
      places,
      depth,
      "wrapped-rows": rows,
      "wrapped-columns": Math.ceil(places / rows),
    };
    for (const [name, count] of Object.entries(shape)) {
      this.#layout.style.setProperty(`--${name}`, String(count));
    }
  }

  /** @param {number} pile @param {Pile} top @param {(Card | null)[]} cards From the top down. */
  #bury(pile, top, cards) {
    const [stack, button] = [this.#stacks[pile], this.buttons[pile]];
    const hadFocus = stack.querySelector(".buried:focus");
    const holders = cards.map((card, depth) => {
      const holder = Object.assign(document.createElement("span"), { className: "buried" });
      holder.style.setProperty("--level", String(cards.length - 1 - depth));
      holder.append(cardElement(card));
      const cover = depth ? cards[depth - 1] : top.card;
      if (!card || !cover) return holder;
      // Translators: {cover} is the name of the card that lies on it.
      const ariaLabel = gettext("{card}, under {cover}", {
        card: cardName(card),
        cover: cardName(cover),
      });
      return Object.assign(holder, { role: "img", tabIndex: -1, ariaLabel });
    });
    for (const old of findAll(".buried", stack)) old.remove();
    stack.append(...holders);
    // Not in the midst of drawing, since a move of the focus may itself change the table.
    if (hadFocus) queueMicrotask(() => button.focus());
    const known = cards.filter((card) => card !== null);
    // Translators: said of a pile's top card. {cards} names those beneath it.
    const beneath = gettext("It lies on {cards}.", { cards: cardNames(known) });
    button.ariaDescription = known.length ? beneath : null;
    button.style.setProperty("--level", String(cards.length));
  }
}
