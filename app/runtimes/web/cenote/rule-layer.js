/** Rule layers: the sprites that patterns in another layer draw. Cenote's docs/game-file.md specifies them. */
import { contains, grown, overlap, placesIn } from "./chunks.js";

/** @import { Box } from "./chunks.js" */
/**
 * @typedef {object} Rules
 * @property {number} source
 * @property {number} radius
 * @property {number} spread
 * @property {number[][]} sets
 * @property {Rule[]} rules
 * @property {{box: number[], origin: number[], seed: number, rules: number[]}[]} areas
 */
/**
 * @typedef {object} Rule
 * @property {number} seed
 * @property {number[]} start
 * @property {number[]} every
 * @property {string | null} checker
 * @property {number} chance
 * @property {number[] | null} noise
 * @property {number} outside
 * @property {{flip: number, tests: number[][], drawings: number[][][]}[]} ways
 * @property {number[]} spans
 * @property {boolean} stops
 * @property {boolean[]} closes
 */
/** @typedef {{x: number, y: number, sprite: number}} Part A sprite in a cell. */

const [FAIL, EDGE] = [-2, -1];
const DEEPEST_STACK = 32;

/**
 * @param {Rules} layer @param {Box} box Whole cells. @param {(box: Box) => Uint16Array} sourceIn
 * @returns {Part[]} From the back.
 */
export function partsIn(layer, box, sourceIn) {
  const known = grown(box, layer.spread + layer.radius);
  const source = { box: known, cells: sourceIn(known), sets: layer.sets.map((ids) => new Set(ids)) };
  /** @type {Part[]} */
  const parts = [];
  for (const area of layer.areas) {
    const [x, y, width, height] = area.box;
    const matcher = new Matcher(source, { x, y, width, height }, area);
    const shown = overlap(box, matcher.box);
    let open = [...placesIn(grown(box, layer.spread), matcher.box)];
    const byRule = area.rules.map((place) => {
      /** @type {Part[]} */
      const drawn = [];
      open = open.filter(([x, y]) => !matcher.apply(layer.rules[place], x, y, drawn));
      return drawn;
    });
    for (const part of byRule.reverse().flat()) if (contains(shown, part.x, part.y)) parts.push(part);
  }
  const depths = new Uint32Array(box.width * box.height);
  /** @param {Part} part */
  const fits = ({ x, y }) => ++depths[(y - box.y) * box.width + x - box.x] <= DEEPEST_STACK;
  return parts.reverse().filter(fits).reverse();
}

/** Tries rules at the cells of one area. */
class Matcher {
  #source;
  #area;

  /** @param {{box: Box, cells: Uint16Array, sets: Set<number>[]}} source @param {Box} box @param {Rules["areas"][0]} area */
  constructor(source, box, area) {
    this.#source = source;
    this.box = box;
    this.#area = area;
  }

  /** Adds what a rule draws at a cell. Returns whether that closes it. @param {Rule} rule @param {number} cellX @param {number} cellY @param {Part[]} drawn */
  apply(rule, cellX, cellY, drawn) {
    const x = cellX - this.#area.origin[0];
    const y = cellY - this.#area.origin[1];
    const seed = this.#area.seed + rule.seed;
    let closes = false;
    for (const { flip, tests, drawings } of rule.ways) {
      if (!this.#passes(tests, rule.outside, cellX, cellY)) continue;
      if (!isOnGrid(rule, x, y) || !isLucky(rule, this.#area.seed, x, y)) return false;
      const [across, down] = rule.spans;
      const variant = dice(seed + flip, x, y, rule.closes.length);
      const drawing =
        (variant * down + dice(seed + 1, x, y, down)) * across + dice(seed + flip, x, y, across);
      for (const [dx, dy, sprite] of drawings[drawing]) drawn.push({ x: cellX + dx, y: cellY + dy, sprite });
      closes ||= rule.closes[variant];
      if (rule.stops) break;
    }
    return closes;
  }

  /** @param {number[][]} tests @param {number} outside @param {number} x @param {number} y */
  #passes(tests, outside, x, y) {
    const { box } = this;
    const { box: known, cells, sets } = this.#source;
    for (const test of tests) {
      const column = Math.max(box.x, Math.min(x + test[0], box.x + box.width - 1));
      const row = Math.max(box.y, Math.min(y + test[1], box.y + box.height - 1));
      const isInside = column === x + test[0] && row === y + test[1];
      const id =
        isInside || outside === EDGE ? cells[(row - known.y) * known.width + column - known.x] : outside;
      if (id === FAIL || sets[test[2]].has(id) !== Boolean(test[3])) return false;
    }
    return true;
  }
}

/** @param {Rule} rule @param {number} x @param {number} y */
function isOnGrid({ start, every, checker }, x, y) {
  const column = checker === "rows" ? x + (Math.floor(y / every[1]) & 1) : x - start[0];
  const row = checker === "columns" ? y + (Math.floor(x / every[0]) & 1) : y - start[1];
  return column % every[0] === 0 && row % every[1] === 0;
}

/** @param {Rule} rule @param {number} areaSeed @param {number} x @param {number} y */
function isLucky({ seed, chance, noise }, areaSeed, x, y) {
  if (dice(areaSeed + seed, x, y, 100) >= chance) return false;
  if (!noise) return true;
  const [own, size, limit] = noise;
  return 2 * blend(areaSeed + own, x, y, size) + blend(areaSeed + own + 1, x, y, (size + 1) >> 1) < limit;
}

/** @param {number} seed @param {number} x @param {number} y @param {number} sides */
function dice(seed, x, y, sides) {
  const start = (seed + x * 374761393 + y * 668265263) | 0;
  const mixed = ((start ^ (start >> 13)) * 1274126177) | 0;
  return (mixed ^ (mixed >> 16)) % sides;
}

/** @param {number} seed @param {number} x @param {number} y @param {number} size */
function blend(seed, x, y, size) {
  const [column, row] = [Math.floor(x / size), Math.floor(y / size)];
  const [right, down] = [x - column * size, y - row * size];
  /** @param {number} row */
  const line = (row) =>
    dice(seed, column, row, 256) * (size - right) + dice(seed, column + 1, row, 256) * right;
  return Math.floor((line(row) * (size - down) + line(row + 1) * down) / (size * size));
}
