/** What lies behind every layer: the sky, the world's own colour, and the void around it. */

/** @import { Frame, Spec } from "../types.js" */

const OUTSIDE = "#080a0e";

/** @param {CanvasRenderingContext2D} ctx @param {Frame} frame @param {Spec} spec */
export function drawBackground(
  ctx,
  frame,
  { width, height, background, sky_rows: skyRows, sky_colours: colours },
) {
  const [left, top, across, down] = frame.rect(0, 0, width, height);
  if (left > 0 || top > 0 || left + across < frame.width || top + down < frame.height) {
    Object.assign(ctx, { fillStyle: OUTSIDE }).fillRect(0, 0, frame.width, frame.height);
    Object.assign(ctx, { fillStyle: "#333b48" }).fillRect(left - 1, top - 1, across + 2, down + 2);
  }
  const horizon = frame.y(Math.min(skyRows, height));
  Object.assign(ctx, { fillStyle: background }).fillRect(left, horizon, across, top + down - horizon);
  if (horizon <= Math.max(0, top)) return;
  const sky = ctx.createLinearGradient(0, top, 0, horizon);
  for (const [place, colour] of colours.entries()) sky.addColorStop(place / (colours.length - 1), colour);
  Object.assign(ctx, { fillStyle: sky }).fillRect(left, top, across, horizon - top);
}
