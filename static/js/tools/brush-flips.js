/** Flipping and turning the plain tile, or the several tiles, that the painting tools hold. */
import { h } from "../ui/dom.js";
import { FLIP_X, turned } from "../view/flips.js";
import { TURNS } from "./turns.js";

/** @import { App } from "../app.js" */

const PAINTING = ["brush", "line", "rectangle", "ellipse", "fill", "replace", "spray"];

/** @param {App} app */
function canFlip({ spec, layer, block, motif, tools }) {
  if (!PAINTING.includes(tools.current.value) || layer.value === "liquids") return false;
  return Boolean(motif.value ?? spec.value.blocks.find(({ id }) => id === block.value)?.tile);
}

/** Call after the selection's actions, which have the first claim to these keys. @param {App} app */
export function addBrushFlips(app) {
  for (const [id, label, key, { flip_x: mirrors, turns }, icon] of TURNS) {
    app.actions.add({
      id: `tool.${id}`,
      label: label.replace(" ", " the brush "),
      keys: [key],
      icon,
      enabled: () => canFlip(app),
      run() {
        let flip = app.flip.value ^ (mirrors ? FLIP_X : 0);
        for (let turn = 0; turn < turns; turn++) flip = turned(flip);
        app.flip.value = flip;
      },
    });
  }
}

/** For the bar over the canvas. They show only while there is something to flip. @param {App} app */
export function flipButtons(app) {
  const buttons = TURNS.slice(0, 3).map(([id]) => app.actions.button(`tool.${id}`, { repeats: true }));
  const element = h("div", { class: "brush-flips" }, ...buttons);
  for (const value of [app.spec, app.layer, app.block, app.motif, app.tools.current]) {
    value.watch(() => {
      element.hidden = !canFlip(app);
    });
  }
  return element;
}
