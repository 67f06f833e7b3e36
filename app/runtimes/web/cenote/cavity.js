/** Cavity fill: the free cells that can be reached by moving left, right or down, but never up. */

/** @import { World } from "./world.js" */

/**
 * @param {World} world @param {number} x @param {number} y @param {number} maxFill
 * @returns {[number, number][]} Empty if the start is not free, or there are more than `maxFill` cells.
 */
export function cavityAt(world, x, y, maxFill) {
  const { stopsLiquid } = world.file.shapes;
  /** @type {Map<number, [number, number]>} */
  const found = new Map();
  /** @param {number} x @param {number} y */
  const visit = (x, y) => {
    if (world.contains(x, y) && !stopsLiquid[world.blockAt(x, y)] && !world.liquidAt(x, y)) {
      found.set(y * world.width + x, [x, y]);
    }
  };
  visit(x, y);
  // A map's iterator also yields what is added meanwhile, each key once.
  for (const [x, y] of found.values()) {
    if (found.size > maxFill) return [];
    visit(x - 1, y);
    visit(x + 1, y);
    visit(x, y + 1);
  }
  return [...found.values()];
}
