/**
 * The element that the page's template promises.
 * @param {string} selector @param {ParentNode} within
 */
export function find(selector, within = document) {
  const element = within.querySelector(selector);
  if (!element) throw new Error(`The page has no ${selector}`);
  return /** @type {HTMLElement} */ (element);
}

/** @param {string} selector @param {ParentNode} within */
export const findAll = (selector, within = document) =>
  /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);

/** @param {string} selector @param {ParentNode} within */
export const dialog = (selector, within = document) =>
  /** @type {HTMLDialogElement} */ (find(selector, within));

/**
 * What Django's json_script left in the page.
 * @param {string} id
 */
export const pageData = (id) => JSON.parse(find(`#${id}`).textContent ?? "");

/**
 * Writes text, never markup, into each [data-text=name]. Unchanged text is left alone.
 * @param {Record<string, string | number>} texts @param {ParentNode} within
 */
export function fill(texts, within = document) {
  for (const [name, text] of Object.entries(texts)) {
    for (const element of findAll(`[data-text="${name}"]`, within)) {
      if (element.textContent !== String(text)) element.textContent = String(text);
    }
  }
}

/**
 * Shows or hides each [data-if=name].
 * @param {Record<string, boolean>} conditions @param {ParentNode} within
 */
export function reveal(conditions, within = document) {
  for (const [name, holds] of Object.entries(conditions)) {
    for (const element of findAll(`[data-if="${name}"]`, within)) element.hidden = !holds;
  }
}

/**
 * Binds each [data-do=name].
 * @param {Record<string, () => unknown>} actions
 * @param {ParentNode} within @param {AbortSignal} [signal] Unbinds them.
 */
export function onClick(actions, within = document, signal = undefined) {
  for (const [name, action] of Object.entries(actions)) {
    for (const button of findAll(`[data-do="${name}"]`, within)) {
      button.addEventListener("click", action, { signal });
    }
  }
}

/**
 * Runs when the player comes back to the tab, or the network does.
 * @param {() => unknown} action
 */
export function onReturn(action) {
  document.addEventListener("visibilitychange", () => document.hidden || action());
  addEventListener("focus", action);
  addEventListener("online", action);
}

/** @param {string} name */
export function cookie(name) {
  const prefix = document.head?.querySelector("[name=cookie-prefix]")?.getAttribute("content");
  return document.cookie.match(`(?:^|; )${prefix ?? ""}${name}=([^;]*)`)?.[1] ?? "";
}
