/** Rectangles of cells. */

/** @import { App } from "../app.js" */
/** @typedef {[x: number, y: number, width: number, height: number]} Box */

/**
 * The whole cells of a box that lie in the world, or null if none do.
 * @param {App} app
 * @param {readonly number[]} box
 * @returns {Box | null}
 */
export function inWorld(app, [x, y, width, height]) {
  const [left, top] = [Math.max(0, Math.floor(x)), Math.max(0, Math.floor(y))];
  const right = Math.min(app.spec.value.width, Math.ceil(x + width));
  const bottom = Math.min(app.spec.value.height, Math.ceil(y + height));
  return left < right && top < bottom ? [left, top, right - left, bottom - top] : null;
}

/** @param {Box} box */
export const describe = ([x, y, width, height]) => `${width} × ${height} at ${x}, ${y}`;
