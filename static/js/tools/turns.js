/** Flips and quarter turns, as `move` and `paste` take them: first the flip, then turns clockwise. */

import { Area } from "./area.js";

/** @import { Box, Cell } from "../types.js" */

/** @typedef {{flip_x: boolean, turns: number}} Turn */

/** @type {Turn} */
export const UNTURNED = { flip_x: false, turns: 0 };

/** @type {[id: string, label: string, key: string, turn: Turn, icon: string][]} */
export const TURNS = [
  ["flipX", "Flip left to right", "X", { flip_x: true, turns: 0 }, "M12 3.5v17M8.5 7.5v9H3zM15.5 7.5v9H21z"],
  ["flipY", "Flip top to bottom", "Y", { flip_x: true, turns: 2 }, "M3.5 12h17M7.5 8.5h9V3zM7.5 15.5h9V21z"],
  [
    "turnRight",
    "Turn clockwise",
    "Z",
    { flip_x: false, turns: 1 },
    "M19 12.5a7 7 0 1 1-2.5-5.4L19 9M19 4v5h-5",
  ],
  [
    "turnLeft",
    "Turn anticlockwise",
    "Shift+Z",
    { flip_x: false, turns: 3 },
    "M5 12.5a7 7 0 1 0 2.5-5.4L5 9M5 4v5h5",
  ],
];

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
