/** Choosing the cells to export: the world, the selection, the view, or typed numbers. */
import { field, segmented } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { numberInput } from "../ui/numbers.js";
import { Value } from "../ui/value.js";
import { overlap, squaresUnder } from "../view/boxes.js";

/** @import { App } from "../app.js" */
/** @import { Box } from "../types.js" */

/** @param {App} app */
export function regionControls(app) {
  const { width, height } = app.spec.value;
  const selection = app.selection.value;
  const parts = app.selectedBoxes();
  const presets = [
    { value: "world", label: "Whole world", box: app.bounds },
    ...(selection ? [{ value: "selection", label: "Selection", box: overlap(selection, app.bounds) }] : []),
    { value: "view", label: "View", box: overlap(squaresUnder(app.view.visible), app.bounds) },
  ].filter(({ box }) => box[2] > 0 && box[3] > 0);
  const mode = new Value(presets.some(({ value }) => value === "selection") ? "selection" : "world");
  const region = new Value(presets[0].box);
  const numbers = region.value.map((number) => new Value(number));

  mode.watch((value) => {
    const box = presets.find((preset) => preset.value === value)?.box;
    if (!box) return;
    region.value = box;
    for (const [place, number] of numbers.entries()) number.value = box[place];
  });
  for (const [place, number] of numbers.entries()) {
    number.watch((typed) => {
      if (typed === region.value[place]) return;
      mode.value = "custom";
      region.value = /** @type {Box} */ (numbers.map(({ value }) => value));
    });
  }

  const limits = [
    { label: "Left", min: 0, max: width - 1 },
    { label: "Top", min: 0, max: height - 1 },
    { label: "Width", min: 1, max: () => width - numbers[0].value },
    { label: "Height", min: 1, max: () => height - numbers[1].value },
  ];
  const inputs = limits.map((limit, place) =>
    h("label", {}, h("span", { class: "dim" }, limit.label), numberInput(numbers[place], limit)),
  );
  const options = [...presets, { value: "custom", label: "Custom" }];
  return {
    region,
    values: () => ({
      // The whole world stays whole for a linked folder when it is resized.
      region: mode.value === "world" ? null : region.value,
      parts: mode.value === "selection" && parts.length > 1 ? parts : null,
    }),
    controls: [
      field("Region", segmented(mode, { label: "Region", options })),
      field("", h("div", { class: "export-box" }, ...inputs)),
    ],
  };
}
