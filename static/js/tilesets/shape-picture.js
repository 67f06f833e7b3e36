/** A block's shape, drawn in a square from (0, 0) to (1, 1). */
import { svg } from "../ui/dom.js";

/** @typedef {[x: number, y: number]} Corner */

/** The shapes that have no outline. @type {Record<string, string>} */
const SIGNS = {
  none: "M.3 .3L.7 .7M.7 .3L.3 .7",
  one_way: "M0 0H1M.5 .8V.25M.3 .45L.5 .25M.5 .25L.7 .45",
  ladder: "M.25 0V1M.75 0V1M.25 .2H.75M.25 .5H.75M.25 .8H.75",
};

/** @param {Corner[]} outline */
export const pathOf = (outline) => `M${outline.join("L")}Z`;

/** @param {string} name @param {Corner[]} outline */
export const shapePath = (name, outline) => SIGNS[name] ?? pathOf(outline);

/** @param {string} name @param {Corner[]} outline */
export function shapePicture(name, outline) {
  const picture = svg("svg", { class: "shape-picture", viewBox: "0 0 1 1", "aria-hidden": "true" });
  picture.append(svg("path", { d: shapePath(name, outline), class: name in SIGNS ? "sign" : "outline" }));
  return picture;
}

/** "gentle_top_left_thin" is "Gentle slope, top left, thin". @param {string} name */
export function shapeLabel(name) {
  const words = name
    .replace(/^(gentle|steep)_/, "$1 slope_")
    .replace(/(slope|half)_/, "$1, ")
    .replace(/_(thin|thick)$/, ", $1")
    .replace("one_way", "one-way platform")
    .replaceAll("_", " ");
  return words[0].toUpperCase() + words.slice(1);
}
