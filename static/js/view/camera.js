/** Where the view is and how near, and the arithmetic between cells and pixels. */

/** @import { Box, Cell, Frame, Layer, Spec } from "../types.js" */

/** Zooms at which the art's pixels come out even, as far as that is possible. */
const STOPS = [1 / 4, 1 / 3, 1 / 2, 2 / 3, 1, 1.5, 2, 3, 4, 6, 8, 12, 16, 24, 32];
const MAX_CELL_PIXELS = 1024;

export class Camera {
  /** The cell in the middle. */
  x = 0;
  y = 0;
  /** CSS pixels a cell, on its longer side. */
  scale = 8;
  /** The canvas, in device pixels. */
  width = 1;
  height = 1;
  ratio = 1;
  /** @type {Pick<Spec, "width" | "height" | "cell_size" | "cell_pixels" | "parallax_origin">} */
  world = { width: 1, height: 1, cell_size: 8, cell_pixels: [8, 8], parallax_origin: [0, 0] };

  /** At 1, a pixel of the art is a CSS pixel. */
  get zoom() {
    return this.scale / this.world.cell_size;
  }

  /** A cell's width and height at a scale. @returns {Cell} */
  sides(scale = this.scale) {
    const { cell_size: size, cell_pixels: pixels } = this.world;
    return [scale * (pixels[0] / size), scale * (pixels[1] / size)];
  }

  /** How many cells its offset and parallax move a layer's picture. @param {Layer} layer @returns {Cell} */
  shiftOf({ offset, parallax }) {
    const { cell_pixels: pixels, parallax_origin: origin } = this.world;
    const [x, y] = [this.x, this.y].map(
      (middle, axis) =>
        offset[axis] / pixels[axis] + (1 - parallax[axis]) * (middle - origin[axis] / pixels[axis]),
    );
    return [x, y];
  }

  /** The scale at which a box of cells just fits. @param {number} width @param {number} height */
  scaleToFit(width, height) {
    return this.allowed(0.94 * this.#filling(width, height));
  }

  /** @param {number} width @param {number} height */
  #filling(width, height) {
    const [across, down] = this.sides(this.ratio);
    return Math.min(this.width / width / across, this.height / height / down);
  }

  /** @param {number} scale */
  allowed(scale) {
    const { width, height, cell_size: size } = this.world;
    const whole = this.#filling(width, height);
    const most = Math.min(MAX_CELL_PIXELS, Math.max(128, 32 * size));
    return Math.min(most, Math.max(scale, Math.min(whole / 2, size / 4)));
  }

  /** The next round zoom from `scale`. @param {number} scale @param {number} way 1 is in and -1 is out. */
  nextScale(scale, way) {
    const size = this.world.cell_size;
    const far = Array.from({ length: 28 }, (_, steps) => STOPS[0] / Math.SQRT2 ** (28 - steps));
    const scales = [...far, ...STOPS, 48, 64, 96, 128].map((zoom) => zoom * size);
    const next =
      way > 0 ? scales.find((one) => one > scale * 1.02) : scales.findLast((one) => one < scale / 1.02);
    return this.allowed(next ?? scale);
  }

  /** The middle of the view never leaves the world. @param {number} x @param {number} y @param {number} scale */
  moveTo(x, y, scale) {
    this.scale = this.allowed(scale);
    this.x = Math.min(this.world.width, Math.max(0, x));
    this.y = Math.min(this.world.height, Math.max(0, y));
  }

  /** Zoom so that what is at a point of the canvas, in CSS pixels, stays there. @param {number} scale @param {Cell} point */
  zoomAround(scale, [left, top]) {
    const shift = 1 / this.scale - 1 / this.allowed(scale);
    const [across, down] = [left - this.width / this.ratio / 2, top - this.height / this.ratio / 2];
    const [wide, tall] = this.sides(1);
    this.moveTo(this.x + (across * shift) / wide, this.y + (down * shift) / tall, scale);
  }

  /** @returns {Box} */
  get visible() {
    return this.frame(0).visible;
  }

  /**
   * @param {number} time @param {Cell} shift In cells, for a layer that is moved.
   * @param {Box} part Of the canvas, to be drawn as if it were the whole. @returns {Frame}
   */
  frame(time, [dx, dy] = [0, 0], part = [0, 0, this.width, this.height]) {
    const [[, , width, height], { ratio }] = [part, this];
    const scale = this.scale * ratio;
    const [across, down] = this.sides(scale);
    // Cell (0, 0) is at a whole device pixel, so that panning does not make the art shimmer.
    const left = Math.round(this.width / 2 - (this.x - dx) * across) - part[0];
    const top = Math.round(this.height / 2 - (this.y - dy) * down) - part[1];
    /** @type {Box} */
    const visible = [-left / across, -top / down, width / across, height / down];
    const toX = (/** @type {number} */ x) => Math.round(x * across) + left;
    const toY = (/** @type {number} */ y) => Math.round(y * down) + top;
    /** Neighbours share an edge exactly, so no line can show between them. @type {Frame["rect"]} */
    const rect = (x, y, wide, tall) => [toX(x), toY(y), toX(x + wide) - toX(x), toY(y + tall) - toY(y)];
    return { x: toX, y: toY, rect, scale, across, down, ratio, visible, width, height, time };
  }
}
