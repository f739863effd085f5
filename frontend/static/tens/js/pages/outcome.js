import { faceUp, penaltyMs } from "../play/game.js";
import { fill, find } from "../site/dom.js";
import { listed, scoreTime } from "../site/format.js";
import { gettext, ngettext, number } from "../site/i18n.js";

/** @import { Game, View } from "../play/game.js" */

/**
 * Fills in the part of the result panel that dailies and practice share.
 * @param {Game} game @param {string} ending The heading if it was not won.
 */
export function fillOutcome(game, ending) {
  const view = game.view();
  const won = view.status === "won";
  const score = scoreTime(game.elapsedMs() + penaltyMs(view));
  const penalty = penaltyNote(view);
  const isHelped = view.undos + view.hints > 0;
  // Translators: how long a game took that was not won. The number of cards is above it.
  const took = gettext("Cleared in {time}.", { time: score });
  const breakdown = won ? penalty : `${took} ${isHelped ? penalty : ""}`;
  const clean = won ? faceUp.howCleanly?.(view, score, penalty) : null;
  find('.lead [data-text="figure"]').classList.toggle("timed", won && !clean);
  fill({
    outcome: won ? gettext("You won") : ending,
    figure: won
      ? (clean?.figure ?? score)
      : ngettext("{count} card", "{count} cards", view.position.cleared),
    breakdown: `${clean?.breakdown ?? breakdown} ${givenBack(game.givenBackMs ?? 0)}`.trim(),
  });
}

/** @param {View} view */
function penaltyNote(view) {
  const helps = [
    // Translators: moves taken back.
    view.undos ? ngettext("{count} undo", "{count} undos", view.undos) : "",
    view.hints ? ngettext("{count} hint", "{count} hints", view.hints) : "",
  ].filter(Boolean);
  if (!helps.length) return gettext("No undos, no hints.");
  const cost = { seconds: penaltyMs(view) / 1000, helps: listed(helps) };
  // Translators: said of a game's time. {helps} is "2 undos", "1 hint", or a list of both.
  return gettext("Includes {seconds} s for {helps}.", cost);
}

/** @param {number} ms */
export function givenBack(ms) {
  if (ms < 100) return "";
  const seconds = number(ms / 1000, 1);
  return gettext("The server was slow, so {seconds} s came off the clock.", { seconds });
}
