/** The controls that the tool's options and the panel share. */
import { segmented, select } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { numberInput } from "../ui/numbers.js";

/** @import { Spec } from "../types.js" */
/** @import { Value } from "../ui/value.js" */

export const MAX_SIDE = 256;

/** @param {Value<boolean>} takes */
export const kindChoice = (takes) =>
  segmented(takes, {
    label: "Spring or sink",
    options: [
      { value: false, label: "Spring", tip: "It gives a material" },
      { value: true, label: "Sink", tip: "It takes a material away" },
    ],
  });

/** @param {Value<number>} rate */
export const rateInput = (rate) =>
  numberInput(rate, {
    label: "Rate: the share of steps in which each cell acts",
    name: "The rate",
    min: 0.001,
    max: 1,
    step: 0.05,
  });

/**
 * A menu that keeps up with the table. For a sink it also has 0, which is anything.
 * @param {Value<Spec>} spec @param {Value<number>} liquid @param {Value<boolean>} takes
 */
export function materialChoice(spec, liquid, takes) {
  const element = h("span", { class: "row" });
  let listed = "";
  function list() {
    const liquids = spec.value.liquids.map(({ id, name }) => ({ value: id, label: name }));
    const options = takes.value ? [{ value: 0, label: "Anything" }, ...liquids] : liquids;
    if (listed === JSON.stringify(options)) return;
    listed = JSON.stringify(options);
    element.replaceChildren(select(liquid, { label: "Material", options }));
  }
  for (const value of [spec, takes]) value.watch(list);
  return element;
}
