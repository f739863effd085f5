// Saved games and queues. Every release must read the formats in docs/developing/browser.md.
import { cookie } from "./dom.js";

const GUEST = "guest";

const loggedIn = () => cookie("tens_account") || GUEST;

/** Whose page this is. It is fixed at load, so an old tab never writes under the next player. */
export const owner = loggedIn();

export const ownerHasLeft = () => loggedIn() !== owner;

export const hasAccount = owner !== GUEST;

/** Stands in where the browser withholds storage or has filled it. */
const memory = new Map();

/** One owner's part of local storage, holding JSON. */
export class Shelf {
  /** @param {string} name */
  constructor(name) {
    this.prefix = `tens:1:${name}:`;
  }

  /**
   * @param {string} key
   * @param {(value: any) => unknown} isValid A value that fails this, or makes it throw, is null.
   * @returns {any}
   */
  get(key, isValid = () => true) {
    const name = this.prefix + key;
    try {
      const value = JSON.parse(memory.get(name) ?? localStorage.getItem(name));
      return isValid(value) ? value : null;
    } catch {
      return null;
    }
  }

  /** @param {string} key @param {unknown} value Null removes it. */
  set(key, value) {
    const name = this.prefix + key;
    try {
      if (value === null) localStorage.removeItem(name);
      else localStorage.setItem(name, JSON.stringify(value));
      memory.delete(name);
    } catch {
      memory.set(name, JSON.stringify(value));
    }
  }

  keys(start = "") {
    const names = new Set(memory.keys());
    try {
      for (const name of Object.keys(localStorage)) names.add(name);
    } catch {
      // Storage is withheld, so only the keys in memory count.
    }
    const mine = [...names].filter((name) => name.startsWith(this.prefix + start));
    return mine.map((name) => name.slice(this.prefix.length)).filter((key) => this.get(key));
  }
}

export const device = new Shelf("device");
export const shelf = new Shelf(owner);

/** The server merges a guest into the account that they log in to, and this does likewise. */
function adoptGuestsGames() {
  const guests = new Shelf(GUEST);
  const holdsMoves = (/** @type {any} */ game) => (game.queue ?? game.moves).length;
  for (const key of guests.keys()) {
    const [own, game] = [shelf.get(key, holdsMoves), guests.get(key)];
    const [kind, variant] = key.split(":");
    // Removed first, since full storage has no room for both.
    guests.set(key, null);
    if (!own) shelf.set(key, game);
    else if (["practice", "linked"].includes(kind) && game.moves?.length) {
      shelf.set(`spare:${variant}:${game.id}`, game);
    }
  }
}

if (hasAccount) adoptGuestsGames();
