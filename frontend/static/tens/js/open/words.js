// What the face-up table says. The sentences are in templates/play/open_words.html.
import { listed } from "../board/words.js";
import { pilesOf } from "../engine/plans.js";
import { kindOf } from "../engine/rules.js";
import { movesUndoneBy, UNDO_PENALTY_MS } from "../play/game.js";
import { find } from "../site/dom.js";
import { clockTime } from "../site/format.js";

/** @import { Table } from "../board/table.js" */
/** @import { Card } from "../engine/cards.js" */
/** @import { View } from "../play/game.js" */
/** @import { OpenTable } from "./table.js" */

/** @param {string} name @param {Record<string, string | number>} values */
export function say(name, values = {}) {
  const { content } = /** @type {HTMLTemplateElement} */ (find("#open-words"));
  const singular = values.count === 1 ? content.getElementById(`${name}-1`) : null;
  const sentence = (singular ?? find(`#${name}`, content)).textContent ?? "";
  return sentence.replace(/\{(\w+)\}/g, (_, key) => String(values[key]));
}

/** @param {Card[]} cards @param {Table} table */
export const cardsTurned = (cards, table) =>
  table.isOpen ? say("uncovered", { cards: listed(cards) }) : "";

/** That a game is lost is told only by a hint, until no move is left. @param {Table} table */
export function trouble(table) {
  const { view, movesBack } = /** @type {OpenTable} */ (table);
  const cost = say("cost", { seconds: UNDO_PENALTY_MS / 1000 });
  if (movesBack) return { text: say("earlier", { count: movesBack }), undos: movesBack, cost };
  if (!table.isOpen) return null;
  if (view.hint && kindOf(view.hint) === "undo") {
    const undos = movesUndoneBy(view.hint);
    return { text: say("lost", { count: undos }), undos, cost };
  }
  const isStuck = view.status === "stuck";
  if (view.hint === "resign" || (isStuck && !view.line.length)) {
    return { text: say("hopeless"), undos: 0 };
  }
  return isStuck ? { text: say("stuck") } : null;
}

/** @param {Table} table @param {number[]} [_rows] */
export function wholeBoard(table, _rows, tellsTime = true) {
  const { position } = table.view;
  if (!table.allTurned()) return "";
  const piles = pilesOf(position).map((cards, pile) =>
    say(cards.length ? "pile" : "empty-pile", { number: pile + 1, cards: listed(cards) }),
  );
  const parked = position.reserve.length ? say("parked", { cards: listed(position.reserve) }) : "";
  const time = tellsTime ? say("time", { time: clockTime(table.game.elapsedMs()) }) : "";
  return [...piles, parked, say("cleared", { count: position.cleared }), time].join(" ");
}

/**
 * What a win's result leads with, and the line below it. The twin of leaderboards/sharing.py.
 * @param {View} view @param {string} time @param {string} penalty A sentence on undos and hints.
 */
export function howCleanly({ undos, hints }, time, penalty) {
  const figure = say(undos ? "turns" : hints ? "hints" : "first-try", { count: undos || hints });
  return { figure, breakdown: `${say("solved-in", { time })} ${penalty}` };
}
