/** Between the world's cells and an entity's own frame, which is centred on it, mirrored and turned. */

/** @import { Box, Cell } from "../types.js" */
/** @import { Figure } from "./population.js" */

/** @param {Figure} figure @returns {Box} */
export const boxOf = ({ x, y, width, height }) => [x - width / 2, y - height / 2, width, height];

/** @param {Figure} figure @param {number[]} own @returns {Cell} */
export function toWorld({ x, y, facing, flip_y: isUpsideDown, turn = 0 }, [across, down]) {
  const [u, v] = [facing < 0 ? -across : across, isUpsideDown ? -down : down];
  const [cos, sin] = [Math.cos((turn * Math.PI) / 180), Math.sin((turn * Math.PI) / 180)];
  return [x + u * cos - v * sin, y + u * sin + v * cos];
}

/** @param {Figure} figure @param {number[]} place @returns {Cell} */
export function toOwn({ x, y, facing, flip_y: isUpsideDown, turn = 0 }, [worldX, worldY]) {
  const [cos, sin] = [Math.cos((turn * Math.PI) / 180), Math.sin((turn * Math.PI) / 180)];
  const [u, v] = [(worldX - x) * cos + (worldY - y) * sin, (worldY - y) * cos - (worldX - x) * sin];
  return [facing < 0 ? -u : u, isUpsideDown ? -v : v];
}

/** Half the width and height of the upright box round it. @param {Figure} figure @returns {Cell} */
export function reachOf({ width, height, turn }) {
  if (!turn) return [width / 2, height / 2];
  const [cos, sin] = [Math.cos, Math.sin].map((part) => Math.abs(part((turn * Math.PI) / 180)));
  return [tidy((width * cos + height * sin) / 2), tidy((width * sin + height * cos) / 2)];
}

/** Without the dust that turning leaves. @param {number} number */
export const tidy = (number) => Number(number.toFixed(4)) || 0;

/** Its outline in its own frame. @param {Figure} figure @param {string} shape @returns {number[][]} */
export function outlineOf({ width, height, points }, shape) {
  if (points?.length) return points;
  const [across, down] = [width / 2, height / 2];
  if (shape === "ellipse") {
    const angles = Array.from({ length: 48 }, (_, step) => (step * Math.PI) / 24);
    return angles.map((angle) => [across * Math.cos(angle), down * Math.sin(angle)]);
  }
  const corners = [
    [-across, -down],
    [across, -down],
    [across, down],
    [-across, down],
  ];
  return shape === "path" ? [corners[3], corners[1]] : corners;
}

/** @param {number[][]} corners @param {boolean} isClosed */
export const sidesOf = (corners, isClosed) =>
  corners
    .slice(0, isClosed ? undefined : -1)
    .map((from, place) => [from, corners[(place + 1) % corners.length]]);

/** @param {number[][][]} sides @param {number[]} point */
export function distanceTo(sides, [x, y]) {
  return sides.reduce((least, [[x1, y1], [x2, y2]]) => {
    const [dx, dy] = [x2 - x1, y2 - y1];
    const along = Math.min(1, Math.max(0, ((x - x1) * dx + (y - y1) * dy) / (dx * dx + dy * dy) || 0));
    return Math.min(least, Math.hypot(x - x1 - along * dx, y - y1 - along * dy));
  }, Infinity);
}

/** @param {number[][][]} sides Of a closed outline. @param {number[]} point */
export const encloses = (sides, [x, y]) =>
  sides.filter(([[x1, y1], [x2, y2]]) => y1 > y !== y2 > y && x < x1 + ((y - y1) * (x2 - x1)) / (y2 - y1))
    .length %
    2 ===
  1;

/**
 * The figure within the world and, unless it is free, with the sides nearest its pivot on cell borders.
 * A pivot in the middle means its left side and its feet.
 * @template {Figure} F
 * @param {F} figure @param {number[]} pivot @param {{width: number, height: number}} world @param {boolean} isFree
 * @returns {F}
 */
export function settled(figure, pivot, world, isFree) {
  /** @param {number} centre @param {number} toSide @param {number} room */
  function along(centre, toSide, room) {
    const margin = Math.min(Math.max(Math.abs(toSide), 0.01), room / 2);
    const wanted = isFree ? Number(centre.toFixed(2)) : Math.round(centre + toSide) - toSide;
    return tidy(Math.min(room - margin, Math.max(margin, wanted)));
  }
  const [across, down] = reachOf(figure);
  return {
    ...figure,
    x: along(figure.x, pivot[0] > 0.5 ? across : -across, world.width),
    y: along(figure.y, pivot[1] < 0.5 ? -down : down, world.height),
  };
}
