/** The dialog that adds ready materials to the table. */
import { chooseLiquid } from "../panels/choosing.js";
import { button } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { toast } from "../ui/toast.js";
import { GRAIN_AT, inksOf } from "../view/inks.js";

/** @import { App } from "../app.js" */
/** @typedef {import("../net/messages.js").Material} Ready */

const SIDE = 10;
const MIDDLE = (SIDE - 1) / 2;
/** Which cells of its picture a material fills. @type {Record<Ready["moves"], (x: number, y: number) => boolean>} */
const SHAPES = {
  liquid: (_, y) => y >= 4,
  powder: (x, y) => y >= 3 + Math.abs(x - MIDDLE),
  gas: (x, y) => Math.hypot(x - MIDDLE, y - MIDDLE) < 2.6 + 0.8 * GRAIN_AT[y * SIDE + x],
  still: (x, y) => Math.abs(x - MIDDLE) < 3 && y >= 3,
};
const listed = new Intl.ListFormat("en-GB");

/** Resolves when it is closed. @param {App} app */
export async function openLibrary(app) {
  /** @type {Ready[] | undefined} */
  const materials = (await app.do("list_materials"))?.materials;
  if (!materials) return;
  const present = new Set(app.spec.value.liquids.map(({ name }) => name.toLowerCase()));
  const cards = materials.map((material) => card(material, present));
  const boxes = cards.flatMap((each) => [...each.querySelectorAll(/** @type {"input"} */ (":enabled"))]);
  function chooseAll() {
    const checked = boxes.some((box) => !box.checked);
    for (const box of boxes) box.checked = checked;
  }

  async function add() {
    const names = boxes.filter((box) => box.checked).map((box) => box.value);
    if (!names.length) throw new Error("Tick the materials to add.");
    const { added } = await app.net.send("add_materials", { names });
    if (!added[names[0]]) return;
    chooseLiquid(app, added[names[0]]);
    toast(`Added ${listed.format(Object.keys(added))}. Paint some, and press Enter to play.`);
  }

  await openDialog({
    title: "Add from library",
    width: 640,
    body: [
      h("div", { class: "material-cards" }, ...cards),
      h(
        "div",
        { class: "row" },
        h(
          "p",
          { class: "note grow" },
          "Each comes with its reactions. Change any of it afterwards in the table.",
        ),
        button({ label: "Tick all", onclick: chooseAll }),
      ),
    ],
    actions: [{ label: "Add", kind: "primary", run: add }],
  }).closed;
}

/** @param {Ready} material @param {Set<string>} present */
function card(material, present) {
  const { name, about, moves } = material;
  const [isPresent, needs] = [present.has(name), material.needs.filter((other) => !present.has(other))];
  const note = isPresent ? "In the table already." : needs.length ? `Brings ${listed.format(needs)}.` : "";
  return h(
    "label",
    { class: "material-card" },
    h("input", {
      type: "checkbox",
      value: name,
      checked: isPresent,
      disabled: isPresent,
      "aria-label": name,
    }),
    picture(material),
    h(
      "span",
      {},
      h("strong", {}, name),
      h("span", { class: "dim" }, ` ${moves}`),
      h("span", { class: "note" }, `${about} ${note}`),
    ),
  );
}

/** @param {Ready} material */
function picture(material) {
  const [inks, image] = [inksOf(material), new ImageData(SIDE, SIDE)];
  for (let i = 0; i < SIDE * SIDE; i++) {
    if (SHAPES[material.moves](i % SIDE, Math.floor(i / SIDE)))
      image.data.set(inks.slice(4 * GRAIN_AT[i], 4 * GRAIN_AT[i] + 4), 4 * i);
  }
  const canvas = h("canvas", { width: SIDE, height: SIDE });
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  return canvas;
}
