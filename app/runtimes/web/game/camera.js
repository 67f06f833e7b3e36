/** The camera follows the player, and keeps the canvas at the art's own resolution. */

/** @import { World } from "../cenote/world.js" */

/** About how many rows of cells the screen shows, from far to near. */
const ZOOMS = [90, 45, 30, 22];
/** Further than this, frozen chunks would show. */
const WIDEST = 220;
/** The share of the way to the player that is left after a second. */
const LAG = 0.0005;
const FIGURE_PIXELS = 8;

export class Camera {
  x = 0;
  y = 0;
  #scale = 1;
  #zoom = 1;
  #shake = 0;
  #world;
  #canvas;

  /** @param {World} world @param {HTMLCanvasElement} canvas */
  constructor(world, canvas) {
    this.#world = world;
    this.#canvas = canvas;
    addEventListener("resize", () => this.#fit());
    world.on("reloaded", () => this.#fit());
    this.#fit();
  }

  /** @param {{x: number, y: number}} target */
  jumpTo({ x, y }) {
    [this.x, this.y] = [x, y];
  }

  /** @param {{x: number, y: number}} target @param {number} seconds */
  follow({ x, y }, seconds) {
    this.x = x + (this.x - x) * LAG ** seconds;
    this.y = y + (this.y - y) * LAG ** seconds;
    this.#shake *= LAG ** seconds;
  }

  /** @param {number} way */
  zoom(way) {
    this.#zoom = Math.max(0, Math.min(this.#zoom + way, ZOOMS.length - 1));
    this.#fit();
  }

  shake() {
    if (!matchMedia("(prefers-reduced-motion)").matches) this.#shake = 1.5;
  }

  /** What to draw: it looks past the world's edge only if the world is smaller than the screen. */
  shot() {
    const scale = this.#scale;
    const [wide, high] = this.#world.file.tables.cell_pixels;
    /** @param {number} at @param {number} pixels @param {number} cells */
    const within = (at, pixels, cells) => {
      const half = Math.min(pixels / scale, cells) / 2;
      return Math.max(half, Math.min(at + this.#shake * (Math.random() - 0.5), cells - half));
    };
    const [canvas, world] = [this.#canvas, this.#world];
    return {
      x: within(this.x, canvas.width, world.width),
      y: within(this.y, (canvas.height * wide) / high, world.height),
      scale,
    };
  }

  /** The browser enlarges the canvas by a whole number, which keeps pixels square and costs nothing. */
  #fit() {
    const [width, height] = [innerWidth * devicePixelRatio, innerHeight * devicePixelRatio];
    const wanted = Math.max(Math.sqrt((width * height * 9) / 16) / ZOOMS[this.#zoom], width / WIDEST, 1);
    const [size] = this.#world.file.tables.cell_pixels;
    const natural = size * Math.ceil(FIGURE_PIXELS / size);
    const enlargement = Math.round(wanted / natural) || 1;
    this.#scale = wanted < 0.75 * natural ? Math.ceil(wanted) : natural;
    const canvas = this.#canvas;
    const [columns, rows] = [Math.ceil(width / enlargement), Math.ceil(height / enlargement)];
    // Setting a size clears the canvas, even if it is the same.
    if (canvas.width !== columns || canvas.height !== rows)
      Object.assign(canvas, { width: columns, height: rows });
    canvas.style.width = `${(columns * enlargement) / devicePixelRatio}px`;
  }
}
