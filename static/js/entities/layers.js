/** The entity layers, frontmost first: choose, add, rename, reorder, hide, lock and remove. */
import { iconButton } from "../ui/controls.js";
import { ask } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { openMenu } from "../ui/menu.js";
import { dragToReorder } from "../ui/reorder.js";
import { toast } from "../ui/toast.js";

/** @import { App } from "../app.js" */
/** @import { SetEntityLayer } from "../net/commands.js" */
/** @import { Catalogue, EntityLayer } from "./catalogue.js" */

/** @param {App} app @param {Catalogue} catalogue */
export function installEntityLayers(app, catalogue) {
  const list = h("div", { class: "list layers" });
  function showChoice() {
    for (const row of list.querySelectorAll(/** @type {"section"} */ ("[data-row]"))) {
      row.ariaCurrent = String(Number(row.dataset.row) === catalogue.layer.value);
    }
  }
  catalogue.tables.watch(({ layers }) => {
    list.replaceChildren(...layers.toReversed().map((layer) => layerRow(app, catalogue, layer)));
    showChoice();
  });
  catalogue.layer.watch(showChoice);

  async function run(/** @type {string} */ name) {
    catalogue.layer.value = (await app.net.send("add_entity_layer", { name: name || " " })).layer;
  }
  const onclick = () => ask({ title: "Add an entity layer", label: "Name", verb: "Add", run });
  const buttons = [iconButton({ label: "Add an entity layer", icon: "plus", onclick })];
  app.panels.add({
    id: "entityLayers",
    tab: "entities",
    title: "Entity layers",
    order: 40,
    element: list,
    buttons,
  });
}

/** @param {App} app @param {Catalogue} catalogue @param {EntityLayer} layer */
function layerRow(app, catalogue, { id, name, visible, locked }) {
  const { layers } = catalogue.tables.value;
  const placeOf = (/** @type {number} */ wanted) => layers.findIndex((layer) => layer.id === wanted);
  const set = (/** @type {Partial<SetEntityLayer>} */ fields) => () =>
    app.do("set_entity_layer", { layer: id, ...fields });
  const run = (/** @type {string} */ text) =>
    app.net.send("set_entity_layer", { layer: id, name: text || " " });
  const rename = () =>
    ask({ title: "Rename the entity layer", label: "Name", value: name, verb: "Rename", run });
  async function remove() {
    const heir = layers[placeOf(0)].name;
    if (await app.do("remove_entity_layer", { layer: id }))
      toast(`Removed “${name}”. Its entities are on “${heir}”.`);
  }
  const place = placeOf(id);
  const items = [
    { label: "Rename…", icon: "pencil", run: rename },
    {
      label: "Move forward",
      icon: "up",
      disabled: place === layers.length - 1,
      run: set({ position: place + 1 }),
    },
    { label: "Move back", icon: "down", disabled: place === 0, run: set({ position: place - 1 }) },
    null,
    { label: "Remove", icon: "trash", danger: true, disabled: id === 0, run: remove },
  ];
  const more = iconButton({ label: `More for ${name}`, icon: "more", onclick: () => openMenu(more, items) });
  const onclick = () => catalogue.layer.set(id);
  const title = h(
    "button",
    {
      class: "layer-name grow ellipsis",
      "data-tip": "Place on this layer · Double-click to rename",
      onclick,
      ondblclick: rename,
    },
    name,
  );
  const lock = iconButton({
    label: `${locked ? "Unlock" : "Lock"} ${name}`,
    icon: locked ? "lock" : "unlock",
    onclick: set({ locked: !locked }),
  });
  lock.classList.toggle("locked", locked);
  const eye = iconButton({
    label: `${visible ? "Hide" : "Show"} ${name}`,
    icon: visible ? "eye" : "eye-off",
    repeats: true,
    onclick: set({ visible: !visible }),
  });
  const element = h(
    "div",
    { class: `item ${visible ? "" : "unseen"}`, "data-row": id },
    eye,
    title,
    lock,
    more,
  );
  dragToReorder(title, element, (over) => set({ position: placeOf(over) })());
  return element;
}
