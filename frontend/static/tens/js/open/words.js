// What the face-up table says.
import { cardNames, costOf, progress } from "../board/words.js";
import { pilesOf } from "../engine/plans.js";
import { kindOf } from "../engine/rules.js";
import { movesUndoneBy } from "../play/game.js";
import { gettext, ngettext } from "../site/i18n.js";

/** @import { Table } from "../board/table.js" */
/** @import { Card } from "../engine/cards.js" */
/** @import { View } from "../play/game.js" */
/** @import { OpenTable } from "./table.js" */

/** @param {number} count */
export const movesAgo = (count) =>
  // Translators: the table shows the position as it was so many moves ago.
  ngettext("{count} move back.", "{count} moves back.", count);

/** @param {number} count */
function lostSince(count) {
  if (count === 1) return gettext("Your last move lost the game.");
  return ngettext(
    "The game could last be won {count} move ago.",
    "The game could last be won {count} moves ago.",
    count,
  );
}

/** @param {Card[]} cards @param {Table} table */
export const cardsTurned = (cards, table) =>
  // Translators: {cards} names one or more cards that a move has laid bare.
  table.isOpen ? gettext("Uncovered {cards}.", { cards: cardNames(cards) }) : "";

/** That a game is lost is told only by a hint, until no move is left. @param {Table} table */
export function trouble(table) {
  const { view, movesBack } = /** @type {OpenTable} */ (table);
  const cost = costOf(1);
  if (movesBack) return { text: movesAgo(movesBack), undos: movesBack, cost };
  if (!table.isOpen) return null;
  if (view.hint && kindOf(view.hint) === "undo") {
    const undos = movesUndoneBy(view.hint);
    return { text: lostSince(undos), undos, cost };
  }
  const isStuck = view.status === "stuck";
  if (view.hint === "resign" || (isStuck && !view.line.length)) {
    return { text: gettext("This deal could not be won."), undos: 0 };
  }
  return isStuck
    ? { text: gettext("No move is left. Slide back to an earlier one, or ask for a hint.") }
    : null;
}

/** @param {Table} table @param {number[]} [_rows] */
export function wholeBoard(table, _rows, tellsTime = true) {
  const { position } = table.view;
  if (!table.allTurned()) return "";
  const piles = pilesOf(position).map((cards, pile) =>
    cards.length
      ? gettext("Pile {number}: {cards}.", { number: pile + 1, cards: cardNames(cards) })
      : gettext("Pile {number} is empty.", { number: pile + 1 }),
  );
  return [...piles, progress(table, tellsTime)].join(" ");
}

/**
 * What a win's result leads with, and the line below it. The twin of leaderboards/sharing.py.
 * @param {View} view @param {string} time @param {string} penalty A sentence on undos and hints.
 */
export function howCleanly({ undos, hints }, time, penalty) {
  const breakdown = [gettext("Solved in {time}.", { time }), penalty].join(" ");
  if (undos) {
    // Translators: the headline of a win: how often the player went back to an earlier move.
    return { figure: ngettext("{count} turn back", "{count} turns back", undos), breakdown };
  }
  if (hints) return { figure: ngettext("{count} hint", "{count} hints", hints), breakdown };
  // Translators: the headline of a win with no undo and no hint.
  return { figure: gettext("First try"), breakdown };
}
