/** The sizes in which a layer's picture can be had, from fine to coarse. */
import { CHUNK } from "./boxes.js";

/**
 * @typedef {object} Grade
 * @property {number} span Cells a side; a power of two.
 * @property {number} pixels A cell.
 * @property {number} level Of the pyramid. The server says which tiles of this level have anything in them.
 * @property {(layer: string, x: number, y: number) => string} path
 */

const LEVELS = 10;
/** Above this, a whole chunk's picture would take too long to encode and decode at every stroke. */
const MAX_WHOLE_TILE_CELL = 16;
const PIECE_PIXELS = 512;
/** A picture may be stretched this much before the next finer one is used. */
const MAX_STRETCH = 1.3;

/** @param {number} cellSize @returns {Grade[]} */
export function gradesFor(cellSize) {
  const levels = Array.from({ length: LEVELS }, (_, level) => pyramidGrade(cellSize, level));
  if (cellSize <= MAX_WHOLE_TILE_CELL) return levels;
  const pieces = [];
  for (let size = cellSize; size > levels[2].pixels; size = Math.ceil(size / 2))
    pieces.push(pieceGrade(size));
  return [...pieces, ...levels.slice(2)];
}

/** @param {Grade[]} grades @param {number} scale Device pixels a cell. */
export function gradeAt(grades, scale) {
  const wanted = Math.min(scale / MAX_STRETCH, grades[0].pixels);
  return grades.findLastIndex(({ pixels }) => pixels >= wanted);
}

/** The sizes are those of `chunk_pixels` in the server's pyramid. @param {number} cellSize @param {number} level @returns {Grade} */
function pyramidGrade(cellSize, level) {
  const span = CHUNK << level;
  const side = Math.min(
    Math.max(CHUNK * 2 ** Math.ceil(Math.log2(cellSize)), 512),
    level === 1 ? 2048 : 1024,
  );
  return {
    span,
    pixels: level ? Math.min(side / span, cellSize) : cellSize,
    level,
    path: (layer, x, y) => `tiles/${layer}/${level}/${x}/${y}.png`,
  };
}

/** @param {number} pixels @returns {Grade} */
function pieceGrade(pixels) {
  const span = 2 ** Math.floor(Math.log2(PIECE_PIXELS / pixels));
  return {
    span,
    pixels,
    level: 0,
    path: (layer, x, y) => `patch/${layer}.png?rect=${x * span},${y * span},${span},${span}&size=${pixels}`,
  };
}
