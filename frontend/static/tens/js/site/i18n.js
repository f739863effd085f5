// Words in the page's language. Django's catalogue script is loaded for any but English.

/** @typedef {Record<string, string | number>} Values */
/**
 * @typedef {object} Catalogue
 * @property {(text: string) => string} gettext
 * @property {(context: string, text: string) => string} pgettext
 * @property {(one: string, many: string, count: number) => string} ngettext
 */

const catalogue = /** @type {{django?: Catalogue}} */ (globalThis).django;
const root = globalThis.document?.documentElement;
const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/;

/** For Intl. Digits are Latin in every language, like those on the cards. */
export const LOCALE = `${catalogue ? root.lang : "en-GB"}-u-nu-latn`;

/** @param {number} value @param {number} decimals */
export const number = (value, decimals = 0) =>
  value.toLocaleString(LOCALE, {
    minimumFractionDigits: decimals,
    maximumFractionDigits: decimals,
  });

/** So that a name's direction cannot reorder the words around it. @param {string} text */
export const isolated = (text) =>
  root?.dir === "rtl" || RIGHT_TO_LEFT.test(text) ? `\u2068${text}\u2069` : text;

/** @param {string} text @param {Values} values */
const filled = (text, values) =>
  text.replace(/\{(\w+)\}/g, (_, name) => {
    const value = values[name];
    return typeof value === "number" ? value.toLocaleString(LOCALE) : isolated(value);
  });

/** @param {string} text A literal, with {blanks}. @param {Values} values */
export const gettext = (text, values = {}) => filled(catalogue?.gettext(text) ?? text, values);

/** @param {string} context @param {string} text @param {Values} values */
export const pgettext = (context, text, values = {}) =>
  filled(catalogue?.pgettext(context, text) ?? text, values);

/**
 * The blank {count} is filled in without being given again.
 * @param {string} one @param {string} many @param {number} count @param {Values} values
 */
export const ngettext = (one, many, count, values = {}) =>
  filled(catalogue?.ngettext(one, many, count) ?? (count === 1 ? one : many), { count, ...values });
