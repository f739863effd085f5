import { reveal } from "../site/dom.js";

/** @import { Board } from "../board/board.js" */
/** @import { ServerGame } from "../play/server-game.js" */

/**
 * Shows the cards, or the panel of templates/play/connection.html that says why not.
 * @param {Board} board @param {ServerGame} game One that the server has not finished.
 */
export function followConnection(board, game) {
  const isReconnecting = game.connection === "reconnecting";
  const isRefused = game.connection === "refused";
  reveal({ reconnecting: isReconnecting });
  // Paused, since keys would otherwise go on making moves behind the panel.
  if (board.table?.paused !== isRefused) board.table?.setPaused(isRefused);
  board.cover(isRefused ? "refused" : isReconnecting && game.view().finished ? "unsaved" : null);
}
