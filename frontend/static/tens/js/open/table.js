// The face-up table's state. It adds looking back at an earlier position, and going there.
import { Table } from "../board/table.js";
import { exactHint, undoOf } from "../engine/open-solver.js";
import { viewOf } from "../play/game.js";

/** @import { Card } from "../engine/cards.js" */
/** @import { Move } from "../engine/rules.js" */
/** @import { View } from "../play/game.js" */

let lastHint = { question: "", move: "" };

/** A game asks at every look, so the last answer is kept. @param {View} view @returns {Move} */
export function hintIn({ position: { variant }, deck, line }) {
  const question = [variant.piles, deck, line].join();
  if (question !== lastHint.question) lastHint = { question, move: exactHint(variant, deck, line) };
  return lastHint.move;
}

export class OpenTable extends Table {
  /** How many moves before the present `view` is. Nothing can be played until it is 0. */
  movesBack = 0;
  /** The line that is being looked back along. */
  #line = "";

  /** @returns {boolean} */
  get isOpen() {
    return super.isOpen && !this.movesBack;
  }

  get canLookBack() {
    return super.isOpen;
  }

  /** Shows an earlier position, with the move that was made from it. @param {number} moves */
  lookBack(moves) {
    const now = this.game.view();
    const back = this.canLookBack ? Math.min(Math.max(moves, 0), now.line.length) : 0;
    if (back === this.movesBack) return;
    [this.movesBack, this.selected, this.#line] = [back, null, now.line.join()];
    this.follow();
  }

  follow(now = this.game.view()) {
    // Another tab may have moved, and then what was being looked at is no longer that far back.
    if (now.finished || now.line.join() !== this.#line) this.movesBack = 0;
    if (!this.movesBack) return super.follow(now);
    const kept = now.line.length - this.movesBack;
    const then = viewOf(now.position.variant, now.deck, { ...now, line: now.line.slice(0, kept) });
    super.follow({ ...then, hint: now.line[kept] });
  }

  /** However many moves, it is one undo. */
  undo(count = this.movesBack ? 0 : 1) {
    const { line } = this.game.view();
    const moves = Math.min(count, line.length);
    if (!this.canLookBack || !moves) return;
    this.movesBack = 0;
    this.undone.push(...line.slice(-moves).reverse());
    this.act(undoOf(moves));
  }

  /** When stuck too, since only a hint says how far to go back. */
  get canHint() {
    return this.isOpen && !this.view.hint;
  }

  /** Choosing a card is also how one looks for its partners, so a second choice is no slip.
   * @param {Card} card */
  choose(card) {
    const first = this.selected;
    if (first && first !== card && !this.canPair(first, card)) this.selected = null;
    super.choose(card);
  }

  /**
   * Which card of a rank is taken matters here, so a key never picks one of several partners.
   * It goes round them instead.
   * @param {string} rank @param {number} [focused]
   */
  type(rank, focused = -1) {
    const { selected } = this;
    const cards = this.piles().map(({ card }) => card);
    const fitting = cards.flatMap((card, pile) =>
      card?.[0] === rank && card !== selected ? [{ card, pile }] : [],
    );
    if (!fitting.length) return super.type(rank);
    const { card, pile } = fitting.find((each) => each.pile > focused) ?? fitting[0];
    if (!(selected && fitting.length > 1 && this.canPair(selected, card))) this.choose(card);
    return pile;
  }
}
