/** Marking places of the world, and going to them. */

/** @import { Box, Frame } from "../types.js" */
/** @import { View } from "../view/view.js" */

const MARGIN = 3;

/**
 * It stays visible at any zoom, and on any art.
 * @param {CanvasRenderingContext2D} ctx @param {Frame} frame @param {Box} box @param {string} colour
 */
export function outline(ctx, frame, box, colour, isChosen = false) {
  const [x, y, width, height] = frame.rect(...box);
  const margin = MARGIN * frame.ratio;
  for (const [strokeStyle, extra] of /** @type {const} */ ([
    ["#000a", 2],
    [colour, 0],
  ])) {
    Object.assign(ctx, { strokeStyle, lineWidth: ((isChosen ? 4 : 2) + extra) * frame.ratio });
    ctx.strokeRect(x - margin, y - margin, width + 2 * margin, height + 2 * margin);
  }
}

/** @param {View} view @param {Box} box */
export const showBox = (view, [x, y, width, height]) => view.lookAt(x + width / 2, y + height / 2);
