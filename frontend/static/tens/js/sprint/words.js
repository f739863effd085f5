import { find } from "../site/dom.js";

/**
 * One of the sentences in the page's template, filled in.
 * @param {string} name @param {Record<string, string | number>} values
 */
export const sentence = (name, values = {}) =>
  (find("#sprint").dataset[name] ?? "").replace(/\{(\w+)\}/g, (_, key) => String(values[key]));
