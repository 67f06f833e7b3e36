/** What stops a box: blocks by their shapes, powder, still materials and the world's edge. */
import { placesIn } from "../cenote/chunks.js";
import { isPlatform } from "../cenote/shapes.js";

/** @import { Box } from "../cenote/chunks.js" */
/** @import { Polygon } from "../cenote/tables.js" */
/** @import { World } from "../cenote/world.js" */

/** A box that overlaps something by less than this only touches it. */
export const SKIN = 1e-6;
// biome-ignore format: a square
const SQUARE = [[[0, 0], [1, 0], [1, 1], [0, 1]]];

/** Whether a cell holds powder or a still material. @param {World} world @param {number} x @param {number} y */
export function isFirm(world, x, y) {
  const moves = world.materialAt(x, y)?.moves;
  return moves === "powder" || moves === "still";
}

/** Whether all of a cell is ground. @param {World} world @param {number} x @param {number} y */
export function isGround(world, x, y) {
  return !world.contains(x, y) || world.blockInfo(x, y)?.shape === "solid" || isFirm(world, x, y);
}

/** @param {World} world @param {Box} box */
export function isClear(world, box) {
  return [...placesIn(box)].every(([x, y]) =>
    piecesAt(world, x, y).every((piece) => {
      const [top, bottom] = extent(piece, 1, box.x - x, box.x + box.width - x);
      return y + top >= box.y + box.height || y + bottom <= box.y;
    }),
  );
}

/**
 * How far a box gets along an axis. All that lies on the way counts, so no speed carries it through a wall.
 * @param {World} world @param {Box} box @param {0 | 1} axis 0 is x. @param {number} distance
 * @param {boolean} lands Whether platforms stop it.
 */
export function reach(world, box, axis, distance, lands) {
  const [start, size] = [
    [box.x, box.y],
    [box.width, box.height],
  ];
  const way = Math.sign(distance);
  const edge = start[axis] + (way > 0 ? size[axis] : 0);
  let room = Math.abs(distance);
  const swept = { ...box, [axis ? "y" : "x"]: Math.min(edge, edge + distance) - SKIN };
  for (const cell of placesIn({ ...swept, [axis ? "height" : "width"]: room + 2 * SKIN })) {
    const [x, y] = cell;
    const low = start[1 - axis] - cell[1 - axis];
    const isLanding = lands && isPlatform(world.blockInfo(x, y), world.blockInfo(x, y - 1));
    for (const piece of isLanding ? SQUARE : piecesAt(world, x, y)) {
      const near = extent(piece, axis, low, low + size[1 - axis])[Number(way < 0)];
      const gap = way * (cell[axis] + near - edge);
      if (gap >= 0) room = Math.min(room, gap > 2 * SKIN ? gap - SKIN : 0);
    }
  }
  return way * room;
}

/** @param {World} world @param {number} x @param {number} y @returns {Polygon[]} */
function piecesAt(world, x, y) {
  return isGround(world, x, y) ? SQUARE : (world.blockInfo(x, y)?.polygons ?? []);
}

/**
 * From where to where along an axis a convex piece lies, within a band of the other axis.
 * @param {Polygon} piece @param {number} axis @param {number} low @param {number} high
 */
function extent(piece, axis, low, high) {
  const found = [];
  for (const [place, from] of piece.entries()) {
    const to = piece[(place + 1) % piece.length];
    const [one, other] = [from[1 - axis], to[1 - axis]];
    if (one >= low && one <= high) found.push(from[axis]);
    for (const limit of [low, high]) {
      const share = (limit - one) / (other - one);
      if (share > 0 && share < 1) found.push(from[axis] + share * (to[axis] - from[axis]));
    }
  }
  return [Math.min(...found), Math.max(...found)];
}
