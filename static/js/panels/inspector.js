/** The tool that chooses a cell to look into, and the panel that says what it holds. */
import { cellReader } from "../net/cell-reader.js";
import { h } from "../ui/dom.js";
import { CHUNK, contains, grown } from "../view/boxes.js";
import { liquidSwatch } from "./palette.js";

/** @import { App } from "../app.js" */
/** @import { Cell, Frame, Pointer } from "../types.js" */

/** @param {App} app */
export function installInspector(app) {
  /** @param {Pointer} pointer */
  function inspect({ cell, dragging }) {
    if (!dragging || !contains(app.bounds, ...cell)) return;
    if (String(cell) !== String(app.inspected.value)) app.inspected.value = cell;
    app.panels.current.value = "inspect";
  }
  app.tools.add({
    id: "inspect",
    label: "Inspect",
    icon: "target",
    key: "I",
    group: 5,
    order: 10,
    cursor: "crosshair",
    hint: "Click a cell to see what it holds, which rule drew it, and what the last step did there",
    down: inspect,
    move: inspect,
    draw: (ctx, frame) => app.pointer.value && outline(ctx, frame, app.pointer.value, "#fff"),
  });
  app.view.addOverlay({
    order: 30,
    draw: (ctx, frame) => app.inspected.value && outline(ctx, frame, app.inspected.value, "#ffd866"),
  });
  // Last, so that Escape first ends whatever else is going on.
  addEventListener("keydown", (event) => {
    if (event.key === "Escape" && !event.defaultPrevented && !document.querySelector(":modal"))
      app.inspected.value = null;
  });

  const facts = h("dl", { class: "facts" });
  const advice = h("p", { class: "dim" }, "Press I and click a cell.");
  let shown = "";
  cellReader(app, app.inspected).watch((ids) => {
    const at = app.inspected.value;
    advice.hidden = Boolean(ids);
    if (shown === JSON.stringify([at, ids])) return;
    shown = JSON.stringify([at, ids]);
    const rows = at && ids ? describe(app, at, ids) : [];
    facts.replaceChildren(
      ...rows.flatMap(([name, ...value]) => [h("dt", {}, name), h("dd", { class: "row" }, ...value)]),
    );
  });
  app.panels.add({
    id: "cell",
    tab: "inspect",
    title: "Cell",
    order: 10,
    element: h("div", {}, advice, facts),
  });
}

/** @param {App} app @param {Cell} at @param {Record<string, number>} ids @returns {(string | Node)[][]} */
function describe({ spec, sprites }, at, ids) {
  const { layers, blocks, liquids } = spec.value;
  const nothing = () => h("span", { class: "dim" }, "none");
  const liquid = liquids.find(({ id }) => id === ids.liquids);
  return [
    ["Position", at.join(", ")],
    ["Chunk", at.map((place) => Math.floor(place / CHUNK)).join(", ")],
    ...layers.toReversed().map(({ name }) => {
      const block = blocks.find(({ id }) => id === ids[name]);
      return block ? [name, sprites.icon(block.id), block.name] : [name, nothing()];
    }),
    liquid ? ["liquid", liquidSwatch(liquid), liquid.name] : ["liquid", nothing()],
  ];
}

/** @param {CanvasRenderingContext2D} ctx @param {Frame} frame @param {Cell} cell @param {string} colour */
function outline(ctx, frame, cell, colour) {
  const rect = grown(frame.rect(...cell, 1, 1), frame.ratio);
  Object.assign(ctx, { strokeStyle: "#0b0d12", lineWidth: 4 * frame.ratio }).strokeRect(...rect);
  Object.assign(ctx, { strokeStyle: colour, lineWidth: 2 * frame.ratio }).strokeRect(...rect);
}
