// What the lobby, the rivals' bars and the podium share: a list with a row for each racer.
import { PACK } from "../engine/cards.js";
import { drawList } from "../site/rows.js";

/** @import { Race, Racer } from "./feed.js" */

/** @param {Race} race */
export const ownSeat = (race) => race.racers.find(({ player }) => player === race.you);

/** @param {Racer} racer */
export const nameOf = ({ player, recording }) => (recording ? `Recording of ${player}` : player);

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
