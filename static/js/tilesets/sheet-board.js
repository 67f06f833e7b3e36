/** A sheet as it is laid out, on which a rectangle of cells is chosen by dragging, or with Shift and the arrows. */
import { boxBetween } from "../tools/shapes.js";
import { h } from "../ui/dom.js";
import { Value } from "../ui/value.js";

/** @import { Box, Cell } from "../types.js" */

/** @type {Record<string, Cell>} */
const WAYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class SheetBoard {
  /** What is marked, in cells of the sheet. */
  box = new Value(/** @type {Box | null} */ (null));
  #image = h("img", { alt: "", draggable: false });
  #mark = h("span", { class: "patch-mark" });
  element = h(
    "div",
    {
      class: "sheet-board checker pixelated",
      tabIndex: 0,
      role: "application",
      "aria-label": "The sheet. Drag, or use Shift and the arrows, to choose tiles",
    },
    this.#image,
    this.#mark,
  );
  #size = { columns: 1, rows: 1, pitch: 16 };
  /** @type {Cell} */
  #from = [0, 0];
  /** @type {Cell} */
  #to = [0, 0];

  /** @param {(box: Box) => unknown} onchoose Called once the user has finished. */
  constructor(onchoose) {
    const { element } = this;
    const choose = () => onchoose(boxBetween(this.#from, this.#to));
    element.addEventListener("pointerdown", (press) => {
      if (press.button) return;
      element.setPointerCapture(press.pointerId);
      this.#reach(this.#cellAt(press), false);
      element.onpointermove = (move) => this.#reach(this.#cellAt(move), true);
      element.onlostpointercapture = () => {
        element.onpointermove = element.onlostpointercapture = null;
        element.blur(); // The arrows are the world's again.
        choose();
      };
    });
    element.addEventListener("keydown", (event) => {
      const way = WAYS[event.key];
      if (!way) return;
      event.preventDefault();
      this.#reach([this.#to[0] + way[0], this.#to[1] + way[1]], event.shiftKey);
      choose();
    });
    this.box.watch(() => this.#placeMark());
  }

  /** @param {string} src @param {number} columns @param {number} rows @param {number} pitch CSS pixels a cell. */
  show(src, columns, rows, pitch) {
    this.#size = { columns, rows, pitch };
    this.element.style.setProperty("--pitch", `${pitch}px`);
    Object.assign(this.#image, { src, width: columns * pitch, height: rows * pitch });
    this.#placeMark();
  }

  /** @param {PointerEvent} event @returns {Cell} */
  #cellAt({ clientX, clientY }) {
    const [{ left, top }, { pitch }] = [this.#image.getBoundingClientRect(), this.#size];
    return [Math.floor((clientX - left) / pitch), Math.floor((clientY - top) / pitch)];
  }

  /** @param {Cell} cell @param {boolean} extending */
  #reach([x, y], extending) {
    const { columns, rows, pitch } = this.#size;
    this.#to = [Math.max(0, Math.min(x, columns - 1)), Math.max(0, Math.min(y, rows - 1))];
    if (!extending) this.#from = this.#to;
    this.box.value = boxBetween(this.#from, this.#to);
    // A drag past the edge of what is shown scrolls on.
    const view = /** @type {HTMLElement} */ (this.element.parentElement);
    const [left, top] = this.#to.map((place) => place * pitch);
    view.scrollTo(
      Math.min(left, Math.max(view.scrollLeft, left + pitch - view.clientWidth)),
      Math.min(top, Math.max(view.scrollTop, top + pitch - view.clientHeight)),
    );
  }

  #placeMark() {
    const [left, top, width, height] = (this.box.value ?? []).map((cells) => `${cells * this.#size.pitch}px`);
    Object.assign(this.#mark.style, { left, top, width, height });
    this.#mark.hidden = !this.box.value;
  }
}
