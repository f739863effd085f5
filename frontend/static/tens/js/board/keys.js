import { RANKS } from "../engine/cards.js";
import { preference } from "../site/preferences.js";

/** @import { Table } from "./table.js" */

/** @type {Record<string, string>} */
const RANK_ALIASES = { 1: "A", 0: "T" };

/**
 * @param {HTMLElement[]} buttons @param {number} columns @param {() => Table | null} table
 * @param {Record<string, () => unknown>} commands By key, in upper case.
 */
export function bindKeys(buttons, columns, table, commands) {
  /** @type {Record<string, number>} */
  const steps = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns };

  // The board is one tab stop, at whichever pile had focus last.
  for (const button of buttons) {
    button.addEventListener("focus", () => {
      for (const other of buttons) other.tabIndex = other === button ? 0 : -1;
    });
  }

  document.addEventListener("keydown", (event) => {
    const covered = document.querySelector("dialog[open], :popover-open");
    if (covered || event.ctrlKey || event.metaKey || event.altKey) return;
    const key = RANK_ALIASES[event.key] ?? event.key.toUpperCase();
    const open = table()?.isOpen ? table() : null;
    if (event.key in steps && open) {
      const from = buttons.indexOf(/** @type {HTMLElement} */ (event.target));
      buttons[from < 0 ? 0 : from + steps[event.key]]?.focus();
    } else if (key === "ESCAPE") open?.deselect();
    else if (event.repeat || key.length > 1 || !preference("keys")) return;
    else if (key in commands) commands[key]();
    else if (RANKS.includes(key) && open) buttons[open.type(key)]?.focus();
    else return;
    event.preventDefault();
  });
}
