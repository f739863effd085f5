import { api, pause } from "../site/api.js";
import { fill, find, reveal } from "../site/dom.js";
import { ordinal } from "../site/format.js";
import { fillOutcome } from "./outcome.js";

/** @import { ServerGame } from "../play/server-game.js" */

const RANK_TRIES = 5;

/** @param {ServerGame} game A finished one, which the server has saved. */
export async function fillResult(game) {
  const day = `${game.session.date}/${game.variant.id}`;
  fillOutcome(game, game.session.timed_out ? "Time ran out" : "You resigned");
  fill({ standing: "" });
  reveal({ guest: false });
  find("#board-link").setAttribute("href", `/leaderboard/${day}/`);

  for (let tries = 0; tries < RANK_TRIES; tries++) {
    const { ok, body } = await api(`challenges/${day}/leaderboard/`);
    if (ok) return body.me && fillStanding(body.me, body.count);
    await pause(2000);
  }
}

/** @param {{rank: number, listed: boolean}} me @param {number} count */
function fillStanding({ rank, listed }, count) {
  const field = (listed ? count : count + 1).toLocaleString("en");
  fill({ standing: `You ${listed ? "are" : "would be"} ${ordinal(rank)} of ${field}` });
  reveal({ guest: !listed });
}
