/** Where the view is and how near, and the arithmetic between cells and pixels. */

/** @import { Box, Cell, Frame, Spec } from "../types.js" */

/** Zooms at which the art's pixels come out even, as far as that is possible. */
const STOPS = [1 / 4, 1 / 3, 1 / 2, 2 / 3, 1, 1.5, 2, 3, 4, 6, 8, 12, 16, 24, 32];
const MAX_CELL_PIXELS = 1024;

export class Camera {
  /** The cell in the middle. */
  x = 0;
  y = 0;
  /** CSS pixels a cell. */
  scale = 8;
  /** The canvas, in device pixels. */
  width = 1;
  height = 1;
  ratio = 1;
  /** @type {Pick<Spec, "width" | "height" | "cell_size">} */
  world = { width: 1, height: 1, cell_size: 8 };

  /** At 1, a pixel of the art is a CSS pixel. */
  get zoom() {
    return this.scale / this.world.cell_size;
  }

  /** The scale at which a box of cells just fits. @param {number} width @param {number} height */
  scaleToFit(width, height) {
    return this.allowed((0.94 * Math.min(this.width / width, this.height / height)) / this.ratio);
  }

  /** @param {number} scale */
  allowed(scale) {
    const { width, height, cell_size: size } = this.world;
    const whole = Math.min(this.width / width, this.height / height) / this.ratio;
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
    this.moveTo(this.x + across * shift, this.y + down * shift, scale);
  }

  /** Where cell (0, 0) is, in whole device pixels, so that panning does not make the art shimmer. @returns {Cell} */
  get origin() {
    const scale = this.scale * this.ratio;
    return [Math.round(this.width / 2 - this.x * scale), Math.round(this.height / 2 - this.y * scale)];
  }

  /** @returns {Box} */
  get visible() {
    const [[left, top], scale] = [this.origin, this.scale * this.ratio];
    return [-left / scale, -top / scale, this.width / scale, this.height / scale];
  }

  /** @param {number} time @returns {Frame} */
  frame(time) {
    const { width, height, ratio, visible } = this;
    const [[left, top], scale] = [this.origin, this.scale * ratio];
    const toX = (/** @type {number} */ x) => Math.round(x * scale) + left;
    const toY = (/** @type {number} */ y) => Math.round(y * scale) + top;
    /** Neighbours share an edge exactly, so no line can show between them. @type {Frame["rect"]} */
    const rect = (x, y, across, down) => [toX(x), toY(y), toX(x + across) - toX(x), toY(y + down) - toY(y)];
    return { x: toX, y: toY, rect, scale, ratio, visible, width, height, time };
  }
}
