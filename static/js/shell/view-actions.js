/** Actions that move the view or change what it shows. */
import { ask } from "../ui/dialog.js";
import { byId } from "../ui/dom.js";
import { remembered } from "../ui/value.js";
import { contains, overlap, squaresUnder } from "../view/boxes.js";
import { panBy } from "../view/navigation.js";
import { WINDOW_MODES } from "./top-bar.js";

/** @import { App } from "../app.js" */
/** @import { Action, Frame } from "../types.js" */

const PAN_PIXELS = 80;
const MIN_GRID_PIXELS = 6;

/** @param {App} app */
export function installViewActions(app) {
  const { view, spec } = app;
  /** @param {number} group @param {Action} action */
  const add = (group, action) => app.actions.add({ ...action, menu: "view", group });
  const fit = () => {
    const { width, height } = spec.value;
    view.lookAt(width / 2, height / 2, view.camera.scaleToFit(width, height));
  };
  add(1, {
    id: "view.in",
    label: "Zoom in",
    keys: ["+", "=", "Mod+=", "Mod++"],
    icon: "plus",
    repeat: true,
    run: () => view.zoomStep(1),
  });
  add(1, {
    id: "view.out",
    label: "Zoom out",
    keys: ["-", "Mod+-"],
    icon: "minus",
    repeat: true,
    run: () => view.zoomStep(-1),
  });
  add(1, { id: "view.fit", label: "Fit the world", keys: ["0"], icon: "fit", run: fit });
  add(1, {
    id: "view.actual",
    label: "Zoom to 100%",
    keys: ["1"],
    run: () => view.zoomTo(spec.value.cell_size),
  });
  add(2, {
    id: "view.goto",
    label: "Go to a cell…",
    keys: ["Mod+G"],
    icon: "target",
    run: () => askForCell(app),
  });

  const grid = remembered("view.grid", false);
  add(3, {
    id: "view.grid",
    label: "Show the cell grid",
    keys: ["#"],
    checked: () => grid.value,
    run: () => grid.set(!grid.value),
  });
  grid.watch(view.redraw);
  view.addOverlay({ order: 5, onLayer: true, draw: (ctx, frame) => grid.value && drawGrid(app, ctx, frame) });

  const sidebar = remembered("view.sidebar", true);
  add(4, {
    id: "view.sidebar",
    label: "Show the sidebar",
    keys: ["\\"],
    icon: "sidebar",
    checked: () => sidebar.value,
    run: () => sidebar.set(!sidebar.value),
  });
  sidebar.watch((shown) => Object.assign(byId("sidebar"), { hidden: !shown }));

  for (const [way, [across, down]] of Object.entries({
    Left: [-1, 0],
    Right: [1, 0],
    Up: [0, -1],
    Down: [0, 1],
  })) {
    const run = () => panBy(view, across * PAN_PIXELS, down * PAN_PIXELS);
    // A selection that is in sight takes the arrows for itself.
    const enabled = () => !app.actions.all.get(`edit.nudge${way}`)?.enabled?.();
    app.actions.add({
      id: `view.pan${way}`,
      label: `Pan ${way.toLowerCase()}`,
      keys: [`Arrow${way}`],
      repeat: true,
      enabled,
      run,
    });
  }
  for (const { value, label } of WINDOW_MODES) {
    app.actions.add({
      id: `window.${value}`,
      label: `Run the ${label.toLowerCase()}`,
      menu: "run",
      group: 8,
      checked: () => app.windowMode.value === value,
      run: () => app.windowMode.set(value),
    });
  }
}

/** @param {App} app */
function askForCell(app) {
  const { view, bounds } = app;
  /** @param {string} text */
  function run(text) {
    const [x, y, extra] = (text.normalize("NFKC").match(/-?\d+(\.\d+)?/g) ?? []).map(Number);
    if (y === undefined || extra !== undefined) throw new Error("Type two numbers, such as 120, 48.");
    if (!contains(bounds, x, y))
      throw new Error(`That is outside the world, which ends at ${bounds[2] - 1}, ${bounds[3] - 1}.`);
    view.lookAt(Math.floor(x) + 0.5, Math.floor(y) + 0.5, Math.max(view.scale, 4));
    app.inspected.value = [Math.floor(x), Math.floor(y)];
  }
  const value = `${Math.floor(view.x)}, ${Math.floor(view.y)}`;
  return ask({ title: "Go to a cell", label: "x, y", value, verb: "Go", run });
}

/** @param {App} app @param {CanvasRenderingContext2D} ctx @param {Frame} frame */
function drawGrid({ bounds }, ctx, frame) {
  if (frame.scale < MIN_GRID_PIXELS * frame.ratio) return;
  const cells = squaresUnder(overlap(frame.visible, bounds));
  const [[x, y, columns, rows], [left, top, width, height]] = [cells, frame.rect(...cells)];
  ctx.fillStyle = "rgb(160 170 190 / 0.18)";
  for (let column = x; column < x + columns; column++) ctx.fillRect(frame.x(column), top, 1, height);
  for (let row = y; row < y + rows; row++) ctx.fillRect(left, frame.y(row), width, 1);
}
