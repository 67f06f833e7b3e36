/** The cells of strokes and figures, exactly as app/edit/shapes.py finds them. */

import { Area } from "./area.js";

/** @import { Box, Cell } from "../types.js" */
/** @typedef {"round" | "square"} Shape */

/** @param {Cell[]} points @param {number} size @param {Shape} shape */
export function stroke(points, size, shape) {
  const brush = insets(size, size, shape);
  const back = (size - 1) >> 1;
  /** @type {Box[]} */
  const runs = [];
  points.forEach((end, i) => {
    const start = points[Math.max(i - 1, 0)];
    // A brush dragged along one line covers a single run of each row.
    const top = Math.min(start[1], end[1]);
    const lefts = new Float64Array(Math.abs(end[1] - start[1]) + size).fill(Infinity);
    const rights = lefts.map(() => -Infinity);
    for (const [x, y] of line(start, end)) {
      for (let row = 0; row < size; row++) {
        lefts[y - top + row] = Math.min(lefts[y - top + row], x + brush[row]);
        rights[y - top + row] = Math.max(rights[y - top + row], x + size - brush[row]);
      }
    }
    for (const [row, left] of lefts.entries())
      runs.push([left - back, top + row - back, rights[row] - left, 1]);
  });
  return Area.of(runs);
}

/** @param {Box} box @param {Shape} shape @param {number} outline */
export function figure([x, y, width, height], shape, outline) {
  const outer = insets(width, height, shape);
  const hollow = outline > 0 && 2 * outline < Math.min(width, height);
  const hole = hollow ? insets(width - 2 * outline, height - 2 * outline, shape) : [];
  /** @type {Box[]} */
  const runs = [];
  outer.forEach((inset, row) => {
    let inner = (width + 1) >> 1;
    if (row - outline in hole) {
      const rim = Math.max(inset + 1, outer[row - 1], outer[row + 1]);
      inner = Math.min(inner, outline > 1 ? Math.max(rim, outline + hole[row - outline]) : rim);
    }
    runs.push([x + inset, y + row, inner - inset, 1], [x + width - inner, y + row, inner - inset, 1]);
  });
  return Area.of(runs);
}

/** The cells of an area that a spray hits. @param {Area} area @param {number} seed @param {number} density */
export function scatter(area, seed, density) {
  const salt = Math.imul(seed, 0x9e3779b1);
  return area.filtered((x, y) => {
    let bits = (x | (y << 16)) ^ salt;
    bits = Math.imul(bits ^ (bits >>> 16), 0x7feb352d);
    bits = Math.imul(bits ^ (bits >>> 16), 0x846ca68b);
    return (bits ^ (bits >>> 16)) >>> 0 < density * 2 ** 32;
  });
}

/** The box with two cells as corners, or the square that starts at the first. @param {Cell} from @param {Cell} to @returns {Box} */
export function boxBetween([x, y], to, square = false) {
  let [dx, dy] = [to[0] - x, to[1] - y];
  if (square) {
    const side = Math.max(Math.abs(dx), Math.abs(dy));
    [dx, dy] = [dx < 0 ? -side : side, dy < 0 ? -side : side];
  }
  return [Math.min(x, x + dx), Math.min(y, y + dy), Math.abs(dx) + 1, Math.abs(dy) + 1];
}

/** `to`, moved onto the nearest straight or diagonal line through `from`. @param {Cell} from @param {Cell} to @returns {Cell} */
export function snapped([x, y], to) {
  const [dx, dy] = [to[0] - x, to[1] - y];
  const length = Math.max(Math.abs(dx), Math.abs(dy));
  const [across, down] = [dx, dy].map((move) => (2 * Math.abs(move) > length ? Math.sign(move) * length : 0));
  return [x + across, y + down];
}

/** @param {Cell} start @param {Cell} end @returns {Generator<Cell>} */
export function* line([x, y], end) {
  const [dx, dy] = [end[0] - x, end[1] - y];
  const length = Math.max(Math.abs(dx), Math.abs(dy), 1);
  for (let step = 0; step <= length; step++) {
    const along = (/** @type {number} */ move) =>
      Math.sign(move) * Math.floor((2 * step * Math.abs(move) + length) / (2 * length));
    yield [x + along(dx), y + along(dy)];
  }
}

/** @param {number} width @param {number} height @param {Shape} shape */
function insets(width, height, shape) {
  return Array.from({ length: height }, (_, row) => {
    const away = Math.abs(2 * row + 1 - height);
    if (shape === "square" || away <= 1) return 0;
    const chord = Math.sqrt(1 - (away * away) / (height * height)) * (width - 0.5);
    return Math.min(Math.max(Math.ceil((width - chord - 1) / 2), 0), (width - 1) >> 1);
  });
}
