// What the board says, on the screen and to a screen reader.
import { cardName, isKnown, rankName } from "../engine/cards.js";
import { cardsOf, isWon, kindOf, positionAfter } from "../engine/rules.js";
import { parkedTooEarly, solve } from "../engine/solver.js";
import { UNDO_PENALTY_MS } from "../play/game.js";
import { clockTime, counted } from "../site/format.js";

/** @import { Card } from "../engine/cards.js" */
/** @import { Move } from "../engine/rules.js" */
/** @import { View } from "../play/game.js" */
/** @import { Table } from "./table.js" */

/** @param {Card[]} cards */
export const listed = (cards) => new Intl.ListFormat("en-GB").format(cards.map(cardName));

/** @param {Move} move */
export function moveMade(move) {
  if (kindOf(move) === "undo") return "Undone.";
  const cards = listed(cardsOf(move));
  /** @type {Record<string, string>} */
  const sentences = {
    pair: `Paired ${cards}.`,
    single: `Removed ${cards}.`,
    park: `Parked ${cards}.`,
    sweep: "Swept the board.",
  };
  return sentences[kindOf(move)] ?? "";
}

/** @param {Card[]} cards @param {Table} _table */
export const cardsTurned = (cards, _table) => `Dealt ${listed(cards)}.`;

/** @param {Move} move */
export function advice(move) {
  const cards = listed(cardsOf(move));
  /** @type {Record<string, string>} */
  const sentences = {
    pair: `Pair the ${cards}.`,
    single: `Remove the ${cards}.`,
    park: `Park the ${cards}.`,
    sweep: "Only face cards are left. Tap one to sweep them away.",
  };
  return sentences[kindOf(move)] ?? "Nothing more can be cleared.";
}

/**
 * Why the game cannot go on, and how many undos lead back to before the fault.
 * @param {View} view
 */
export function diagnosis({ deck, position, line }) {
  const { variant, reserve, cleared } = position;
  // A deck with unknown cards is a daily's, and so it is winnable.
  const best = deck.every(isKnown) ? solve(positionAfter(variant, deck)) : null;
  const early = parkedTooEarly(position);
  const undos = early ? line.length - line.indexOf(`park ${reserve[0]}`) : 0;
  const cost = `${counted(undos, "undo")}, +${(undos * UNDO_PENALTY_MS) / 1000} s`;
  const rank = early ? rankName(reserve[0]) : "";
  if (!best || isWon(best)) return { text: `You parked a ${rank} too early.`, undos, cost };
  if (cleared < best.cleared) {
    const text = `This deal could not be won, and you also parked a ${rank} too early.`;
    return { text, undos, cost };
  }
  return {
    text: `This deal could not be won. Best play clears ${counted(cleared, "card")}.`,
    undos: 0,
    cost,
  };
}

/**
 * What the note says before all else. With `undos` it offers the way back, and with 0 a new deal.
 * @param {Table} table @returns {{text: string, undos?: number, cost?: string} | null}
 */
export function trouble(table) {
  const { view } = table;
  const isLost = (table.allTurned() && view.deadEnd) || view.hint === "undo";
  return table.isOpen && isLost ? diagnosis(view) : null;
}

/** @param {Table} table @param {number[]} rows Each pile's. */
export function wholeBoard(table, rows, tellsTime = true) {
  const { reserve, talon, cleared } = table.view.position;
  const piles = table.piles().map(({ place, card }, pile) => {
    const row = rows[pile] === rows[pile - 1] ? "" : `Row ${rows[pile]}: `;
    return row + (card ? cardName(card) : place < 0 ? "empty" : "face down");
  });
  const parked = reserve.length ? `Parked: ${listed(reserve)}. ` : "";
  const counts = `${talon.length} in the talon, ${cleared} cleared`;
  const time = tellsTime ? `, time ${clockTime(table.game.elapsedMs())}` : "";
  return `${piles.join(", ")}. ${parked}${counts}${time}.`;
}
