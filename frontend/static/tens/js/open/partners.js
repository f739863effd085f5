// Shows and tells where the cards lie that a card could leave with.

import { cardName } from "../board/words.js";
import { cardValue } from "../engine/cards.js";
import { pilesOf } from "../engine/plans.js";
import { findAll } from "../site/dom.js";
import { gettext, ngettext } from "../site/i18n.js";

/** @import { Card } from "../engine/cards.js" */
/** @import { Position, Variant } from "../engine/rules.js" */
/** @import { OpenTable } from "./table.js" */

const HOLD_MS = 600;
const STILL_PX = 16;

/** @param {Variant} variant @param {Card} card @param {Card} other */
export const arePartners = ({ set_ranks, pair_total }, card, other) =>
  card !== other &&
  (set_ranks.includes(card[0])
    ? card[0] === other[0]
    : cardValue(card) + cardValue(other) === pair_total);

/** @param {EventTarget | null} target @returns {HTMLElement | null} */
const holderOf = (target) => /** @type {Element} */ (target)?.closest(".pile, .buried, .slot");

/** "" if it holds none, or a back. @param {Element | null} holder @returns {Card} */
function cardOn(holder) {
  const face = /** @type {HTMLElement | null} */ (holder?.querySelector(".card"));
  return `${face?.dataset.rank ?? ""}${face?.dataset.suit ?? ""}`;
}

/** Marks the partners of the card that is pressed, chosen, pointed at or focused. */
export class Spotlight {
  /** @type {Variant | null} */
  #variant = null;
  #area;
  /** @type {HTMLElement | null} */
  #pointedAt = null;
  /** @type {PointerEvent | null} */
  #press = null;
  /** A card that was tapped, held or focused, until the next is or it moves. */
  #lookedAt = "";

  /** @param {HTMLElement} area @param {AbortSignal} [signal] */
  constructor(area, signal) {
    this.#area = area;
    /** @param {string} type @param {(event: any) => unknown} handle */
    const on = (type, handle) => {
      const listener = (/** @type {Event} */ event) => {
        handle(event);
        this.#draw();
      };
      area.addEventListener(type, listener, { signal, capture: true });
    };
    on("pointerover", ({ target, pointerType }) => {
      this.#pointedAt = pointerType === "touch" ? null : holderOf(target);
    });
    on("pointerout", () => {
      this.#pointedAt = null;
    });
    on("pointerdown", (down) => {
      const card = cardOn(holderOf(down.target));
      this.#lookedAt = card === this.#lookedAt && !down.target.closest(".pile") ? "" : card;
      this.#press = down;
    });
    on("pointerup", (up) => this.#release(up));
    on("pointercancel", (up) => this.#release(up));
    on("focusin", ({ target }) => {
      if (target.matches(":focus-visible")) this.#lookedAt = cardOn(target);
    });
    on("focusout", ({ target }) => {
      if (!this.#press && cardOn(target) === this.#lookedAt) this.#lookedAt = "";
    });
    on("contextmenu", (event) => event.preventDefault());
  }

  /** @param {Position} position @param {boolean} hasMoved */
  follow({ variant }, hasMoved) {
    this.#variant = variant;
    if (hasMoved) [this.#lookedAt, this.#pointedAt] = ["", null];
    this.#draw();
  }

  /** A tap would park a king, so a finger that rests on one only looks. @param {PointerEvent} up */
  #release(up) {
    const down = this.#press;
    this.#press = null;
    if (!down || !holderOf(down.target)?.matches(".pile")) return;
    const isHeld =
      up.pointerType === "touch" &&
      up.timeStamp - down.timeStamp > HOLD_MS &&
      Math.hypot(up.x - down.x, up.y - down.y) < STILL_PX;
    if (isHeld && this.#variant?.set_ranks.includes(this.#lookedAt[0])) up.stopPropagation();
    else this.#lookedAt = "";
  }

  #draw() {
    const chosen = this.#area.querySelector('.pile[aria-pressed="true"]');
    const looks = [this.#lookedAt, cardOn(this.#pointedAt)].filter(Boolean);
    const holders = findAll(".pile, .buried, .slot", this.#area);
    const isBuried = (/** @type {Card} */ card) =>
      holders.some((holder) => cardOn(holder) === card && !holder.matches(".pile"));
    // On the way from a chosen card to its partner, other tops must not take the light.
    const card = (chosen ? (looks.findLast(isBuried) ?? cardOn(chosen)) : looks.at(-1)) ?? "";
    for (const holder of holders) {
      const [variant, other] = [this.#variant, cardOn(holder)];
      const isPartner = variant && card && other && arePartners(variant, card, other);
      holder.classList.toggle("partner", Boolean(isPartner));
      holder.classList.toggle("looked-at", card !== "" && other === card);
    }
  }
}

/** @param {Position} position @param {Card} card */
export function wherePartnersLie(position, card) {
  const isPartner = (/** @type {Card} */ other) => arePartners(position.variant, card, other);
  const inPiles = pilesOf(position).flatMap((cards, pile) =>
    cards.filter(isPartner).map((other) => {
      const count = cards.indexOf(other);
      const where = { card: cardName(other), number: pile + 1 };
      if (!count) return gettext("The {card} is on top of pile {number}.", where);
      return ngettext(
        "The {card} is in pile {number}, under {count} card.",
        "The {card} is in pile {number}, under {count} cards.",
        count,
        where,
      );
    }),
  );
  const parked = position.reserve
    .filter(isPartner)
    .map((other) => gettext("The {card} is parked.", { card: cardName(other) }));
  // Translators: the cards that it could leave with. A sentence on each follows.
  const heading = gettext("Partners of the {card}:", { card: cardName(card) });
  return [heading, ...inPiles, ...parked].join(" ");
}

/**
 * For screen readers: when a card is chosen, and when a buried one is pressed.
 * @param {OpenTable} table @param {HTMLElement} root
 * @param {(sentence: string) => void} announce @param {AbortSignal} signal
 */
export function announcePartners(table, root, announce, signal) {
  const tell = (/** @type {Card | null} */ card) =>
    card && announce(wherePartnersLie(table.view.position, card));
  let chosen = table.selected;
  const onChange = () => {
    if (table.selected !== chosen) tell(table.selected);
    chosen = table.selected;
  };
  const onPress = (/** @type {any} */ { type, key, target }) => {
    if (type === "click" || key === "Enter" || key === " ") tell(cardOn(target.closest(".buried")));
  };
  table.addEventListener("change", onChange, { signal });
  for (const type of ["click", "keydown"]) root.addEventListener(type, onPress, { signal });
}
