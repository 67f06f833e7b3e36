/** The tools that paint what is like the clicked cell: fill and replace. */

import { count } from "../ui/dom.js";
import { contains } from "../view/boxes.js";
import { Ink } from "./ink.js";
import { Probe } from "./probe.js";
import { searchAround } from "./search.js";

/** @import { Cell, Tool } from "../types.js" */
/** @import { Kit } from "./kit.js" */

const KIND = { unmasked: true };

/** @param {Kit} kit */
export function addBuckets(kit) {
  addBucket(kit, "wand", {
    id: "fill",
    label: "Fill",
    key: "F",
    group: 1,
    order: 60,
    icon: "M8 3l9 9-7 7-6.5-6.5L10.5 5.5M4 12h13M20 15.5c-1 1.5-1.5 2.3-1.5 3a1.5 1.5 0 0 0 3 0c0-.7-.5-1.5-1.5-3z",
    hint: "Click to fill the joined cells that are alike · Right button empties them · Alt+click picks",
  });
  addBucket(kit, "like", {
    id: "replace",
    label: "Replace",
    key: "G",
    group: 1,
    order: 70,
    icon: "M4 4h6v6H4zM14 14h6v6h-6zM14 6h4v5M16 9l2 2 2-2M10 18H6v-5M4 15l2-2 2 2",
    hint: "Click a cell to replace all like it on the layer, or in the selection · Right button removes them",
  });
}

/** @param {Kit} kit @param {"wand" | "like"} search The kind of selection that takes the same cells. @param {Tool & {id: "fill" | "replace"}} tool */
function addBucket(kit, search, tool) {
  const { app } = kit;
  /** @param {Cell} cell */
  const ask = async (cell) => {
    const layer = app.layer.value;
    return { layer, ...(await searchAround(kit, cell, { [search]: cell, layer }, kit.selection.value)) };
  };
  const probe = new Probe(app, tool.id, ask, [app.layer, kit.selection], ({ found }, cell) =>
    found.has(cell),
  );

  kit.add({
    ...tool,
    cursor: "crosshair",
    down(pointer) {
      const ink = Ink.press(kit, pointer, KIND);
      if (!ink || !contains(app.bounds, ...pointer.cell)) return;
      const known = probe.answer?.layer === ink.layer && probe.answer.found.has(pointer.cell);
      ink.apply(tool.id, { at: pointer.cell }, (known && probe.answer?.found) || null);
    },
    draw(ctx, frame) {
      if (probe.answer) new Ink(kit, KIND).propose(ctx, frame, probe.answer.found, probe.answer.found, 0.5);
    },
    caption() {
      const { answer } = probe;
      const warning = new Ink(kit, KIND).warning;
      if (warning || !answer) return warning;
      const more = search === "like" ? " nearby, and all others" : answer.goesOn ? " or more" : "";
      return { text: count(answer.found.count, "cell") + more };
    },
  });
}
