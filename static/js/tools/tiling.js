/** One drag of the brush while it holds several tiles, which it lays side by side. */

import { Area } from "./area.js";
import { line } from "./shapes.js";

/** @import { Box, Cell, Motif } from "../types.js" */
/** @import { Ink } from "./ink.js" */

/** Where a motif lies when the pointer holds it by the middle. @param {Motif} motif @param {Cell} middle @returns {Box} */
export function boxAround(motif, [x, y]) {
  const [width, height] = [motif[0].length, motif.length];
  return [x - ((width - 1) >> 1), y - ((height - 1) >> 1), width, height];
}

/** The copies from one cell to another, on the grid of the copy around `first`. @param {Motif} motif @param {Cell} first @param {Cell} from @param {Cell} to @returns {Box[]} */
export function copiesAlong(motif, first, from, to) {
  const [left, top, width, height] = boxAround(motif, first);
  /** @param {Cell} cell @returns {Cell} */
  const place = ([x, y]) => [Math.floor((x - left) / width), Math.floor((y - top) / height)];
  return [...line(place(from), place(to))].map(([column, row]) => [
    left + column * width,
    top + row * height,
    width,
    height,
  ]);
}

export class Tiling {
  /** @type {Set<string>} */
  #laid = new Set();
  #ink;
  #motif;
  #first;

  /** @param {Ink} ink @param {Motif} motif @param {Cell[]} points */
  constructor(ink, motif, points) {
    this.#ink = ink;
    this.#motif = motif;
    this.end = this.#first = points[0];
    ink.startAt(boxAround(motif, this.#first));
    for (const point of points) this.extend(point);
  }

  /** @param {Cell} cell */
  extend(cell) {
    for (const box of copiesAlong(this.#motif, this.#first, this.end, cell)) {
      if (this.#laid.has(String(box))) continue;
      this.#laid.add(String(box));
      const cells = Area.of([box]);
      this.#ink.apply("rectangle", { box }, this.#ink.reach(cells), cells);
    }
    this.end = cell;
  }

  cancel() {
    this.#ink.kit.app.do("cancel_stroke", { stroke: this.#ink.stroke });
  }
}
