/** The mask: which cells painting may change. null is any, 0 is empty ones, and else those with that id. */

import { h } from "../ui/dom.js";
import { Value } from "../ui/value.js";

/** @import { App } from "../app.js" */

/** @type {Record<"blocks" | "liquids", Value<number | null>>} */
const masks = {
  blocks: new Value(/** @type {number | null} */ (null)),
  liquids: new Value(/** @type {number | null} */ (null)),
};

/** @param {string} layer */
export const maskOf = (layer) => masks[layer === "liquids" ? "liquids" : "blocks"];

/** A control that follows the layer being painted, or else always shows the mask of `fixedLayer`. @param {App} app @param {string} [fixedLayer] */
export function maskControl(app, fixedLayer) {
  const layer = () => fixedLayer ?? app.layer.value;
  const menu = h("select", {
    class: "tool-mask",
    "aria-label": "Mask",
    "data-tip": "Mask: which cells painting may change",
    onchange: () => {
      maskOf(layer()).value = menu.value === "" ? null : Number(menu.value);
    },
  });
  const show = () => {
    const mask = maskOf(layer()).value;
    menu.value = String(mask ?? "");
    menu.classList.toggle("on", mask !== null);
  };
  const list = () => {
    const rows = layer() === "liquids" ? app.spec.value.liquids : app.spec.value.blocks;
    const mask = maskOf(layer());
    if (mask.value && !rows.some(({ id }) => id === mask.value)) mask.value = null;
    menu.replaceChildren(
      h("option", { value: "" }, "Anywhere"),
      h("option", { value: "0" }, "Only into empty cells"),
      ...rows.map(({ id, name }) => h("option", { value: String(id) }, `Only over ${name}`)),
    );
    show();
  };
  app.spec.watch(list);
  app.layer.watch(list);
  for (const mask of Object.values(masks)) mask.watch(show);
  return menu;
}
