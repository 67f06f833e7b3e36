/** The picture of a small edit, which comes on the socket. docs/scripting.md has the format. */

/** @import { Box } from "../types.js" */
/** @typedef {{plane: number, size: number, box: Box, image: ImageData}} TouchUp `size` is in pixels a cell. */

export const TOUCH_UP_TYPE = 2;
const HEADER_BYTES = 15;

/** @param {DataView<ArrayBuffer>} message @returns {TouchUp} */
export function decodeTouchUp(message) {
  const [size, x, y, width, height] = [5, 7, 9, 11, 13].map((offset) => message.getUint16(offset, true));
  const image = new ImageData(new Uint8ClampedArray(message.buffer, HEADER_BYTES), width * size);
  return { plane: message.getUint32(1, true), size, box: [x, y, width, height], image };
}
