/** The liquids, powders and gases of some cells as one picture, of a pixel a cell. */
import { AREA, CHUNK, indexOf, overlap, placesIn, scaled } from "../chunks.js";
import { newPicture, rgbOf } from "./art.js";

/** @import { Box } from "../chunks.js" */
/** @import { Liquid } from "../tables.js" */
/** @import { World } from "../world.js" */

/** Each cell has one of four grains, which picks its shade. */
const GRAINS = Uint8Array.from(
  { length: AREA },
  (_, i) => Math.imul(i ^ (i >> 5) ^ (i * i), 0x9e3779b1) >>> 30,
);
const SHADES = {
  liquid: [1, 1, 1, 1],
  powder: [1, 0.86, 1.1, 0.94],
  still: [1, 0.94, 1.04, 0.97],
  gas: [1, 1, 1, 1],
};
const GLOW_SHADES = [1, 0.95, 1.06, 1];
const GAS_OPACITIES = [1, 0.7, 0.85, 0.55];
const FLAMES = [
  [1, 1, 1],
  [1, 1.45, 1.3],
  [1, 1.9, 3],
  [0.85, 0.55, 0.5],
];

export class LiquidPicture {
  #ctx = newPicture(1, 1);
  #image = new ImageData(1, 1);
  /** Pixels, by id and grain. */
  #inks = new Uint32Array(256 * 4);
  #flickers = new Uint8Array(256);
  #world;
  canvas = this.#ctx.canvas;

  /** Make another when the world's tables change. @param {World} world */
  constructor(world) {
    this.#world = world;
    const bytes = new Uint8ClampedArray(this.#inks.buffer);
    for (const liquid of world.file.tables.liquids) {
      bytes.set(
        [0, 1, 2, 3].flatMap((grain) => inkOf(liquid, grain)),
        16 * liquid.id,
      );
      this.#flickers[liquid.id] = Number(liquid.flickers);
    }
  }

  /** Makes the canvas show these whole cells. @param {Box} box */
  paint(box) {
    if (this.#image.width !== box.width || this.#image.height !== box.height) {
      this.#image = new ImageData(box.width, box.height);
      Object.assign(this.canvas, { width: box.width, height: box.height });
    }
    const pixels = new Uint32Array(this.#image.data.buffer);
    const flicker = (1237 * (this.#world.stepNumber % AREA)) % AREA;
    for (const [chunkX, chunkY] of placesIn(scaled(box, 1 / CHUNK))) {
      const ids = this.#world.liquidsOf(chunkX, chunkY);
      const part = overlap(box, { x: chunkX * CHUNK, y: chunkY * CHUNK, width: CHUNK, height: CHUNK });
      for (let y = part.y; y < part.y + part.height; y++) {
        let to = (y - box.y) * box.width + part.x - box.x;
        for (let from = indexOf(part.x, y), end = from + part.width; from < end; from++) {
          const id = ids[from];
          pixels[to++] = this.#inks[4 * id + GRAINS[(from + this.#flickers[id] * flicker) % AREA]];
        }
      }
    }
    this.#ctx.putImageData(this.#image, 0, 0);
  }
}

/** @param {Liquid} liquid @param {number} grain */
function inkOf({ colour, opacity, moves, glow, flickers }, grain) {
  const shade = (glow && moves === "liquid" ? GLOW_SHADES : SHADES[moves])[grain];
  const rgb = rgbOf(colour).map((part, channel) => part * (flickers ? FLAMES[grain][channel] : shade));
  return [...rgb, 255 * opacity * (moves === "gas" ? GAS_OPACITIES[grain] : 1)];
}
