/** The light of glowing liquids. Each chunk has a small blurred picture; light adds up, so they join without seams. */
import { CHUNK, grown, overlap, placeKey, positions, scaled, squaresUnder } from "./boxes.js";
import { newPicture } from "./offscreen.js";

/** @import { Box, Frame } from "../types.js" */
/** @typedef {{ctx: OffscreenCanvasRenderingContext2D, pixels: Box, cells: Box}} Halo */

const TEXEL_SAMPLES = 4;
const BLUR = [1, 2, 3, 2, 1].map((weight) => weight / 9);
const REACH = 2;
const MARGIN = REACH + 1;
const HALO_SAMPLES = MARGIN * TEXEL_SAMPLES;
const STRENGTH = 0.36;
const MIN_SIDE = 16;

export class Glow {
  /** The red, green and blue of each liquid that glows, by id. @type {number[][]} */
  lights = [];
  /** How far light reaches, in cells. */
  reach = 0;
  /** @type {Map<number, Halo>} */
  #halos = new Map();
  #texels = newPicture(CHUNK / TEXEL_SAMPLES + 2 * MARGIN);

  /** Put out every light. @param {number} stride Of the samples to come. */
  clear(stride) {
    this.#halos.clear();
    this.reach = CHUNK / stride >= MIN_SIDE ? HALO_SAMPLES * stride : 0;
  }

  /** @param {number} x @param {number} y @param {Uint8Array | undefined} samples @param {number} side */
  update(x, y, samples, side) {
    const size = side / TEXEL_SAMPLES + 2 * MARGIN;
    const light = samples && this.reach && this.#gather(samples, side, size);
    if (!light) return void this.#halos.delete(placeKey(x, y));
    const blurred = blur(blur(light.texels, 4), 4 * size);
    const image = new ImageData(size, size);
    for (let i = 0; i < blurred.length; i++) image.data[i] = i % 4 === 3 ? 255 : blurred[i];
    this.#texels.putImageData(image, 0, 0);
    const [[left, top, width, height], texel] = [light.lit, (CHUNK / side) * TEXEL_SAMPLES];
    /** @type {Box} */
    const cells = [
      x * CHUNK + (left - MARGIN) * texel,
      y * CHUNK + (top - MARGIN) * texel,
      width * texel,
      height * texel,
    ];
    // Smoothed here, to a pixel a sample. Doing that at every frame is four times as slow without a GPU.
    const ctx = this.#halos.get(placeKey(x, y))?.ctx ?? newPicture(CHUNK + 2 * HALO_SAMPLES);
    const pixels = scaled(light.lit, TEXEL_SAMPLES);
    ctx.drawImage(this.#texels.canvas, ...light.lit, ...pixels);
    this.#halos.set(placeKey(x, y), { ctx, pixels, cells });
  }

  /** @param {CanvasRenderingContext2D} ctx @param {Frame} frame */
  draw(ctx, frame) {
    if (!this.#halos.size) return;
    Object.assign(ctx, { globalCompositeOperation: "lighter", imageSmoothingEnabled: false });
    for (const [x, y] of positions(squaresUnder(grown(frame.visible, this.reach), CHUNK))) {
      const halo = this.#halos.get(placeKey(x, y));
      if (halo && overlap(halo.cells, frame.visible).slice(2).every(Boolean))
        ctx.drawImage(halo.ctx.canvas, ...halo.pixels, ...frame.rect(...halo.cells));
    }
    ctx.globalCompositeOperation = "source-over";
  }

  /** @param {Uint8Array} samples @param {number} side @param {number} size */
  #gather(samples, side, size) {
    const share = STRENGTH / TEXEL_SAMPLES ** 2;
    let [texels, left, top, right, bottom] = [/** @type {Float32Array | null} */ (null), size, size, 0, 0];
    for (let i = 0; i < samples.length; i++) {
      const light = samples[i] && this.lights[samples[i]];
      if (!light) continue;
      const column = Math.floor((i % side) / TEXEL_SAMPLES);
      const row = Math.floor(i / side / TEXEL_SAMPLES);
      texels ??= new Float32Array(4 * size * size);
      for (let part = 0; part < 3; part++)
        texels[4 * ((row + MARGIN) * size + column + MARGIN) + part] += light[part] * share;
      left = Math.min(left, column);
      right = Math.max(right, column);
      top = Math.min(top, row);
      bottom = row;
    }
    /** @type {Box} */
    const lit = [left, top, right - left + 1 + 2 * MARGIN, bottom - top + 1 + 2 * MARGIN];
    return texels && { texels, lit };
  }
}

/** Along one axis. The margin keeps it from wrapping. @param {Float32Array} values @param {number} step */
function blur(values, step) {
  const blurred = new Float32Array(values.length);
  for (let i = 0; i < values.length; i++) {
    if (values[i])
      for (let k = 0; k < BLUR.length; k++) blurred[i + (k - REACH) * step] += values[i] * BLUR[k];
  }
  return blurred;
}
