/** The tools that select, by rectangle and by wand. Either moves the selection when it is dragged. */

import { checkbox } from "../ui/controls.js";
import { count } from "../ui/dom.js";
import { Value } from "../ui/value.js";
import { contains } from "../view/boxes.js";
import { Area, sameCell } from "./area.js";
import { Carry } from "./carry.js";
import { fillArea, outlineArea, SELECTED, WARNING } from "./drawing.js";
import { Probe } from "./probe.js";
import { searchAround } from "./search.js";
import { modeOption, pieceOptions } from "./selection-options.js";
import { boxBetween } from "./shapes.js";

/** @import { Cell, Pointer, Tool } from "../types.js" */
/** @import { Caption, Kit } from "./kit.js" */
/** @import { Mode, Selection } from "./selection.js" */

/** @typedef {{from: Cell, to: Cell, mode: Mode}} Drag */
/**
 * @typedef {object} Selector
 * @property {(drag: Drag, isInside: boolean) => unknown} select `isInside` is a click on the selection.
 * @property {(drag: Drag | null) => Area | undefined} preview
 * @property {(drag: Drag | null) => Caption | null} caption
 * @property {Node[]} [controls]
 */

const HABITS = "Shift adds · Ctrl or Alt subtracts · Drag the selection to move it";

/** @param {Kit} kit @param {Selection} selection */
export function addSelectors(kit, selection) {
  const common = { group: 2, hint: HABITS };
  const frame = "M4 8V5h3M10.5 5h3M17 5h3v3M20 11v2M20 16v3h-3M13.5 19h-3M7 19H4v-3M4 13v-2";
  const star = "M4 20L14 10M16.5 3v2.5M21 7.5h-2.5M20 4l-1.5 1.5M12 4.5l1.3 1.3M19.5 12l-1.3-1.3";
  const byBox = { id: "select", label: "Select", key: "R", order: 10, icon: frame };
  const byWand = { id: "wand", label: "Magic wand", key: "W", order: 20, icon: star };
  addSelector(kit, selection, { ...common, ...byBox }, boxSelector(selection));
  addSelector(kit, selection, { ...common, ...byWand }, wandSelector(kit, selection));
}

/** @param {Selection} selection @returns {Selector} */
function boxSelector(selection) {
  const boxOf = (/** @type {Drag} */ { from, to }) => Area.of([boxBetween(from, to)]);
  return {
    select(drag, isInside) {
      if (isInside) return;
      const clears = drag.mode === "replace" && sameCell(drag.from, drag.to) && !selection.area.empty;
      selection.change(clears ? new Area() : boxOf(drag), drag.mode);
    },
    preview: (drag) => (drag ? boxOf(drag) : undefined),
    caption: (drag) => drag && { text: boxBetween(drag.from, drag.to).slice(2).join(" × ") },
  };
}

/** @param {Kit} kit @param {Selection} selection @returns {Selector} */
function wandSelector(kit, selection) {
  const { app } = kit;
  const joined = new Value(true);
  const part = (/** @type {Cell} */ cell) => ({
    [joined.value ? "wand" : "like"]: cell,
    layer: app.layer.value,
  });
  const ask = (/** @type {Cell} */ cell) => searchAround(kit, cell, part(cell));
  const probe = new Probe(app, "wand", ask, [app.layer, joined], ({ found }, cell) => found.has(cell));
  return {
    controls: [
      checkbox(joined, { label: "Joined", tip: "Only cells joined to the clicked one, or all like it" }),
    ],
    async select({ to, mode }) {
      const isInWorld = contains(app.bounds, ...to);
      const ack = isInWorld ? await app.do("select", { selection: [part(to)] }) : { boxes: [] };
      if (ack) selection.change(Area.of(ack.boxes), mode);
    },
    preview: () => probe.answer?.found,
    caption() {
      const { answer } = probe;
      return (
        answer && {
          text: count(answer.found.count, "cell") + (answer.goesOn || !joined.value ? " or more" : ""),
        }
      );
    },
  };
}

/** @param {Kit} kit @param {Selection} selection @param {Tool} tool @param {Selector} selector */
function addSelector(kit, selection, tool, { select, preview, caption, controls = [] }) {
  /** @type {Drag | null} */
  let drag = null;
  /** @type {Carry | null} */
  let carry = null;
  let isGrabbing = false;
  /** @type {Mode} */
  let mode = "replace";
  /** @param {Pointer} pointer @returns {Mode} */
  const modeOf = ({ shift, alt, mod, button }) =>
    alt || mod || button === 2 ? "subtract" : shift ? "add" : selection.mode.value;
  const grabs = (/** @type {Pointer} */ pointer) =>
    modeOf(pointer) === "replace" && selection.area.has(pointer.cell);
  const end = () => {
    const wasDragging = drag !== null;
    if (carry) selection.floating.value = null;
    drag = carry = null;
    return wasDragging;
  };
  const options = [modeOption(selection), ...controls, ...pieceOptions(selection)];

  kit.add({
    ...tool,
    options: () => options,
    cursor: (pointer) => ((drag ? isGrabbing : grabs(pointer)) ? "move" : "crosshair"),
    cancel: end,
    deactivate: end,
    down(pointer) {
      [mode, isGrabbing] = [modeOf(pointer), grabs(pointer)];
      drag = { from: pointer.cell, to: pointer.cell, mode };
    },
    move(pointer) {
      if (!drag) {
        [mode, isGrabbing] = [modeOf(pointer), grabs(pointer)];
        return;
      }
      drag.to = pointer.cell;
      if (isGrabbing && !sameCell(drag.from, drag.to)) carry ??= new Carry(kit, selection, drag.from);
      carry?.follow(pointer);
    },
    up() {
      const [done, isInside] = [drag, isGrabbing];
      if (carry) carry.drop();
      else if (done) selection.inTurn(() => select(done, isInside));
      end();
    },
    draw(ctx, frame) {
      if (carry) return carry.draw(ctx, frame);
      const area = !isGrabbing && preview(drag);
      if (!area) return;
      fillArea(ctx, frame, area, mode === "subtract" ? WARNING : SELECTED, 0.12);
      outlineArea(ctx, frame, area, mode === "subtract" ? WARNING : undefined);
    },
    caption: () => (carry ? carry.caption : isGrabbing ? null : caption(drag)),
  });
}
