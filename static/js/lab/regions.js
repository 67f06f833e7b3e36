/** Regions of the world, as the lab's controls take and name them. */
import { overlap, squaresUnder } from "../view/boxes.js";

/** @import { App } from "../app.js" */
/** @import { Box } from "../types.js" */

/** The cells of the world that a box touches, or null if there are none. @param {App} app @param {Box} box */
export function inWorld(app, box) {
  const cells = overlap(squaresUnder(box), app.bounds);
  return cells[2] && cells[3] ? cells : null;
}

/** @param {Box} box */
export const describe = ([x, y, width, height]) => `${width} × ${height} at ${x}, ${y}`;
