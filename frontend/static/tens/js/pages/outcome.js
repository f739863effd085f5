import { faceUp, penaltyMs } from "../play/game.js";
import { fill, find } from "../site/dom.js";
import { counted, scoreTime } from "../site/format.js";

/** @import { Game } from "../play/game.js" */

/**
 * Fills in the part of the result panel that dailies and practice share.
 * @param {Game} game @param {string} ending The heading if it was not won.
 */
export function fillOutcome(game, ending) {
  const view = game.view();
  const won = view.status === "won";
  const score = scoreTime(game.elapsedMs() + penaltyMs(view));
  const helps = [
    view.undos && counted(view.undos, "undo"),
    view.hints && counted(view.hints, "hint"),
  ];
  const help = new Intl.ListFormat("en-GB").format(helps.filter((words) => words !== 0));
  const penalty = help
    ? `Includes ${penaltyMs(view) / 1000} s for ${help}.`
    : "No undos, no hints.";
  const breakdown = won ? penalty : `Cleared in ${score}. ${help ? penalty : ""}`;
  const clean = won ? faceUp.howCleanly?.(view, score, penalty) : null;
  find('.lead [data-text="figure"]').classList.toggle("timed", won && !clean);
  fill({
    outcome: won ? "You won" : ending,
    figure: won ? (clean?.figure ?? score) : counted(view.position.cleared, "card"),
    breakdown: (clean?.breakdown ?? breakdown) + givenBack(game.givenBackMs ?? 0),
  });
}

/** @param {number} ms */
function givenBack(ms) {
  const sentence = find(".game").dataset.givenBack ?? "";
  return ms < 100 ? "" : ` ${sentence.replace("{seconds}", (ms / 1000).toFixed(1))}`;
}
