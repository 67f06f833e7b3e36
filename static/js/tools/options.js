/** The brushes' sizes and shape, and their controls. */

import { segmented } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { numberInput } from "../ui/numbers.js";
import { Value } from "../ui/value.js";

/** @import { Kit } from "./kit.js" */
/** @import { Shape } from "./shapes.js" */

const SIZES = [1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 16, 20, 24, 32, 48, 64, 96, 128, 192, 256];

export const brushSize = new Value(1);
export const brushShape = new Value(/** @type {Shape} */ ("round"));

/** A caption and its controls, for the bar over the canvas. @param {string} caption @param {Node[]} controls */
export const option = (caption, ...controls) =>
  h("div", { class: "tool-option" }, h("span", { class: "dim" }, caption), ...controls);

/** @param {Value<number>} size */
export function sizeOption(size, caption = "Size", label = "Brush size") {
  const onwards = () => SIZES.findLastIndex((step) => step <= size.value);
  // The slider walks the same steps as the keys, since small sizes matter most.
  const steps = h("input", {
    type: "range",
    min: "0",
    max: String(SIZES.length - 1),
    "aria-label": `${label}, in steps`,
    "data-tip": `${label}: [ smaller, ] larger`,
    oninput: () => {
      size.value = SIZES[steps.valueAsNumber];
    },
  });
  size.watch((cells) => {
    steps.value = String(onwards());
    steps.ariaValueText = String(cells);
  });
  return option(caption, steps, numberInput(size, { label, min: 1, max: SIZES[SIZES.length - 1] }));
}

export const shapeOption = () =>
  segmented(brushShape, {
    label: "Brush shape",
    options: [
      { value: "round", label: "Round brush", icon: "M12 5a7 7 0 1 0 0 14a7 7 0 0 0 0-14z" },
      { value: "square", label: "Square brush", icon: "M5.5 5.5h13v13h-13z" },
    ],
  });

/** @param {Kit} kit */
export function addSizeActions(kit) {
  /** @param {string} id @param {string} label @param {string} key @param {(size: number) => number | undefined} next */
  const add = (id, label, key, next) =>
    kit.app.actions.add({
      id,
      label,
      keys: [key],
      repeat: true,
      enabled: () => Boolean(kit.tool?.size),
      run() {
        const size = kit.tool?.size;
        if (size) size.value = next(size.value) ?? size.value;
        kit.app.view.redraw();
      },
    });
  add("tool.smaller", "Smaller brush", "[", (size) => SIZES.findLast((step) => step < size));
  add("tool.larger", "Larger brush", "]", (size) => SIZES.find((step) => step > size));
}
