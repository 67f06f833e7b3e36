/** The line along the bottom: what is under the pointer, a hint for the tool, and the zoom. */
import { cellReader } from "../net/cell-reader.js";
import { byId, h, setText } from "../ui/dom.js";
import { CHUNK } from "../view/boxes.js";

/** @import { App } from "../app.js" */

/** @param {App} app */
export function installStatusLine(app) {
  const parts = Object.fromEntries(
    ["cell", "chunk", "block", "liquid"].map((name) => [
      name,
      h("span", { id: `status-${name}`, class: "ellipsis" }),
    ]),
  );
  const hint = h("span", { class: "grow ellipsis hint" });
  const zoom = h("button", {
    id: "zoom",
    class: "quiet number",
    "data-tip": "Zoom to 100%",
    "data-key": "1",
    onclick: () => app.actions.run("view.actual"),
  });
  const buttons = (/** @type {string[]} */ ...ids) => ids.map((id) => app.actions.button(`view.${id}`));
  const facts = Object.entries(parts).map(([name, part]) =>
    h("span", { class: "fact" }, h("span", { class: "dim" }, name), part),
  );
  byId("status").append(...facts, hint, ...buttons("out"), zoom, ...buttons("in", "fit", "sidebar"));

  app.pointer.watch((cell) => {
    setText(parts.cell, cell?.join(", ") ?? "");
    setText(parts.chunk, cell?.map((place) => Math.floor(place / CHUNK)).join(", ") ?? "");
  });
  cellReader(app, app.pointer).watch((ids) => {
    const { layers, blocks, liquids } = app.spec.value;
    const layer = ids?.blocks ? "blocks" : layers.findLast(({ name }) => ids?.[name])?.name;
    const block = layer && blocks.find(({ id }) => id === ids?.[layer])?.name;
    const nothing = ids ? "none" : "";
    setText(parts.block, block ? block + (layer === "blocks" ? "" : ` (${layer})`) : nothing);
    setText(parts.liquid, liquids.find(({ id }) => id === ids?.liquids)?.name ?? nothing);
  });
  app.tools.current.watch((id) => {
    hint.textContent = hint.dataset.tip = app.tools.all.get(id)?.hint ?? "";
  });
  app.view.moved.watch(() => {
    const percent = 100 * app.view.camera.zoom;
    setText(zoom, `${percent < 10 ? Number(percent.toPrecision(2)) : Math.round(percent)}%`);
  });
}
