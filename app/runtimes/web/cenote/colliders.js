/** A chunk's solid cells, merged into rectangles. */
import { CHUNK } from "./chunks.js";

/** @import { Box } from "./chunks.js" */

/**
 * Takes each row's runs in turn, and stretches each down as far as it goes.
 * @param {Uint8Array} uncovered 1 for each solid cell. It is used up.
 * @param {number} left @param {number} top The chunk's first cell.
 * @returns {Box[]} In the world's cells. They cover exactly those cells, and do not overlap.
 */
export function mergeColliders(uncovered, left, top) {
  const boxes = [];
  for (let start = 0; start < uncovered.length; start++) {
    if (!uncovered[start]) continue;
    const x = start % CHUNK;
    const width = runAt(uncovered, start, CHUNK - x);
    let height = 0;
    for (let row = start; row < uncovered.length && runAt(uncovered, row, width) === width; row += CHUNK) {
      uncovered.fill(0, row, row + width);
      height++;
    }
    boxes.push({ x: left + x, y: top + (start - x) / CHUNK, width, height });
  }
  return boxes;
}

/** @param {Uint8Array} cells @param {number} start @param {number} most */
function runAt(cells, start, most) {
  let length = 0;
  while (length < most && cells[start + length]) length++;
  return length;
}
