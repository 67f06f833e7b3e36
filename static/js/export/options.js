/** A control for each export option. A format shows those that it takes. */
import { checkbox, field, select } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { remembered, Value } from "../ui/value.js";
import { overlap } from "../view/boxes.js";

/** @import { App } from "../app.js" */
/** @import { Format } from "./dialog.js" */
/** @import { Box } from "../types.js" */
/** @typedef {{control: Node, values(): object}} Option */

const SCALES = [0.125, 0.25, 0.5, 1, 2, 3, 4, 8];
const MAX_CELL_PIXELS = 1024;
const ENCODINGS = [
  { value: "", label: "Default" },
  { value: "csv", label: "CSV" },
  { value: "base64", label: "Base64" },
  { value: "zlib", label: "Base64, zlib" },
  { value: "gzip", label: "Base64, gzip" },
  { value: "zstd", label: "Base64, Zstandard" },
];

/**
 * @param {App} app
 * @param {Value<Box>} region
 */
export function optionControls(app, region) {
  /** @type {Record<string, Option | undefined>} */
  const all = {
    encoding: encoding(),
    chunked: flag("chunked", false, "Chunked", "An infinite map, for big worlds"),
    colliders: flag("colliders", true, "Colliders", "Rectangles that cover the solid cells"),
    tiles: flag("tiles", false, "Tiles", "Each cell's sprite, and the sheet"),
    layers: layers(app),
    scale: scale(app, region),
  };
  /** @param {Format} format */
  const taken = (format) => format.options.flatMap((name) => all[name] ?? []);
  return {
    /** @param {Format} format */
    controlsFor: (format) => taken(format).map((option) => option.control),
    /** @param {Format} format */
    valuesFor: (format) => Object.assign({}, ...taken(format).map((option) => option.values())),
  };
}

/** @returns {Option} */
function encoding() {
  const value = remembered("export.encoding", "");
  return {
    control: field("Encoding", select(value, { label: "Layer encoding", options: ENCODINGS })),
    values: () => ({ encoding: value.value || null }),
  };
}

/**
 * @param {string} name
 * @param {boolean} initial
 * @param {string} caption
 * @param {string} label
 * @returns {Option}
 */
function flag(name, initial, caption, label) {
  const value = remembered(`export.${name}`, initial);
  return { control: field(caption, checkbox(value, { label })), values: () => ({ [name]: value.value }) };
}

/**
 * Front to back, as in the layers panel.
 * @param {App} app
 * @returns {Option}
 */
function layers(app) {
  const drawn = app.spec.value.layers.flatMap(({ name, visible }) => [
    ...(name === "blocks" ? [{ name: "liquids", on: new Value(true) }] : []),
    { name, on: new Value(visible) },
  ]);
  const boxes = drawn.map(({ name, on }) => checkbox(on, { label: name })).reverse();
  return {
    control: field(
      "Layers",
      h("div", { class: "export-layers", role: "group", "aria-label": "Layers" }, ...boxes),
    ),
    values: () => ({ layers: drawn.filter(({ on }) => on.value).map(({ name }) => name) }),
  };
}

/**
 * @param {App} app
 * @param {Value<Box>} region
 * @returns {Option}
 */
function scale(app, region) {
  const cellSize = app.spec.value.cell_size;
  const scaled = SCALES.map((factor) => ({ factor, size: factor * cellSize }))
    .filter(
      ({ factor, size }) => Number.isInteger(size) && (size > 1 || factor === 1) && size <= MAX_CELL_PIXELS,
    )
    .map(({ factor, size }) => ({ value: String(factor), label: `${factor * 100}%, ${size} px a cell` }));
  const value = new Value("1");
  const pixels = h("span", { class: "dim number" });
  const measure = () => {
    const size = value.value ? Number(value.value) * cellSize : 1;
    const sides = overlap(region.value, app.bounds).slice(2);
    pixels.textContent = `${sides.map((side) => (side * size).toLocaleString()).join(" × ")} px`;
  };
  value.watch(measure);
  region.watch(measure);
  const options = [{ value: "", label: "One pixel per cell" }, ...scaled];
  return {
    control: field("Scale", h("div", { class: "row" }, select(value, { label: "Scale", options }), pixels)),
    values: () => (value.value ? { scale: Number(value.value) } : { one_pixel: true }),
  };
}
