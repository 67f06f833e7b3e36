/** A list whose rows are kept and updated in place, so that the focus and a click under way survive an edit. */

/**
 * @template Item
 * @param {HTMLElement} list
 * @param {(place: number) => {element: HTMLElement, show(item: Item): void}} makeRow
 * @returns {(items: Item[]) => void}
 */
export function keptRows(list, makeRow) {
  /** @type {ReturnType<typeof makeRow>[]} */
  const rows = [];
  return (items) => {
    for (const { element } of rows.splice(items.length)) element.remove();
    for (const [place, item] of items.entries()) {
      if (!rows[place]) {
        rows[place] = makeRow(place);
        list.append(rows[place].element);
      }
      rows[place].show(item);
    }
  };
}

/** Fills an element afresh only when what it depends on has changed. @param {HTMLElement} element */
export function refiller(element) {
  let shown = "";
  return (/** @type {unknown} */ inputs, /** @type {() => (Node | string)[]} */ children) => {
    if (shown === JSON.stringify(inputs)) return;
    shown = JSON.stringify(inputs);
    element.replaceChildren(...children());
  };
}
