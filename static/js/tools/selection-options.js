/** The controls that the selecting and placing tools share. */

import { checkbox, segmented } from "../ui/controls.js";
import { h } from "../ui/dom.js";

/** @import { Selection } from "./selection.js" */

/** @param {Selection} selection */
export const modeOption = (selection) =>
  segmented(selection.mode, {
    label: "What selecting does",
    options: [
      { value: "replace", label: "New selection", icon: "M5.5 5.5h13v13h-13z" },
      { value: "add", label: "Add to the selection", tip: "Add to the selection (hold Shift)", icon: "plus" },
      {
        value: "subtract",
        label: "Subtract from the selection",
        tip: "Subtract (hold Ctrl or Alt)",
        icon: "minus",
      },
    ],
  });

/** @param {Selection} selection */
export function pieceOptions(selection) {
  const turns = h("div", { class: "tool-buttons" });
  for (const id of ["flipX", "flipY", "turnLeft", "turnRight"])
    turns.append(selection.app.actions.button(`edit.${id}`, { repeats: true }));
  return [
    checkbox(selection.allLayers, {
      label: "All layers",
      tip: "Work on all layers and liquids, or only on the chosen layer",
    }),
    checkbox(selection.transparent, {
      label: "Skip empty cells",
      tip: "A piece's empty cells leave what is underneath",
    }),
    turns,
  ];
}
