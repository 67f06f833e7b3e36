/** The dialog for a world's size and settings. */
import { newStrokeId } from "../tools/kit.js";
import { button, field, segmented } from "../ui/controls.js";
import { confirm, openDialog } from "../ui/dialog.js";
import { count, h } from "../ui/dom.js";
import { numberInput } from "../ui/numbers.js";
import { Value } from "../ui/value.js";

/** @import { App } from "../app.js" */
/** @import { PreviewResize, SetWorld } from "../net/commands.js" */

const MAX_SIDE = 32768;
const MAX_CELL_SIZE = 256;
/** @type {Required<PreviewResize>["anchor"][]} */
const ANCHORS = [
  "top_left",
  "top",
  "top_right",
  "left",
  "centre",
  "right",
  "bottom_left",
  "bottom",
  "bottom_right",
];
/** @type {{value: "classic" | "level", label: string, tip: string}[]} */
const MODELS = [
  { value: "classic", label: "Classic", tip: "Liquids fall and spread, and a pool's top row never rests" },
  { value: "level", label: "Level", tip: "Joined vessels level, light liquids rise, and all comes to rest" },
];

/** @param {App} app */
export function installSettings(app) {
  app.actions.add({
    id: "world.settings",
    label: "World settings…",
    icon: "settings",
    menu: "world",
    group: 1,
    run: () => openSettings(app),
  });
}

/** @param {App} app */
function openSettings(app) {
  const spec = app.spec.value;
  const [width, height, anchor] = [new Value(spec.width), new Value(spec.height), new Value(ANCHORS[0])];
  /** @satisfies {{[Name in keyof SetWorld]: unknown}} */
  const settings = {
    model: new Value(spec.model),
    drain_depth: new Value(spec.drain_depth),
    cell_size: new Value(spec.cell_size),
    sky_rows: new Value(spec.sky_rows),
    background: new Value(spec.background),
    history_edits: new Value(spec.history_edits),
    history_megabytes: new Value(spec.history_megabytes),
  };

  const shape = spec.cell_shape.map((side) => new Value(side));

  async function apply() {
    const size = { width: width.value, height: height.value, anchor: anchor.value };
    if (!(await agreesToCrop(app, size))) return false;
    const changed = Object.entries(settings)
      .map(([name, { value }]) => /** @type {const} */ ([name, value]))
      .filter(([name, value]) => value !== spec[/** @type {keyof typeof settings} */ (name)]);
    const stroke = newStrokeId();
    // Not awaited: a long resize shows its progress, and its Cancel, behind the dialog.
    if (width.value !== spec.width || height.value !== spec.height) {
      app.do("resize", { ...size, stroke });
    }
    const sides = shape.map(({ value }) => value);
    if (String(sides) !== String(spec.cell_shape)) app.do("set_world", { cell_shape: sides, stroke });
    if (changed.length) app.do("set_world", { ...Object.fromEntries(changed), stroke });
    return true;
  }

  const effect = h("span");
  for (const value of [width, height, anchor]) {
    value.watch(() => {
      effect.textContent = resizing(width.value - spec.width, height.value - spec.height, anchor.value);
      effect.classList.toggle("crops", width.value < spec.width || height.value < spec.height);
    });
  }
  /** @param {Value<number>} value @param {string} label @param {number} min */
  const cells = (value, label, min) => numberInput(value, { label, min, max: MAX_SIDE });
  const row = (/** @type {(Node | string)[]} */ ...parts) => h("div", { class: "row dim" }, ...parts);
  const colour = h("input", {
    type: "color",
    value: spec.background,
    "aria-label": "Background",
    "data-tip": "Background",
    oninput: () => settings.background.set(colour.value),
  });
  const applying = { label: "Apply", kind: "primary", run: apply };
  const liquids = button({
    label: "Colours, figures and reactions…",
    icon: "drop",
    tip: "Apply these settings, and open the table of liquids",
    onclick: async () => (await dialog.perform(applying)) && app.actions.run("liquids.table"),
  });
  const cellSize = numberInput(settings.cell_size, { label: "Cell size", min: 1, max: MAX_CELL_SIZE });
  const body = h(
    "div",
    { class: "column world-settings" },
    field("Size", row(cells(width, "Width", 1), "×", cells(height, "Height", 1), "cells")),
    field(
      "Anchor",
      h("div", { class: "row" }, anchorChoice(anchor), h("span", { class: "note grow" }, effect)),
    ),
    h("hr"),
    field("Liquid model", segmented(settings.model, { label: "Liquid model", options: MODELS })),
    field("Drain depth", row(cells(settings.drain_depth, "Drain depth", 0), "rows at the bottom; 0 is off")),
    field("Liquids", row(liquids)),
    h("hr"),
    field("Cell size", row(cellSize, "pixels; the art is scaled to it")),
    field(
      "Cell shape",
      row(
        cells(shape[0], "Cell shape, across", 1),
        "across to",
        cells(shape[1], "Cell shape, down", 1),
        "down",
      ),
    ),
    field("Sky", row(cells(settings.sky_rows, "Sky rows", 0), "rows at the top")),
    field("Background", colour),
    h("hr"),
    field(
      "History",
      row(
        numberInput(settings.history_edits, { label: "Edits kept", min: 1, max: 100_000 }),
        "edits, or",
        numberInput(settings.history_megabytes, { label: "Megabytes kept", min: 1, max: 1024 }),
        "MB at most",
      ),
    ),
  );
  const dialog = openDialog({
    title: "World settings",
    body,
    width: 460,
    actions: [applying],
  });
}

/** Asks only if something would be removed. @param {App} app @param {PreviewResize} size */
async function agreesToCrop(app, size) {
  if (size.width >= app.spec.value.width && size.height >= app.spec.value.height) return true;
  const { cells, entities, springs } = await app.net.send("preview_resize", size);
  const lost = [
    cells && count(cells, "painted cell"),
    entities && (entities === 1 ? "1 entity" : `${entities.toLocaleString()} entities`),
    springs && count(springs, "spring"),
  ].filter((part) => part !== 0);
  const what = new Intl.ListFormat("en").format(lost);
  const text = `At ${size.width} × ${size.height} the world loses ${what}. Undo brings back what is cropped.`;
  return !lost.length || confirm({ title: "Crop the world?", text, verb: "Crop", danger: true });
}

/** @param {Value<(typeof ANCHORS)[number]>} anchor */
function anchorChoice(anchor) {
  const options = ANCHORS.map((value) => ({
    value,
    label: `Keep the ${value.replace("_", " ")}`,
    icon: "M10 10h4v4h-4z",
  }));
  const element = segmented(anchor, { label: "The part that stays in place", options });
  element.classList.add("anchors");
  return element;
}

/** What a resize would do, in words. @param {number} across @param {number} down @param {string} anchor */
function resizing(across, down, anchor) {
  /** @param {number} growth @param {string} noun @param {string[]} sides */
  function change(growth, noun, sides) {
    const moving = sides.filter((side) => !anchor.includes(side)).join(" and ");
    return growth
      ? `${growth > 0 ? "Adds" : "Crops"} ${count(Math.abs(growth), noun)} at the ${moving}.`
      : "";
  }
  const changes = `${change(across, "column", ["left", "right"])} ${change(down, "row", ["top", "bottom"])}`;
  return changes.trim() || "The part that stays in place when the size changes.";
}
