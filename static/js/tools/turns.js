/** Flips and quarter turns, as `move` and `paste` take them: first the flip, then turns clockwise. */

import { Area } from "./area.js";

/** @import { Box, Cell } from "../types.js" */

/** @typedef {{flip_x: boolean, turns: number}} Turn */

/** @type {Turn} */
export const UNTURNED = { flip_x: false, turns: 0 };

/** One turn that does what two do in a row. @param {Turn} first @param {Turn} second @returns {Turn} */
export const composed = (first, second) => ({
  flip_x: first.flip_x !== second.flip_x,
  turns: (4 + second.turns + (second.flip_x ? -first.turns : first.turns)) % 4,
});

/** Where `move` puts an area's cells. @param {Area} area @param {Cell} by @param {Turn} turn */
export function carried(area, by, { flip_x: flips, turns }) {
  const [left, top, width, height] = area.bounds;
  if (!flips && !turns) return area.moved(by);
  /** @type {Box[]} */
  let boxes = area
    .boxes()
    .map(([x, y, across, down]) => [flips ? left + width - x - across : x - left, y - top, across, down]);
  for (let turn = 0; turn < turns; turn++) {
    const side = turn % 2 ? width : height;
    boxes = boxes.map(([x, y, across, down]) => [side - y - down, x, down, across]);
  }
  return Area.of(boxes).moved(cornerAfter(area.bounds, by, { flip_x: flips, turns }));
}

/** A piece turns about its centre. @param {Box} box @param {Cell} by @param {Turn} turn @returns {Cell} */
export function cornerAfter([left, top, width, height], by, { turns }) {
  const shift = turns % 2 ? Math.trunc((width - height) / 2) : 0;
  return [left + by[0] + shift, top + by[1] - shift];
}
