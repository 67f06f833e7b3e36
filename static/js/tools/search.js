/** Asking the server for the cells near the pointer that a fill or a wand would take, to preview them. */

import { Area } from "./area.js";

/** @import { Select } from "../net/commands.js" */
/** @import { Cell } from "../types.js" */
/** @import { Kit } from "./kit.js" */

const MARGIN = 64;
const MAX_REACH = 1024;

/**
 * It looks a little beyond the view and no further, so that hovering costs the same in any world.
 * @param {Kit} kit @param {Cell} cell @param {Select["selection"][0]} part
 * @param {Area} limit If not empty, the search stays inside it.
 */
export async function searchAround(kit, cell, part, limit = new Area()) {
  const visible = kit.app.view.visible;
  const [[left, right], [top, bottom]] = [0, 1].map((axis) => [
    Math.max(Math.floor(visible[axis]) - MARGIN, cell[axis] - MAX_REACH),
    Math.min(Math.ceil(visible[axis] + visible[axis + 2]) + MARGIN, cell[axis] + MAX_REACH),
  ]);
  const searched = Area.of([[left, top, right - left, bottom - top]]);
  const within = (limit.empty ? searched : searched.within(limit)).parts();
  const found = Area.of((await kit.app.net.send("select", { selection: [part], within })).boxes);
  const [x, y, width, height] = found.bounds;
  const goesOn = !found.empty && (x === left || y === top || x + width === right || y + height === bottom);
  return { found, searched, goesOn };
}
