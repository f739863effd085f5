// Saved games and queues. docs/browser.md gives the format, which every release must still read.
import { cookie } from "./dom.js";

const GUEST = "guest";

/** Whose page this is. It is fixed at load, so an old tab never writes under the next player. */
export const owner = cookie("tens_account") || GUEST;

/** Stands in where the browser withholds storage or has filled it. */
const memory = new Map();

export class Shelf {
  /** @param {string} name */
  constructor(name) {
    this.prefix = `tens:1:${name}:`;
  }

  /** @param {string} key @returns {any} */
  get(key) {
    try {
      return JSON.parse(memory.get(this.prefix + key) ?? localStorage.getItem(this.prefix + key));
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
      // Memory is all there is.
    }
    const mine = [...names].filter((name) => name.startsWith(this.prefix + start));
    return mine.map((name) => name.slice(this.prefix.length)).filter((key) => this.get(key));
  }
}

export const device = new Shelf("device");
export const shelf = new Shelf(owner);

// The server merges a guest into the account that they log in to, and this does likewise.
if (owner !== GUEST) {
  const guests = new Shelf(GUEST);
  for (const key of guests.keys()) {
    shelf.set(key, shelf.get(key) ?? guests.get(key));
    guests.set(key, null);
  }
}
