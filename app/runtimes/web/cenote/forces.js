/** Buoyancy and drag on a box. */

/** @import { Box } from "./chunks.js" */
/** @import { World } from "./world.js" */

/**
 * @typedef {object} Forces
 * @property {number} buoyancy The lift, as a multiple of gravity.
 * @property {number} kept The share of its velocity that the box keeps in each step.
 * @property {number} liquid The one that most of the box is in, or 0.
 */

/** A box that overlaps a cell by less than this only touches it. */
const SKIN = 1e-6;

/**
 * Each liquid down the box's middle acts in proportion to the share of its height that it covers.
 * @param {World} world @param {Box} box @returns {Forces}
 */
export function forcesOn(world, { x, y, width, height }) {
  const forces = { buoyancy: 0, kept: 1, liquid: 0 };
  const last = Math.min(y + height - SKIN, world.height);
  let largest = 0;
  for (let row = Math.max(0, Math.floor(y + SKIN)); row <= last; row++) {
    const liquid = world.materialAt(x + width / 2, row);
    if (liquid?.moves !== "liquid") continue;
    const share = (Math.min(row + 1, y + height) - Math.max(row, y)) / height;
    forces.buoyancy += share * liquid.buoyancy;
    forces.kept -= share * (1 - liquid.velocity_kept);
    if (share > largest) [largest, forces.liquid] = [share, liquid.id];
  }
  return forces;
}
