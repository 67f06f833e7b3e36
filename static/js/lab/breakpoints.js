/** Pausing when liquid reaches a marked region, or on a reaction. */
import { button, checkbox, iconButton, select } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { Value } from "../ui/value.js";
import { contains } from "../view/boxes.js";
import { ICONS } from "./icons.js";
import { describe, inWorld } from "./regions.js";

/** @import { App } from "../app.js" */
/** @import { Box, Cell, Frame } from "../types.js" */
/** @typedef {import("../net/messages.js").Breakpoint} Region */
/** @typedef {import("../net/messages.js").Breakpoints} Breakpoints */

/** @param {App} app */
export function installBreakpoints(app) {
  /** @type {Breakpoints} */
  let known = { regions: [], reaction: false };
  let accepted = known;
  const onReaction = new Value(false);
  const list = h("div", { class: "column" });

  async function change(/** @type {Partial<Breakpoints>} */ fields) {
    known = { ...known, ...fields };
    const ack = await app.do("pause_when", known);
    if (!ack) show(accepted);
    return ack;
  }

  async function mark(/** @type {Box} */ box) {
    if (await change({ regions: [...known.regions, { box, liquid: 0 }] })) app.panels.current.value = "lab";
  }

  function show(/** @type {Breakpoints} */ { regions, reaction }) {
    known = accepted = { regions, reaction };
    onReaction.value = reaction;
    showRegions();
  }

  function showRegions() {
    const replace = (/** @type {number} */ index, /** @type {Region[]} */ ...others) =>
      change({ regions: known.regions.toSpliced(index, 1, ...others) });
    list.replaceChildren(
      ...known.regions.map((region, index) => regionRow(app, region, replace.bind(null, index))),
    );
    list.hidden = !known.regions.length;
    app.view.redraw();
  }

  app.net.on("breakpoints", show);
  app.spec.watch(showRegions);
  onReaction.watch((reaction) => reaction === known.reaction || change({ reaction }));
  addMarkTool(app, mark, (cell) =>
    change({ regions: known.regions.filter(({ box }) => !contains(box, ...cell)) }),
  );
  app.view.addOverlay({
    order: 15,
    draw(ctx, frame) {
      for (const { box } of known.regions) drawRegion(ctx, frame, box);
    },
  });

  const choose = () => {
    app.tools.current.value = "mark";
  };
  const element = h(
    "div",
    { class: "column" },
    checkbox(onReaction, { label: "A reaction happens" }),
    list,
    button({ label: "Liquid reaches a region…", icon: ICONS.mark, key: "J", onclick: choose }),
  );
  app.panels.add({ id: "breakpoints", tab: "lab", title: "Pause when", order: 20, element });
}

/**
 * @param {App} app
 * @param {Region} region
 * @param {(...others: Region[]) => unknown} replaceBy
 */
function regionRow(app, region, replaceBy) {
  const [x, y, width, height] = region.box;
  const liquid = new Value(region.liquid);
  liquid.watch((id) => id === region.liquid || replaceBy({ ...region, liquid: id }));
  const liquids = app.spec.value.liquids.map(({ id, name }) => ({ value: id, label: name }));
  const look = () => app.view.lookAt(x + width / 2, y + height / 2);
  return h(
    "div",
    { class: "row lab-region" },
    select(liquid, {
      label: "The liquid to wait for",
      options: [{ value: 0, label: "Any liquid" }, ...liquids],
    }),
    h(
      "button",
      { class: "quiet number grow", "data-tip": `Go to ${describe(region.box)}`, onclick: look },
      `at ${x}, ${y}`,
    ),
    iconButton({ label: "Remove the region", icon: "trash", onclick: () => replaceBy() }),
  );
}

/**
 * @param {App} app
 * @param {(box: Box) => unknown} mark
 * @param {(cell: Cell) => unknown} unmark
 */
function addMarkTool(app, mark, unmark) {
  /** @type {Cell[] | null} */
  let corners = null;

  function dragged() {
    if (!corners) return null;
    const [[x0, y0], [x1, y1]] = corners;
    return inWorld(app, [Math.min(x0, x1), Math.min(y0, y1), Math.abs(x1 - x0) + 1, Math.abs(y1 - y0) + 1]);
  }

  app.tools.add({
    id: "mark",
    label: "Pause region",
    icon: ICONS.mark,
    key: "J",
    group: 3,
    order: 90,
    cursor: "crosshair",
    hint: "Drag a region: the run pauses when liquid reaches it. The right button removes one.",
    down({ cell, button }) {
      if (button === 2) unmark(cell);
      else corners = [cell, cell];
    },
    move({ cell }) {
      if (corners) corners[1] = cell;
    },
    up() {
      const box = dragged();
      corners = null;
      if (box) mark(box);
    },
    cancel() {
      const wasDragging = corners !== null;
      corners = null;
      return wasDragging;
    },
    draw(ctx, frame) {
      const box = dragged();
      if (box) drawRegion(ctx, frame, box);
    },
  });
}

/**
 * @param {CanvasRenderingContext2D} ctx
 * @param {Frame} frame
 * @param {Box} box
 */
function drawRegion(ctx, frame, box) {
  const rect = frame.rect(...box);
  ctx.setLineDash([]);
  Object.assign(ctx, { strokeStyle: "rgb(8 10 14 / 0.65)", lineWidth: 3.5 * frame.ratio }).strokeRect(
    ...rect,
  );
  ctx.setLineDash([5 * frame.ratio, 4 * frame.ratio]);
  Object.assign(ctx, { fillStyle: "rgb(255 176 64 / 0.14)" }).fillRect(...rect);
  Object.assign(ctx, { strokeStyle: "#ffb040", lineWidth: 1.5 * frame.ratio }).strokeRect(...rect);
}
