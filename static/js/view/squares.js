/** A picture of the view at one zoom, kept as opaque squares that are fixed to the world. */
import { contains, grown, overlap, positions, squaresUnder } from "./boxes.js";
import { Camera } from "./camera.js";

/** @import { Box, Cell, Frame } from "../types.js" */
/** @import { Allowance } from "./allowance.js" */
/** @typedef {(ctx: CanvasRenderingContext2D, frameAt: (shift?: Cell) => Frame) => void} Painter */

/** In CSS pixels. */
const SIDE = 256;

/** @param {Cell} place */
const keyOf = ([column, row]) => `${column} ${row}`;

export class Squares {
  /** @type {Map<string, {place: Cell, image: ImageBitmap}>} */
  #painted = new Map();
  /** Those that are out of date, and shown until their turn. Oldest first. @type {Map<string, Cell>} */
  #waiting = new Map();
  /** Those in view. @type {Box} */
  #area = [0, 0, 0, 0];
  /** It follows the view's camera in all but the zoom. */
  camera = new Camera();
  #side;
  #easel;

  /** @param {Camera} camera @param {number} scale */
  constructor(camera, scale) {
    this.scale = scale;
    this.#side = SIDE * Math.ceil(camera.ratio);
    const canvas = new OffscreenCanvas(this.#side, this.#side);
    this.#easel = /** @type {OffscreenCanvasRenderingContext2D} */ (
      canvas.getContext("2d", { alpha: false })
    );
  }

  get isBehind() {
    return this.#waiting.size > 0;
  }

  /** @param {Camera} camera */
  follow(camera) {
    Object.assign(this.camera, camera, { scale: this.scale });
    // Stretched, their edges round differently.
    this.#area = this.#under(grown(camera.visible, camera.scale === this.scale ? 0 : 2 / this.scale));
    for (const { place } of this.#painted.values()) if (!contains(this.#area, ...place)) this.#drop(place);
  }

  /** Have some cells painted again before they are next shown. @param {Box} cells */
  outdate(cells) {
    for (const place of positions(overlap(this.#under(cells), this.#area))) this.#drop(place);
  }

  /** Have some cells painted again in their turn. @param {Box} cells */
  queue(cells) {
    for (const place of positions(overlap(this.#under(cells), this.#area)))
      if (this.#painted.has(keyOf(place))) this.#waiting.set(keyOf(place), place);
  }

  /** Paint those that are missing. Returns whether there was time for all. @param {Painter} painter @param {Allowance} [allowance] */
  fill(painter, allowance) {
    const missing = [...positions(this.#area)].filter((place) => !this.#painted.has(keyOf(place)));
    return this.#paint(missing, painter, allowance);
  }

  /** Paint those that wait. @param {Painter} painter @param {Allowance} allowance */
  refresh(painter, allowance) {
    this.#paint([...this.#waiting.values()], painter, allowance);
  }

  /** @param {CanvasRenderingContext2D} ctx */
  copyTo(ctx) {
    const [{ x, y }, side] = [this.camera.frame(0), this.#side];
    for (const { place, image } of this.#painted.values())
      ctx.drawImage(image, x(0) + place[0] * side, y(0) + place[1] * side);
  }

  close() {
    for (const { place } of this.#painted.values()) this.#drop(place);
  }

  /** @param {Cell[]} places @param {Painter} painter @param {Allowance} [allowance] */
  #paint(places, painter, allowance) {
    const [whole, side] = [this.camera.frame(0), this.#side];
    const ctx = /** @type {CanvasRenderingContext2D} */ (/** @type {unknown} */ (this.#easel));
    for (const [turn, place] of places.entries()) {
      if (allowance && !allowance.allowsSquare(turn)) return false;
      /** @type {Box} */
      const part = [whole.x(0) + place[0] * side, whole.y(0) + place[1] * side, side, side];
      this.#drop(place);
      painter(ctx, (shift) => this.camera.frame(0, shift, part));
      this.#painted.set(keyOf(place), { place, image: this.#easel.canvas.transferToImageBitmap() });
    }
    return true;
  }

  /** @param {Box} cells */
  #under([x, y, width, height]) {
    const [across, down] = this.camera.sides(this.scale * this.camera.ratio);
    const [left, top] = [Math.round(x * across), Math.round(y * down)];
    const [right, bottom] = [Math.round((x + width) * across), Math.round((y + height) * down)];
    return squaresUnder([left, top, right - left, bottom - top], this.#side);
  }

  /** @param {Cell} place */
  #drop(place) {
    this.#painted.get(keyOf(place))?.image.close();
    this.#painted.delete(keyOf(place));
    this.#waiting.delete(keyOf(place));
  }
}
