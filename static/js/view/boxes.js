/** Rectangles of cells and of chunks. */

/** @import { Box, Cell } from "../types.js" */

export const CHUNK = 64;

/** What two boxes share; it has no size if they do not meet. @param {Box} one @param {Box} other @returns {Box} */
export function overlap(one, other) {
  const [left, top] = [Math.max(one[0], other[0]), Math.max(one[1], other[1])];
  const right = Math.min(one[0] + one[2], other[0] + other[2]);
  const bottom = Math.min(one[1] + one[3], other[1] + other[3]);
  return [left, top, Math.max(0, right - left), Math.max(0, bottom - top)];
}

/** @param {Box} box @param {number} x @param {number} y */
export const contains = ([left, top, width, height], x, y) =>
  left <= x && x < left + width && top <= y && y < top + height;

/** @param {Box} box @param {number} margin @returns {Box} */
export const grown = ([x, y, width, height], margin) => [
  x - margin,
  y - margin,
  width + 2 * margin,
  height + 2 * margin,
];

/** @param {Box} box @param {number} factor @returns {Box} */
export const scaled = ([x, y, width, height], factor) => [
  x * factor,
  y * factor,
  width * factor,
  height * factor,
];

/** The squares of a grid that a box touches, as a box of them. @param {Box} box @param {number} side @returns {Box} */
export function squaresUnder([x, y, width, height], side = 1) {
  const [left, top] = [Math.floor(x / side), Math.floor(y / side)];
  if (!(width > 0 && height > 0)) return [left, top, 0, 0];
  return [left, top, Math.ceil((x + width) / side) - left, Math.ceil((y + height) / side) - top];
}

/** @param {Box} box @returns {Generator<Cell>} */
export function* positions([left, top, width, height]) {
  for (let y = top; y < top + height; y++) for (let x = left; x < left + width; x++) yield [x, y];
}

/** One number for a position in the world, to look it up by. @param {number} x @param {number} y */
export const placeKey = (x, y) => y * 0x8000 + x;
