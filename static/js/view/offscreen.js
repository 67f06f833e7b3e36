/** Canvases that are drawn on once and shown many times. */

/** @param {number} width @param {number} height */
export const newPicture = (width, height = width) =>
  /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(width, height).getContext("2d"));
