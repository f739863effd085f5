// What the lobby, the rivals' bars and the podium share: a list with a row for each racer.
import { PACK } from "../engine/cards.js";
import { find } from "../site/dom.js";

/** @import { Race, Racer } from "./feed.js" */

/** @param {Race} race */
export const ownSeat = (race) => race.racers.find(({ player }) => player === race.you);

/** @param {Racer} racer */
export const nameOf = ({ player, recording }) => (recording ? `Recording of ${player}` : player);

/** @param {HTMLElement} row @param {Pick<Racer, "state" | "cleared">} racer */
export function drawProgress(row, { state, cleared }) {
  row.style.setProperty("--progress", String(state === "won" ? 1 : cleared / PACK.length));
}

/**
 * Gives the list a copy of its template for each racer, in order. Rows are kept from one call to
 * the next, so that a button in one keeps the focus.
 * @param {string} name The list's id. Its template's is the same with "-row".
 * @param {Racer[]} racers @param {(row: HTMLElement, racer: Racer) => void} draw
 */
export function drawRows(name, racers, draw) {
  const list = find(`#${name}`);
  const { content } = /** @type {HTMLTemplateElement} */ (find(`#${name}-row`));
  const rows = /** @type {HTMLElement[]} */ ([...list.children]);
  for (const row of rows) {
    if (!racers.some(({ player }) => player === row.dataset.player)) row.remove();
  }
  racers.forEach((racer, place) => {
    const kept = rows.find((row) => row.dataset.player === racer.player);
    const row = kept ?? /** @type {HTMLElement} */ (find("li", content).cloneNode(true));
    row.dataset.player = racer.player;
    if (list.children[place] !== row) list.insertBefore(row, list.children[place] ?? null);
    draw(row, racer);
  });
}
