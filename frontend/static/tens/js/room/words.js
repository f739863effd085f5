import { find } from "../site/dom.js";

/**
 * A sentence from the page's #words, with its {blanks} filled in.
 * @param {string} name @param {Record<string, string | number | null>} blanks
 */
export const worded = (name, blanks = {}) =>
  (find("#words").dataset[name] ?? "").replace(/\{(\w+)\}/g, (_, blank) => String(blanks[blank]));
