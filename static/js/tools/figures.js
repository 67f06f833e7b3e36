/** The tools that are dragged out and paint when let go: line, rectangle and ellipse. */

import { segmented } from "../ui/controls.js";
import { Value } from "../ui/value.js";
import { Area } from "./area.js";
import { Ink } from "./ink.js";
import { maskControl } from "./mask.js";
import { brushShape, brushSize, option, shapeOption, sizeOption } from "./options.js";
import { searchAround } from "./search.js";
import { boxBetween, figure, snapped, stroke } from "./shapes.js";

/** @import { Paint, Rectangle } from "../net/commands.js" */
/** @import { Box, Cell, Pointer, Tool } from "../types.js" */
/** @import { Kit } from "./kit.js" */
/** @import { Shape } from "./shapes.js" */

/** @typedef {{op: "paint" | "rectangle" | "ellipse", fields: Partial<Paint & Rectangle>, cells: Area, box: Box}} Figure */

/** @param {Kit} kit */
export function addFigures(kit) {
  const mask = option("Mask", maskControl(kit.app));
  const lineOptions = [sizeOption(brushSize), shapeOption(), mask];
  addFigure(
    kit,
    {
      id: "line",
      label: "Line",
      key: "L",
      order: 30,
      icon: "M5 19L19 5",
      hint: "Drag a line · Shift keeps it straight or diagonal · Right button erases",
      size: brushSize,
      options: () => lineOptions,
    },
    (from, pointer) => {
      const to = pointer.shift ? snapped(from, pointer.cell) : pointer.cell;
      const [points, size, shape] = [[from, to], brushSize.value, brushShape.value];
      return {
        op: "paint",
        fields: { points, size, shape },
        cells: stroke(points, size, shape),
        box: boxBetween(from, to),
      };
    },
  );

  const style = new Value("filled");
  const thickness = new Value(1);
  const thicknessOption = sizeOption(thickness, "Thickness", "Outline thickness");
  const options = [
    segmented(style, {
      label: "Style",
      options: [
        { value: "filled", label: "Filled" },
        { value: "outlined", label: "Outlined" },
      ],
    }),
    mask,
    thicknessOption,
  ];
  style.watch((chosen) => {
    thicknessOption.hidden = chosen === "filled";
  });
  /** @param {"rectangle" | "ellipse"} op @param {Shape} shape @returns {(from: Cell, pointer: Pointer) => Figure} */
  const boxed = (op, shape) => (from, pointer) => {
    const box = boxBetween(from, pointer.cell, pointer.shift);
    const outline = style.value === "filled" ? 0 : thickness.value;
    return { op, fields: { box, outline }, cells: figure(box, shape, outline), box };
  };
  const shared = { size: thickness, options: () => options };
  addFigure(
    kit,
    {
      id: "rectangle",
      label: "Rectangle",
      key: "U",
      order: 40,
      icon: "M4 6h16v12H4z",
      hint: "Drag a rectangle · Shift makes a square · Right button erases",
      ...shared,
    },
    boxed("rectangle", "square"),
  );
  addFigure(
    kit,
    {
      id: "ellipse",
      label: "Ellipse",
      key: "O",
      order: 50,
      icon: "M12 5.5a8.5 6.5 0 1 0 0 13a8.5 6.5 0 0 0 0-13z",
      hint: "Drag an ellipse · Shift makes a circle · Right button erases",
      ...shared,
    },
    boxed("ellipse", "round"),
  );
}

/**
 * @param {Kit} kit @param {Omit<Tool, "group"> & {size: Value<number>}} tool
 * @param {(from: Cell, pointer: Pointer) => Figure} trace
 */
function addFigure(kit, tool, trace) {
  const { app } = kit;
  /** @type {{ink: Ink, from: Cell, spared: Area} | null} */
  let drag = null;
  /** @type {Pointer | null} */
  let latest = null;
  const traced = () => latest && app.pointer.value && trace(drag?.from ?? latest.cell, latest);
  const cancel = () => {
    const dragging = Boolean(drag);
    drag = null;
    return dragging;
  };

  kit.add({
    ...tool,
    group: 1,
    cursor: "crosshair",
    cancel,
    deactivate: cancel,
    down(pointer) {
      const ink = Ink.press(kit, pointer);
      if (!ink) return;
      const begun = { ink, from: pointer.cell, spared: new Area() };
      [drag, latest] = [begun, pointer];
      const marking = sparedBy(ink, pointer.cell).then((spared) => {
        begun.spared = spared;
        app.view.redraw();
      });
      app.track(marking);
    },
    move(pointer) {
      latest = pointer;
    },
    up(pointer) {
      if (!drag) return;
      const { op, fields, cells, box } = trace(drag.from, pointer);
      drag.ink.startAt(box);
      drag.ink.apply(op, fields, drag.ink.reach(cells).minus(drag.spared), cells);
      drag = null;
    },
    draw(ctx, frame) {
      const { cells, box } = traced() ?? {};
      if (!cells || !box) return;
      drag?.ink.startAt(box);
      if (drag) drag.ink.propose(ctx, frame, cells, drag.ink.reach(cells).minus(drag.spared));
      else new Ink(kit).propose(ctx, frame, cells);
    },
    caption() {
      const box = drag && traced()?.box;
      return box ? { text: `${box[2]} × ${box[3]}` } : new Ink(kit).warning;
    },
  });
}

/** The cells nearby that a mask, or rock in the way of liquid, keeps as they are. @param {Ink} ink @param {Cell} cell */
async function sparedBy({ kit, layer, only }, cell) {
  if (only === null && layer !== "liquids") return new Area();
  const open = only === null ? { holding: 0, layer: "blocks" } : { holding: only, layer };
  const { found, searched } = await searchAround(kit, cell, open);
  return searched.minus(found);
}
