/** The layers, frontmost first: choose, add, rename, reorder, hide, lock, fade and remove. */
import { refresher } from "../net/refresher.js";
import { openLayerRules } from "../rule-layers/editor.js";
import { addRuleLayerAction } from "../rule-layers/index.js";
import { newStrokeId } from "../tools/kit.js";
import { iconButton, slider } from "../ui/controls.js";
import { ask } from "../ui/dialog.js";
import { h, setText } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { openMenu } from "../ui/menu.js";
import { dragToReorder } from "../ui/reorder.js";
import { toast } from "../ui/toast.js";
import { Value } from "../ui/value.js";
import { addImageLayer, openLayerLook } from "./layer-look.js";

/** @import { App } from "../app.js" */
/** @import { SetLayer } from "../net/commands.js" */
/** @import { Layer } from "../types.js" */

const SOLID = "blocks";

/** @param {App} app */
export function installLayers(app) {
  const list = h("div", { class: "list layers" });
  const liquidsName = nameButton(app, () => "liquids");
  Object.assign(liquidsName, { textContent: "liquids" }).dataset.tip =
    "Paint liquids. They lie just behind the blocks";
  const liquids = h("div", { class: "item" }, h("span", { class: "layer-mark" }, icon("drop")), liquidsName);
  /** Rows outlive changes, so that a slider can be dragged through them. @type {Map<number, ReturnType<typeof layerRow>>} */
  let rows = new Map();

  function show() {
    const { layers } = app.spec.value;
    rows = new Map(layers.map((layer) => [layer.id, rows.get(layer.id) ?? layerRow(app, layer)]));
    const named = layers.toReversed().flatMap((layer) => {
      const element = rows.get(layer.id)?.show(layer) ?? liquids;
      return [
        { name: layer.name, element },
        ...(layer.name === SOLID ? [{ name: "liquids", element: liquids }] : []),
      ];
    });
    const elements = named.map(({ element }) => element);
    if (
      elements.length !== list.children.length ||
      elements.some((one, place) => one !== list.children[place])
    ) {
      const focused = list.querySelector(/** @type {"button"} */ (":focus"));
      list.replaceChildren(...elements);
      focused?.focus();
    }
    for (const { name, element } of named) element.ariaCurrent = String(name === app.layer.value);
  }

  app.actions.add({
    id: "edit.addLayer",
    label: "Add a layer…",
    icon: "plus",
    menu: "edit",
    group: 5,
    run: () => addLayer(app),
  });
  app.actions.add({
    id: "edit.addImageLayer",
    label: "Add an image layer…",
    icon: "image",
    menu: "edit",
    group: 5,
    run: () => addImageLayer(app),
  });
  const buttons = [addRuleLayerAction(app), "edit.addImageLayer", "edit.addLayer"].map((id) =>
    app.actions.button(id),
  );
  app.panels.add({ id: "layers", tab: "paint", title: "Layers", order: 5, element: list, buttons });
  for (const value of [app.spec, app.layer]) value.watch(show);
  app.layer.watch(() => list.querySelector("[aria-current=true]")?.scrollIntoView({ block: "nearest" }));
}

/** @param {App} app @param {() => string} name */
const nameButton = (app, name) =>
  h("button", { class: "layer-name grow ellipsis", onclick: () => app.layer.set(name()) });

/** @param {App} app @param {Layer} layer */
function layerRow(app, layer) {
  const set = (/** @type {Partial<SetLayer>} */ fields) =>
    app.do("set_layer", { layer: layer.name, ...fields });
  // Whoever chooses a rule layer paints its source.
  const painted = () => app.spec.value.layers.find(({ id }) => id === layer.rules?.source) ?? layer;
  const name = nameButton(app, () => painted().name);
  name.addEventListener("click", () => layer.rules && openLayerRules(app, layer));
  name.addEventListener("click", () => layer.image && openLayerLook(app, layer));
  const eye = iconButton({
    label: "Hide",
    icon: "eye",
    repeats: true,
    onclick: () => set({ visible: !layer.visible }),
  });
  const lock = iconButton({ label: "Lock", icon: "unlock", onclick: () => set({ locked: !layer.locked }) });
  const more = iconButton({ label: "More", icon: "more", onclick: () => openLayerMenu(app, layer, more) });
  const opacity = new Value(layer.opacity);
  const fader = slider(opacity, { label: "Opacity" });
  const element = h("div", { class: "item", "data-row": layer.id }, eye, name, fader, lock, more);

  let stroke = "";
  let isFading = false;
  const fade = refresher(app, () => set({ opacity: opacity.value, stroke }));
  for (const type of ["pointerdown", "focus"]) {
    fader.addEventListener(type, () => {
      stroke = newStrokeId();
    });
  }
  fader.addEventListener("input", async () => {
    isFading = true;
    await fade();
    isFading = false;
    opacity.value = layer.opacity;
  });
  name.addEventListener("dblclick", () => layer.name === SOLID || rename(app, layer));
  element.addEventListener("contextmenu", (event) => {
    event.preventDefault();
    more.click();
  });
  dragToReorder(name, element, (over) =>
    set({ position: app.spec.value.layers.findIndex(({ id }) => id === over) }),
  );

  /** @param {Layer} now */
  function show(now) {
    layer = now;
    setText(name, layer.name);
    name.dataset.tip =
      layer.name === SOLID ? "The solid layer · Drag to reorder" : "Double-click to rename · Drag to reorder";
    describe(eye, `${layer.visible ? "Hide" : "Show"} ${layer.name}`, layer.visible ? "eye" : "eye-off");
    describe(lock, `${layer.locked ? "Unlock" : "Lock"} ${layer.name}`, layer.locked ? "lock" : "unlock");
    describe(more, `More for ${layer.name}`);
    describe(fader, `Opacity of ${layer.name}`);
    fader.dataset.tip = `Opacity: ${Math.round(100 * layer.opacity)}%`;
    element.classList.toggle("unseen", !layer.visible);
    element.classList.toggle("image-layer", Boolean(layer.image || layer.rules));
    lock.classList.toggle("locked", layer.locked);
    if (!isFading) opacity.value = layer.opacity;
    return element;
  }
  return { show };
}

/** @param {HTMLElement} control @param {string} label @param {string} [picture] */
function describe(control, label, picture) {
  if (control.ariaLabel === label) return;
  control.ariaLabel = control.dataset.tip = label;
  if (picture) control.replaceChildren(icon(picture));
}

/** @param {App} app @param {Layer} layer @param {HTMLElement} anchor */
function openLayerMenu(app, layer, anchor) {
  const { layers } = app.spec.value;
  const [place, isSolid] = [layers.indexOf(layer), layer.name === SOLID];
  const moveTo = (/** @type {number} */ position) => () =>
    app.do("set_layer", { layer: layer.name, position });
  async function remove() {
    if (await app.do("remove_layer", { layer: layer.name }))
      toast(`Removed “${layer.name}”. Undo brings it back.`);
  }
  openMenu(anchor, [
    { label: "Rename…", icon: "pencil", disabled: isSolid, run: () => rename(app, layer) },
    ...(layer.rules ? [{ label: "Rules…", icon: "grid", run: () => openLayerRules(app, layer) }] : []),
    { label: "Tint, offset and parallax…", icon: "settings", run: () => openLayerLook(app, layer) },
    { label: "Move forward", icon: "up", disabled: place === layers.length - 1, run: moveTo(place + 1) },
    { label: "Move back", icon: "down", disabled: place === 0, run: moveTo(place - 1) },
    null,
    { label: "Remove", icon: "trash", danger: true, disabled: isSolid, run: remove },
  ]);
}

/** It goes just in front of the chosen one. @param {App} app */
function addLayer(app) {
  const names = app.spec.value.layers.map(({ name }) => name);
  const position = names.indexOf(app.layer.value) + 1 || names.indexOf(SOLID);
  let number = names.length + 1;
  while (names.includes(`layer ${number}`)) number++;
  async function run(/** @type {string} */ name) {
    await app.net.send("add_layer", { name: name || " ", position });
    app.layer.value = name;
  }
  return ask({ title: "Add a layer", label: "Name", value: `layer ${number}`, verb: "Add", run });
}

/** @param {App} app @param {Layer} layer */
function rename(app, layer) {
  const run = (/** @type {string} */ name) =>
    name === layer.name || app.net.send("set_layer", { layer: layer.name, name: name || " " });
  return ask({ title: "Rename the layer", label: "Name", value: layer.name, verb: "Rename", run });
}
