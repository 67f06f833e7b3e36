/** Picking what is seen in a cell, and its layer, to paint with. */

import { Area } from "./area.js";
import { outlineArea } from "./drawing.js";
import { Probe } from "./probe.js";

/** @import { App } from "../app.js" */
/** @import { Cell, Layer, Spec } from "../types.js" */
/** @import { Kit } from "./kit.js" */

/** A hidden layer is seen through a rule layer that draws from it. @param {Spec} spec @param {Layer} layer */
export const isSeen = ({ layers }, { id, visible }) =>
  visible || layers.some((other) => other.visible && other.rules?.source === id);

/** The frontmost visible thing in a cell. @param {App} app @param {Cell} at */
async function seenAt(app, at) {
  const { cell } = await app.net.send("cell", { at });
  const { layers, blocks, liquids } = app.spec.value;
  const backToFront = layers.flatMap((one) => [
    ...(one.name === "blocks" ? ["liquids"] : []),
    ...(isSeen(app.spec.value, one) ? [one.name] : []),
  ]);
  const layer = backToFront.findLast((name) => cell[name]);
  const row = layer && (layer === "liquids" ? liquids : blocks).find(({ id }) => id === cell[layer]);
  return row ? { layer, id: row.id, name: row.name, turned: "turned" in row ? row.turned : null } : null;
}

/** Resolves to whether there was anything to pick. @param {App} app @param {Cell} at */
export function pick(app, at) {
  const picking = seenAt(app, at).then((seen) => {
    if (!seen) return false;
    const [id, flip] = seen.turned ?? [seen.id, 0];
    (seen.layer === "liquids" ? app.liquid : app.block).value = id;
    app.layer.value = seen.layer;
    app.motif.value = null;
    app.flip.value = flip;
    return true;
  });
  app.track(picking);
  return picking;
}

/** @param {Kit} kit */
export function addPicker(kit) {
  const { app } = kit;
  const probe = new Probe(app, "picker", (cell) => seenAt(app, cell));
  kit.add({
    id: "picker",
    label: "Picker",
    key: "K",
    group: 1,
    order: 90,
    icon: "M12.5 6.5l5 5M14 8l3.3-3.3a1.8 1.8 0 0 1 2.5 2.5L16.5 10.5M13.5 7.5L5 16l-1 4 4-1 8.5-8.5",
    hint: "Click to paint with what you see there, on its layer · Alt+click does this with any painting tool",
    cursor: "crosshair",
    async up(pointer) {
      if ((await pick(app, pointer.cell)) && app.tools.current.value === "picker") {
        app.tools.current.value = kit.previousTool === "eraser" ? "brush" : kit.previousTool;
      }
    },
    draw(ctx, frame) {
      if (app.pointer.value) outlineArea(ctx, frame, Area.of([[...app.pointer.value, 1, 1]]));
    },
    caption: () => probe.answer && { text: `${probe.answer.name} on ${probe.answer.layer}` },
  });
}
