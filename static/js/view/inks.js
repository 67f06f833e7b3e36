/** How a cell of liquid, powder or gas looks. app/tiles/materials.py does the same for pictures. */
import { CHUNK } from "./boxes.js";

/** @import { Liquid } from "../types.js" */

export const GRAINS = 4;
/** Each cell of a chunk has one of the grains. */
export const GRAIN_AT = Uint8Array.from(
  { length: CHUNK * CHUNK },
  (_, i) => Math.imul(i ^ (i >> 5) ^ (i * i), 0x9e3779b1) >>> 30,
);
/** For what flickers, the grains move this many cells along at each step. */
export const FLICKER_STRIDE = 1237;

const shaded = (/** @type {number[]} */ ...shades) => shades.map((shade) => [shade, shade, shade, 1]);
/** For each grain, the factors of red, green, blue and opacity. */
const TINTS = {
  liquid: shaded(1, 1, 1, 1),
  glowing: shaded(1, 0.95, 1.06, 1),
  powder: shaded(1, 0.86, 1.1, 0.94),
  still: shaded(1, 0.94, 1.04, 0.97),
  gas: [1, 0.7, 0.85, 0.55].map((share) => [1, 1, 1, share]),
  flames: [
    [1, 1, 1, 1],
    [1, 1.45, 1.3, 1],
    [1, 1.9, 3, 1],
    [0.85, 0.55, 0.5, 1],
  ],
};

/** @param {Pick<Liquid, "glow" | "fades">} liquid */
export const flickers = ({ glow, fades }) => glow && fades > 0;

/** @param {string} colour */
export const rgbOf = (colour) => [1, 3, 5].map((at) => Number.parseInt(colour.slice(at, at + 2), 16));

/** The red, green, blue and alpha of each grain in turn. @param {Omit<Liquid, "id" | "fades_to">} liquid */
export function inksOf(liquid) {
  const { colour, opacity, glow, moves } = liquid;
  const look = flickers(liquid) ? "flames" : moves === "liquid" && glow ? "glowing" : moves;
  const plain = [...rgbOf(colour), 255 * opacity];
  return TINTS[look].flatMap((factors) => factors.map((factor, part) => factor * plain[part]));
}
