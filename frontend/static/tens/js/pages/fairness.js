import { cardElement } from "../board/render.js";
import { cardName, PACK } from "../engine/cards.js";
import { find } from "../site/dom.js";

/** @param {string} text */
async function sha256(text) {
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text));
  return [...new Uint8Array(digest)].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

async function check() {
  if (!crypto.subtle)
    return "Browsers withhold SHA-256 over plain HTTP. Use the shell lines below.";
  const { textContent: seed, dataset } = find("#seed");
  if ((await sha256(`${dataset.prefix}:${seed}`)) !== find("#commitment").textContent) {
    return "The seed does not match the commitment.";
  }
  const keyed = await Promise.all(
    PACK.map(async (card) => (await sha256(`${seed}:${card}`)) + card),
  );
  for (const card of keyed.sort().map((key) => key.slice(-2))) {
    find("#deck").append(
      Object.assign(cardElement(card), { role: "img", ariaLabel: cardName(card) }),
    );
  }
  find("#deck").hidden = false;
  return "The seed matches the commitment. Your browser rebuilt this deck from it.";
}

find("#verdict").textContent = await check();
