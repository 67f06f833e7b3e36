/** Dragging a row of a list to another's place. Rows that take part have `data-row`, which names them. */

const DRAG_PIXELS = 5;

/** @param {HTMLElement} handle @param {HTMLElement} row @param {(over: number) => unknown} drop Given the row whose place it takes. */
export function dragToReorder(handle, row, drop) {
  Object.assign(handle.style, { userSelect: "none", webkitUserSelect: "none", touchAction: "none" });
  handle.addEventListener("pointerdown", (press) => {
    if (press.button) return;
    const rows = [...(row.parentElement?.querySelectorAll(/** @type {"section"} */ ("[data-row]")) ?? [])];
    let over = row;
    handle.setPointerCapture(press.pointerId);
    handle.onpointermove = ({ clientY }) => {
      if (over === row && Math.abs(clientY - press.clientY) < DRAG_PIXELS) return;
      delete over.dataset.drop;
      over = rows.findLast((one) => one.getBoundingClientRect().top <= clientY) ?? rows[0];
      over.scrollIntoView({ block: "nearest" });
      if (over !== row) over.dataset.drop = rows.indexOf(over) < rows.indexOf(row) ? "above" : "below";
    };
    handle.onlostpointercapture = () => {
      handle.onpointermove = handle.onlostpointercapture = null;
      delete over.dataset.drop;
      if (over !== row) drop(Number(over.dataset.row));
    };
  });
}
