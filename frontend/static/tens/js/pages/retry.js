// Another try from a moment of a finished game. It is kept only for a reload, and never uploaded.
import { Board } from "../board/board.js";
import { LocalGame, unplayed } from "../play/local-game.js";
import { find, onClick, pageData, reveal } from "../site/dom.js";
import { gettext } from "../site/i18n.js";

/** @import { SavedPractice } from "../play/local-game.js" */

/** @type {{deck: string[], line: string[]}} */
const { deck, line } = pageData("start");
const board = new Board(find(".game"));

const fromThere = () => ({ ...unplayed(deck), moves: [...line], times_ms: line.map(() => 0) });

/** @param {SavedPractice} record */
function play(record) {
  const game = new LocalGame(pageData("variant"), record);
  const follow = () => {
    const { finished, status } = game.view();
    history.replaceState(game.saved(), "");
    reveal({ solved: status === "won", stopped: status !== "won" });
    board.cover(finished ? "result" : null);
  };
  board.show(game);
  board.say(gettext("Play on from here. Your result stays as it is."));
  game.runClock(true);
  game.addEventListener("change", follow);
  follow();
}

onClick({ again: () => play(fromThere()) });
play(history.state ?? fromThere());
