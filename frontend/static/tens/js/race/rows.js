// What the lobby, the rivals' bars and the podium share: a list with a row for each racer.
import { PACK } from "../engine/cards.js";
import { gettext, ngettext } from "../site/i18n.js";
import { drawList } from "../site/rows.js";

/** @import { Race, Racer } from "./feed.js" */

/** @param {Race} race */
export const ownSeat = (race) => race.racers.find(({ player }) => player === race.you);

/** @param {Racer} racer */
export const nameOf = ({ player, recording }) =>
  recording ? gettext("Recording of {name}", { name: player }) : player;

/** @param {number} count */
export const cardCount = (count) => ngettext("{count} card", "{count} cards", count);

/** @param {number} count */
export const winCount = (count) => ngettext("{count} win", "{count} wins", count);

/** @param {HTMLElement} row @param {Pick<Racer, "state" | "cleared">} racer */
export function drawProgress(row, { state, cleared }) {
  row.style.setProperty("--progress", String(state === "won" ? 1 : cleared / PACK.length));
}

/** @param {string} name @param {Racer[]} racers @param {(row: HTMLElement, racer: Racer) => void} draw */
export function drawRows(name, racers, draw) {
  drawList(
    name,
    racers,
    ({ player }) => player,
    (row, racer) => {
      row.dataset.player = racer.player;
      draw(row, racer);
    },
  );
}
