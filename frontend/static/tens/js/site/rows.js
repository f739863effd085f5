import { find } from "./dom.js";

/**
 * Gives a list a copy of its template for each item, in order. Rows are kept from one call to the
 * next, so that a button in one keeps the focus, and a change in one can be animated.
 * @template Item
 * @param {string} name The list's id. Its template's is the same with "-row".
 * @param {Item[]} items @param {(item: Item) => string | number} keyOf
 * @param {(row: HTMLElement, item: Item, place: number) => void} draw
 */
export function drawList(name, items, keyOf, draw) {
  const list = find(`#${name}`);
  const { content } = /** @type {HTMLTemplateElement} */ (find(`#${name}-row`));
  const keys = items.map((item) => String(keyOf(item)));
  const wanted = new Set(keys);
  /** @type {Map<string, HTMLElement>} */
  const kept = new Map();
  for (const row of /** @type {HTMLElement[]} */ ([...list.children])) {
    if (wanted.has(row.dataset.key ?? "")) kept.set(row.dataset.key ?? "", row);
    else row.remove();
  }
  items.forEach((item, place) => {
    const row =
      kept.get(keys[place]) ?? /** @type {HTMLElement} */ (find("li", content).cloneNode(true));
    row.dataset.key = keys[place];
    if (list.children[place] !== row) list.insertBefore(row, list.children[place] ?? null);
    draw(row, item, place);
  });
}
