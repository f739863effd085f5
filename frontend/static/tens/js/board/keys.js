import { RANKS } from "../engine/cards.js";
import { preference } from "../site/preferences.js";
import { openOverlay } from "../site/stray-taps.js";

/** @import { Renderer } from "./render.js" */
/** @import { Table } from "./table.js" */

/** @type {Record<string, string>} */
const ALIASES = { 1: "A", 0: "T", "؟": "?" };
/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** The boards on the page. The last, which had the focus most recently, gets the keys.
 * @type {HTMLElement[]} */
let boards = [];

/**
 * The character that a key stands for. Where the layout types none of ours, as a French one's
 * digit row and a Russian one's letters do not, it goes by where the key is.
 * @param {KeyboardEvent} event
 */
function characterOf({ key, code, keyCode, shiftKey }) {
  if (/^[a-z\d?؟]$/i.test(key)) return key.toUpperCase();
  const [, digit, letter] = code.match(/^(?:Digit(\d)|Key(\w))$/) ?? [];
  if (digit) return shiftKey ? "" : digit;
  const otherScript = /(?!\p{Script=Latin})[\p{L}\p{M}]/u.test(key);
  // Greek has ";" for Q, and Dvorak "'". Only the browser's keyCode says which is meant as Q.
  const standsIn = !/\p{L}/u.test(key) && keyCode === letter?.charCodeAt(0);
  return letter && (otherScript || standsIn) ? letter : "";
}

/**
 * What a key press asks for: a rank, a command's letter, "undo", "redo", or "" for nothing.
 * @param {KeyboardEvent} event
 */
export function shortcutOf(event) {
  const { ctrlKey, metaKey, altKey, shiftKey, repeat } = event;
  const character = repeat ? "" : characterOf(event);
  const shortcut = ALIASES[character] ?? character;
  // Windows reports AltGr, which some layouts need for "?", as Ctrl and Alt.
  if (altKey) return ctrlKey && shortcut === "?" ? "?" : "";
  if (!ctrlKey && !metaKey) return shortcut;
  if (character === "Z") return shiftKey ? "redo" : "undo";
  return character === "Y" && ctrlKey ? "redo" : "";
}

/**
 * @param {HTMLElement} root @param {Renderer} renderer
 * @param {() => Table | null} table
 * @param {Record<string, () => unknown>} commands By shortcut.
 * @param {AbortSignal} signal
 */
export function bindKeys(root, renderer, table, commands, signal) {
  const { buttons } = renderer;
  const others = () => boards.filter((other) => other !== root);
  const takeKeys = () => {
    boards = [...others(), root];
  };
  takeKeys();
  root.addEventListener("focusin", takeKeys, { signal });
  root.addEventListener("pointerdown", takeKeys, { signal });
  signal.addEventListener("abort", () => {
    boards = others();
  });

  // The board is one tab stop, at whichever pile had focus last.
  for (const button of buttons) {
    const moveTabStop = () => {
      for (const other of buttons) other.tabIndex = other === button ? 0 : -1;
    };
    button.addEventListener("focus", moveTabStop, { signal });
  }

  /** @param {KeyboardEvent} event */
  const onKey = (event) => {
    const { key, repeat, ctrlKey, metaKey, altKey } = event;
    const target = /** @type {HTMLElement} */ (event.target);
    if (boards.at(-1) !== root || target.matches?.("input, select, textarea")) return;
    // Enter, held a moment too long, would go on to press whatever comes under the focus.
    if (repeat && key === "Enter") return event.preventDefault();
    if (openOverlay()) return;
    const open = table()?.isOpen ? table() : null;
    const shortcut = shortcutOf(event);
    if (key in ARROWS && open && !(ctrlKey || metaKey || altKey)) {
      renderer.neighbour(target, ARROWS[key])?.focus();
    } else if (key === "Escape") open?.deselect();
    else if (!shortcut || (shortcut.length === 1 && !preference("keys"))) return;
    else if (shortcut in commands) commands[shortcut]();
    else if (RANKS.includes(shortcut) && open) {
      buttons[open.type(shortcut, buttons.indexOf(target))]?.focus();
    } else return;
    event.preventDefault();
  };
  // On the document, so that keys work before anything has the focus.
  root.ownerDocument.addEventListener("keydown", onKey, { signal });
}
