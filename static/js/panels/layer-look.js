/** Adding an image layer, and the floating dialog for a layer's tint, offset, parallax and image. */
import { IMAGE_ENDINGS, stemOf } from "../tilesets/art-files.js";
import { newStrokeId } from "../tools/kit.js";
import { button, checkbox, field } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { chooseFiles } from "../ui/files.js";
import { base64 } from "../ui/http.js";
import { numberInput } from "../ui/numbers.js";
import { Value } from "../ui/value.js";

/** @import { App } from "../app.js" */
/** @import { SetLayer } from "../net/commands.js" */
/** @import { Fields, Op } from "../net/connection.js" */
/** @import { Layer } from "../types.js" */

const MAX_OFFSET = 2 ** 24;
const MAX_PARALLAX = 100;
const MAX_MB = 40;

/** @type {(() => void) | undefined} */
let closeOpen;

/** @param {Layer} layer */
const titleOf = ({ name }) => `The look of “${name}”`;

async function chooseImage() {
  const [file] = await chooseFiles({ accept: IMAGE_ENDINGS });
  if (file?.size > MAX_MB * 2 ** 20)
    throw new Error(`${file.name} is too large: an image is at most ${MAX_MB} MB`);
  return file && { name: stemOf(file), image: await base64(file) };
}

/** The pixel of the world in the middle of the view. @param {App} app */
const middle = ({ view, spec }) =>
  [view.x, view.y].map((cells, axis) => Math.round(cells * spec.value.cell_pixels[axis]));

/** It goes in front of the images at the back, in the middle of the view. @param {App} app */
export async function addImageLayer(app) {
  const chosen = await chooseImage();
  if (!chosen) return;
  const { layers } = app.spec.value;
  const [stem, stroke] = [chosen.name.trim().slice(0, 100) || "image", newStrokeId()];
  const taken = ["liquids", "entities", "colliders", ...layers.map((layer) => layer.name.toLowerCase())];
  let name = stem;
  for (let number = 2; taken.includes(name.toLowerCase()); number++) name = `${stem} ${number}`;
  const position = layers.findIndex(({ image }) => !image);
  await app.net.send("add_layer", { name, image: chosen.image, position, stroke });
  const layer = app.spec.value.layers.find((other) => other.name === name);
  if (!layer?.image) return;
  const [x, y] = middle(app);
  const offset = [x - (layer.image.width >> 1), y - (layer.image.height >> 1)];
  await app.net.send("set_layer", { layer: name, offset, stroke });
  openLayerLook(app, layer);
}

/** Each change is made at once, as one undo step. @param {App} app @param {Layer} layer */
export function openLayerLook(app, layer) {
  closeOpen?.();
  /** @template {Op} O @template Given @param {O} op @param {Fields<O, Given>} fields */
  const send = (op, fields) => app.net.send(op, fields).then(() => dialog.showError(null), dialog.showError);
  const set = (/** @type {Partial<SetLayer>} */ fields) =>
    send("set_layer", { layer: layer.name, ...fields });
  const [offset, parallax] = [0, 1].map((initial) => [new Value(initial), new Value(initial)]);
  const repeats = [new Value(false), new Value(false)];
  const tint = h("input", {
    type: "color",
    "aria-label": "Tint",
    "data-tip": "Multiplies the layer's colours",
  });
  tint.addEventListener("change", () => set({ tint: tint.value }));

  /** @param {Node[]} parts @param {() => unknown} onchange */
  const row = (parts, onchange = () => {}) => h("div", { class: "row dim", onchange }, ...parts);
  /** @param {Value<number>[]} values @param {string} name @param {number} max @param {number} step */
  const pair = (values, name, max, step) =>
    ["x", "y"].flatMap((axis, place) => [
      h("span", {}, axis),
      numberInput(values[place], { label: `${name} ${axis}`, min: -max, max, step }),
    ]);
  const numbers = (/** @type {Value<number>[]} */ values) => values.map(({ value }) => value);
  const lineUp = (/** @type {string} */ stroke) =>
    send("set_world", { parallax_origin: middle(app), stroke });
  function setParallax() {
    const stroke = newStrokeId();
    // The first layer with parallax stays where it is seen.
    if (app.spec.value.layers.every((other) => String(other.parallax) === "1,1")) lineUp(stroke);
    set({ parallax: numbers(parallax), stroke });
  }
  async function replaceImage() {
    const chosen = await chooseImage().catch(dialog.showError);
    if (chosen) await set({ image: chosen.image });
  }

  const lining = button({
    label: "Line up here",
    tip: "Make this the view from which parallax moves no layer",
    onclick: () => lineUp(newStrokeId()),
  });
  const boxes = ["Across", "Down"].map((label, axis) => checkbox(repeats[axis], { label }));
  const body = h(
    "div",
    { class: "column layer-look" },
    field(
      "Tint",
      row([tint, button({ label: "No tint", kind: "quiet", onclick: () => set({ tint: "#ffffff" }) })]),
    ),
    field(
      "Offset",
      row([...pair(offset, "Offset", MAX_OFFSET, 0.5), h("span", {}, "px")], () =>
        set({ offset: numbers(offset) }),
      ),
    ),
    field(
      "Parallax",
      row([...pair(parallax, "Parallax", MAX_PARALLAX, 0.05), lining], setParallax),
      "0 stays with the camera, and 1 with the world.",
    ),
    layer.image &&
      field(
        "Repeat",
        row(boxes, () => set({ repeat_x: repeats[0].value, repeat_y: repeats[1].value })),
      ),
    layer.image && field("Image", row([button({ label: "Replace…", onclick: replaceImage })])),
    layer.name === "blocks" &&
      h("p", { class: "note" }, "Only the picture moves: bodies and liquids keep to the cells."),
  );
  const dialog = openDialog({ title: titleOf(layer), body, width: 420, modal: false });
  closeOpen = dialog.close;
  const stop = app.spec.watch(({ layers }) => {
    const now = layers.find(({ id }) => id === layer.id);
    if (!now) return dialog.close();
    layer = now;
    dialog.element.ariaLabel = titleOf(now);
    dialog.element.querySelector("h2")?.replaceChildren(titleOf(now));
    tint.value = now.tint;
    for (const axis of [0, 1])
      [offset[axis].value, parallax[axis].value] = [now.offset[axis], now.parallax[axis]];
    [repeats[0].value, repeats[1].value] = [Boolean(now.image?.repeat_x), Boolean(now.image?.repeat_y)];
  });
  dialog.closed.then(stop);
}
