/** Rows that outlive a change to the list that they show, and so keep the focus. */
import { h } from "../ui/dom.js";
import { Value } from "../ui/value.js";

/** @param {string} title */
export const heading = (title, tip = title) => h("th", { scope: "col", "data-tip": tip }, title);

/**
 * Returns the function that shows a list in `parent`. Items that stay must keep their order.
 * @template T
 * @param {HTMLElement} parent
 * @param {(item: T) => unknown} keyOf
 * @param {(item: Value<T>) => HTMLElement} makeRow
 */
export function keyedRows(parent, keyOf, makeRow) {
  /** @type {Map<unknown, {item: Value<T>, element: HTMLElement}>} */
  const rows = new Map();
  return (/** @type {T[]} */ items) => {
    const keys = new Set(items.map(keyOf));
    for (const [key, { element }] of rows) if (!keys.has(key) && rows.delete(key)) element.remove();
    for (const [place, latest] of items.entries()) {
      const item = rows.get(keyOf(latest))?.item ?? new Value(latest);
      item.value = latest;
      if (rows.has(keyOf(latest))) continue;
      const element = parent.insertBefore(makeRow(item), parent.children[place] ?? null);
      rows.set(keyOf(latest), { item, element });
    }
  };
}
