/** Drawing areas over the world. The cost follows what is in view. */

import { combine } from "./area.js";

/** @import { Frame } from "../types.js" */
/** @import { Area } from "./area.js" */

export const WARNING = "#ff7a7a";
export const SELECTED = "#4cc3e8";

/** @param {CanvasRenderingContext2D} ctx @param {Frame} frame @param {Area} area @param {string | CanvasPattern} style */
export function fillArea(ctx, frame, area, style, alpha = 1) {
  const { top, bottom, step, rowAt } = visibleRows(frame, area, 1);
  ctx.fillStyle = style;
  ctx.globalAlpha = alpha;
  for (let y = top; y < bottom; y += step) {
    const row = rowAt(y);
    for (let i = 0; i < row.length; i += 2) {
      ctx.fillRect(...frame.rect(row[i], y, row[i + 1] - row[i], Math.min(step, bottom - y)));
    }
  }
  ctx.globalAlpha = 1;
}

/**
 * A light line with a dark edge, so that it shows on any art.
 * @param {CanvasRenderingContext2D} ctx @param {Frame} frame @param {Area} area
 */
export function outlineArea(ctx, frame, area, colour = "#fff") {
  const { top, bottom, step, rowAt } = visibleRows(frame, area, 2 * frame.ratio);
  const borders = [];
  /** @type {readonly number[]} */
  let above = [];
  for (let y = top; y < bottom + step; y += step) {
    const row = y < bottom ? rowAt(y) : [];
    const changes = combine(row, above, (a, b) => a !== b);
    for (let i = 0; i < changes.length; i += 2) {
      borders.push(frame.rect(changes[i], Math.min(y, bottom), changes[i + 1] - changes[i], 0));
    }
    for (const x of row) borders.push(frame.rect(x, y, 0, Math.min(step, bottom - y)));
    above = row;
  }
  const line = Math.round(frame.ratio);
  for (const [style, reach] of /** @type {const} */ ([
    ["#0b0d12", line],
    [colour, 0],
  ])) {
    ctx.fillStyle = style;
    for (const [x, y, width, height] of borders) {
      ctx.fillRect(x - reach, y - reach, width + line + 2 * reach, height + line + 2 * reach);
    }
  }
}

/**
 * The area's rows in view and just around it, thinned out until they are `pixels` apart.
 * @param {Frame} frame @param {Area} area @param {number} pixels
 */
function visibleRows(frame, area, pixels) {
  const step = Math.ceil(pixels / frame.scale);
  const [x, y, width, height] = frame.visible;
  const [, first, , rows] = area.bounds;
  const columns = [Math.floor(x) - 2 * step, Math.ceil(x + width) + 2 * step];
  return {
    step,
    top: first + Math.max(Math.floor((y - first) / step) - 2, 0) * step,
    bottom: Math.min(first + rows, Math.ceil(y + height) + 2 * step),
    rowAt: (/** @type {number} */ row) => combine(area.row(row), columns, (a, b) => a && b),
  };
}
