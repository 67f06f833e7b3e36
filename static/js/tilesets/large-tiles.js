/** Where a sheet's oversized tiles lie on it. */

/** @import { Box, Sheet } from "../types.js" */

/** The cells of the sheet that a tile draws. @param {Sheet} sheet @param {number} index @returns {Box} */
export function tileBox({ tiles, columns }, index) {
  const [left, top, right, bottom] = tiles.find((tile) => tile.index === index)?.overhang ?? [0, 0, 0, 0];
  return [(index % columns) - left, Math.floor(index / columns) - top, left + 1 + right, top + 1 + bottom];
}

/** @param {Sheet} sheet */
export const largeTiles = (sheet) =>
  sheet.tiles.filter(({ overhang }) => overhang).map(({ index }) => ({ index, box: tileBox(sheet, index) }));

/** The fields of `set_tile` that make a box one tile, which stands on the middle of its lowest row. @param {Sheet} sheet @param {Box} box */
export function asOneTile({ columns }, [x, y, width, height]) {
  const left = (width - 1) >> 1;
  return { index: (y + height - 1) * columns + x + left, overhang: [left, height - 1, width - 1 - left, 0] };
}
