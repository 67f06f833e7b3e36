/** Layers that draw themselves by rules from the cells of another. */
import { ask } from "../ui/dialog.js";
import { openLayerRules } from "./editor.js";

/** @import { App } from "../app.js" */

const WAND_ICON = "M4 20 15 9M13 7l4 4M18 3v3M16.5 4.5h3M8 4v3M6.5 5.5h3M19 14v3M17.5 15.5h3";

/** It draws from the chosen layer, and goes just in front of it. @param {App} app */
export function addRuleLayerAction(app) {
  async function add() {
    const { layers } = app.spec.value;
    const chosen = layers.find(({ name, rules, image }) => name === app.layer.value && !rules && !image);
    const source = chosen?.name ?? "blocks";
    const position = layers.findIndex(({ name }) => name === source) + 1;
    let value = "details";
    for (let number = 2; layers.some(({ name }) => name === value); number++) value = `details ${number}`;
    const run = (/** @type {string} */ name) =>
      app.net.send("add_rule_layer", { name: name || " ", source, position });
    const added = await ask({
      title: `Add a rule layer over ${source}`,
      label: "Name",
      value,
      verb: "Add",
      run,
    });
    const layer = app.spec.value.layers.find(({ name }) => name === added);
    if (layer) openLayerRules(app, layer);
  }
  const id = "edit.addRuleLayer";
  app.actions.add({ id, label: "Add a rule layer…", icon: WAND_ICON, menu: "edit", group: 5, run: add });
  return id;
}
