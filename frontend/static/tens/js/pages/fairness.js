import { cardElement } from "../board/render.js";
import { cardName } from "../board/words.js";
import { PACK } from "../engine/cards.js";
import { find, pageData } from "../site/dom.js";
import { gettext } from "../site/i18n.js";

/** @param {string} text */
async function sha256(text) {
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text));
  return [...new Uint8Array(digest)].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** @param {string} key @param {string[]} names */
async function orderBy(key, names) {
  const keyed = await Promise.all(
    names.map(async (name) => (await sha256(`${key}:${name}`)) + name),
  );
  return keyed.sort().map((text) => text.slice(64));
}

/** @param {string[][]} families @param {(names: string[]) => Promise<string[]> | string[]} order */
async function packOf(families, order) {
  const cards = [];
  for (const family of families) {
    for (const group of await order(family)) {
      for (const rank of await order([...group])) {
        cards.push(...(await order(PACK.filter((card) => card[0] === rank))));
      }
    }
  }
  return cards;
}

/** The twin of games/engine/disguises.py. @param {string[]} deck @param {string} seed */
async function disguised(deck, seed) {
  const { disguise, families, piles, face_up } = pageData("recipe");
  const key = `${seed}:${disguise}`;
  const plain = await packOf(families, (names) => names);
  const own = await packOf(families, (names) => orderBy(key, names));
  const cards = deck.map((card) => own[plain.indexOf(card)]);
  const tops = await orderBy(`${key}:pile`, cards.slice(0, piles));
  if (!face_up) return [...tops, ...cards.slice(piles)];
  // Each top takes the rest of its pile with it.
  return cards.map((_, at) => cards[at - (at % piles) + cards.indexOf(tops[at % piles])]);
}

async function check() {
  if (!crypto.subtle)
    return gettext("Browsers withhold SHA-256 over plain HTTP. Use the shell lines below.");
  const seed = find("#seed").textContent ?? "";
  const commitment = await sha256(`${find("#seed").dataset.prefix}:${seed}`);
  if (commitment !== find("#commitment").textContent) {
    return gettext("The seed does not match the commitment.");
  }
  const deck = await orderBy(seed, [...PACK]);
  for (const card of document.querySelector("#recipe") ? await disguised(deck, seed) : deck) {
    find("#deck").append(
      Object.assign(cardElement(card), { role: "img", ariaLabel: cardName(card) }),
    );
  }
  find("#deck").hidden = false;
  return gettext("The seed matches the commitment. Your browser rebuilt this deck from it.");
}

find("#verdict").textContent = await check();
