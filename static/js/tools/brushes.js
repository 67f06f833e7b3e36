/** The tools that paint while they are dragged: brush, eraser, spray and liquid brush. */

import { numberInput } from "../ui/numbers.js";
import { Value } from "../ui/value.js";
import { Area } from "./area.js";
import { outlineArea, WARNING } from "./drawing.js";
import { Ink } from "./ink.js";
import { maskControl } from "./mask.js";
import { brushShape, brushSize, option, shapeOption, sizeOption } from "./options.js";
import { stroke as covered } from "./shapes.js";
import { hitBy, Stroke } from "./stroke.js";
import { boxAround, copiesAlong, Tiling } from "./tiling.js";

/** @import { Cell, Tool } from "../types.js" */
/** @import { InkKind } from "./ink.js" */
/** @import { Kit } from "./kit.js" */
/** @import { Tip } from "./stroke.js" */

const HABITS = "Right button erases · Shift+click draws a line · Alt+click picks · [ and ] size";

/** @param {Kit} kit */
export function addBrushes(kit) {
  addBrush(kit, {
    id: "brush",
    label: "Brush",
    key: "B",
    group: 1,
    order: 10,
    icon: "M20 4c-3 .8-7.5 5.2-9.5 8.2l1.8 1.8c3-2 7-7 7.7-10zM9.5 14c-2.2 0-3 1.4-3.2 3-.2 1.3-.9 2-2.3 2.5 4 1.3 8 0 7.3-3.7z",
    hint: HABITS,
  });
  addBrush(
    kit,
    {
      id: "eraser",
      label: "Eraser",
      key: "E",
      group: 1,
      order: 20,
      icon: "M8.5 19.5l-4.5-4.5L14.5 4.5l6 6-9 9zM9 10l6 6M11.5 19.5H20",
      hint: "Erases on the chosen layer · Shift+click erases a line · [ and ] size",
    },
    { erases: true },
  );
  addBrush(
    kit,
    {
      id: "spray",
      label: "Spray",
      key: "S",
      group: 1,
      order: 80,
      icon: "M5 11h8v9H5zM7 11V7h4v4M15 7h.01M18 5h.01M18 9h.01M21 3h.01M21 7h.01M21 11h.01",
      hint: HABITS,
    },
    { size: new Value(9), percent: new Value(15) },
  );
  addBrush(
    kit,
    {
      id: "liquid-brush",
      label: "Liquid brush",
      key: "Q",
      group: 3,
      order: 10,
      icon: "drop",
      hint: HABITS,
    },
    { liquid: true, size: new Value(5) },
  );
}

/**
 * @param {Kit} kit @param {Tool} tool
 * @param {InkKind & {size?: Value<number>, percent?: Value<number>}} kind With `percent`, it sprays.
 */
function addBrush(kit, tool, { size = brushSize, percent, ...kind } = {}) {
  const { app } = kit;
  /** @type {Stroke | Tiling | null} */
  let stroke = null;
  /** Where the last stroke ended, for Shift+click. @type {Cell | null} */
  let lastEnd = null;
  let held = { shift: false, alt: false };
  let seed = 0;

  /** @returns {Tip} */
  const tip = () => ({
    size: size.value,
    shape: brushShape.value,
    spray: percent && { seed, density: percent.value / 100 },
  });
  /** @param {Cell} cell */
  const path = (cell) => (held.shift && lastEnd && !stroke ? [lastEnd, cell] : [cell]);
  const reseed = () => {
    [seed] = crypto.getRandomValues(new Uint32Array(1));
  };
  const finish = () => {
    if (stroke instanceof Stroke) stroke.flush();
    lastEnd = stroke?.end ?? lastEnd;
    stroke = null;
    reseed();
  };
  /** The brush lays a motif down whole. Other tools only take their cells' blocks from it. @param {Ink} ink */
  const laid = (ink) => (percent ? null : ink.motif);
  const tipOptions = [sizeOption(size), shapeOption()];
  for (const value of [app.motif, app.layer]) {
    value.watch(() => {
      for (const element of tipOptions) element.hidden = Boolean(laid(new Ink(kit, kind)));
    });
  }
  const options = [
    ...tipOptions,
    ...(percent
      ? [option("Density %", numberInput(percent, { label: "Spray density", min: 1, max: 100 }))]
      : []),
    option("Mask", maskControl(app, kind.liquid ? "liquids" : undefined)),
  ];

  kit.add({
    ...tool,
    size,
    cursor: "crosshair",
    options: () => options,
    activate: reseed,
    deactivate: finish,
    down(pointer) {
      held = pointer;
      const ink = Ink.press(kit, pointer, kind);
      const [motif, points] = [ink && laid(ink), path(pointer.cell)];
      stroke = ink && (motif ? new Tiling(ink, motif, points) : new Stroke(ink, tip(), points));
    },
    move(pointer) {
      held = pointer;
      stroke?.extend(pointer.cell);
    },
    up(pointer) {
      stroke?.extend(pointer.cell);
      finish();
    },
    cancel() {
      const cancelled = stroke;
      stroke = null;
      cancelled?.cancel();
      return Boolean(cancelled);
    },
    draw(ctx, frame) {
      const cell = app.pointer.value;
      if (!cell) return;
      if (held.alt && !stroke) return outlineArea(ctx, frame, covered([cell], 1, "square"));
      const [ink, shape] = [new Ink(kit, kind), covered(path(cell), size.value, brushShape.value)];
      const [motif, [first]] = [laid(ink), path(cell)];
      if (motif && !(stroke instanceof Stroke)) {
        ink.startAt(boxAround(motif, first));
        if (!stroke) ink.propose(ctx, frame, Area.of(copiesAlong(motif, first, first, cell)));
      } else if (stroke) outlineArea(ctx, frame, shape, kind.erases ? WARNING : undefined);
      else ink.propose(ctx, frame, shape, hitBy(tip(), ink, path(cell)));
    },
    caption: () => (stroke ? null : new Ink(kit, kind).warning),
  });
}
