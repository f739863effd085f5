// What a game with every card face up puts in place of the usual: see `faceUp` in play/game.js.
import { find } from "../site/dom.js";
import { gettext } from "../site/i18n.js";
import { bindHistory } from "./history.js";
import { announcePartners } from "./partners.js";
import { cardsTurned, trouble, wholeBoard } from "./words.js";

/** @import { Board } from "../board/board.js" */
/** @import { OpenTable } from "./table.js" */

export { winnableDeck } from "../engine/open-solver.js";
export { Dealer } from "./dealer.js";
export { OpenRenderer as Renderer } from "./render.js";
export { hintIn, OpenTable as Table } from "./table.js";
export { howCleanly } from "./words.js";
export const words = { cardsTurned, trouble, wholeBoard };

/** @param {Board} board @param {HTMLElement} root @param {AbortSignal} signal Ends with the game. */
export function attach(board, root, signal) {
  const table = /** @type {OpenTable} */ (board.table);
  find(".stacks", root).ariaLabel = gettext(
    "Board. Arrow keys move between piles and through them, and question mark lists the keys.",
  );
  bindHistory(table, root, signal);
  announcePartners(table, root, (sentence) => board.announce(sentence), signal);
}
