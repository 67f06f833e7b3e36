/**
 * Draws a world on a canvas.
 *
 *     const renderer = await Renderer.create(world, canvas);
 *     renderer.draw({ x: player.x, y: player.y, scale: 16 }, [player]);
 */
import { pictureBox } from "../fields.js";
import { Art, contextOf, rgbOf } from "./art.js";
import { LayerPicture } from "./layer-picture.js";
import { LiquidPicture } from "./liquid-picture.js";

/** @import { Box } from "../chunks.js" */
/** @import { World } from "../world.js" */

/** @typedef {{x: number, y: number, scale: number}} Camera The cell in the middle, and the pixels to a cell's width. */
/**
 * @typedef {object} Figure An entity, drawn with its own sprite or its kind's. `x` and `y` are its centre.
 * @property {string} kind
 * @property {number} x
 * @property {number} y
 * @property {number} width
 * @property {number} height
 * @property {number} facing
 * @property {number} [frame]
 * @property {boolean} [flip_y]
 * @property {number} [turn]
 * @property {number} [layer]
 * @property {import("../tables.js").PictureName | null} [sprite]
 */

/** How much of a figure shows through the liquid that it is in. */
const SUBMERGED_OPACITY = 0.6;

export class Renderer {
  /** The whole cells that were last in view. @type {Box} */
  view = { x: 0, y: 0, width: 1, height: 1 };
  #world;
  #pictures;
  /** A cell's width and height on the canvas. */
  #across = 1;
  #down = 1;
  /** The canvas's top left, in pixels from the world's. */
  #left = 0;
  #top = 0;

  /** @param {World} world @param {HTMLCanvasElement} canvas */
  static async create(world, canvas) {
    return new Renderer(world, canvas, await Art.load(world.file));
  }

  /** @param {World} world @param {HTMLCanvasElement} canvas @param {Art} art */
  constructor(world, canvas, art) {
    this.#world = world;
    this.#pictures = picturesOf(world, art);
    this.ctx = contextOf(canvas);
    world.on("reloaded", async () => {
      if (world.file === this.art.file) return;
      const art = await Art.load(world.file);
      if (art.file === world.file) this.#pictures = picturesOf(world, art);
    });
  }

  get art() {
    return this.#pictures.art;
  }

  /**
   * @param {Camera} camera @param {Figure[]} figures @param {number} ms The clock of animated tiles.
   * @returns {boolean} False in the moment that new art is loading, when it leaves the canvas as it is.
   */
  draw(camera, figures = [], ms = performance.now()) {
    const { ctx } = this;
    if (this.#world.file !== this.art.file) return false;
    this.#aim(camera);
    ctx.imageSmoothingEnabled = false;
    this.#drawBackdrop();
    for (const source of this.#pictures.layers) {
      const isBlocks = source.layer.name === "blocks";
      if (isBlocks) {
        this.#drawFigures(figures, 1);
        this.#drawLiquids();
      }
      this.#drawLayer(source, camera, ms);
      if (isBlocks) this.#drawFigures(figures, SUBMERGED_OPACITY);
    }
    return true;
  }

  /** Where some cells are on the canvas. Neighbours share their edges. @param {Box} box @returns {[number, number, number, number]} */
  rectOf({ x, y, width, height }) {
    const [left, top] = [Math.round(x * this.#across), Math.round(y * this.#down)];
    const [right, bottom] = [Math.round((x + width) * this.#across), Math.round((y + height) * this.#down)];
    return [left - this.#left, top - this.#top, right - left, bottom - top];
  }

  /** The place in the world under the pointer. @param {{clientX: number, clientY: number}} pointer */
  placeUnder({ clientX, clientY }) {
    const { canvas } = this.ctx;
    const { left, top, width, height } = canvas.getBoundingClientRect();
    return {
      x: (((clientX - left) * canvas.width) / width + this.#left) / this.#across,
      y: (((clientY - top) * canvas.height) / height + this.#top) / this.#down,
    };
  }

  /** @param {Camera} camera */
  #aim({ x, y, scale }) {
    const { width, height } = this.ctx.canvas;
    const [wide, high] = this.art.file.tables.cell_pixels;
    this.#across = scale;
    this.#down = (scale * high) / wide;
    this.#left = Math.round(x * scale - width / 2);
    this.#top = Math.round(y * this.#down - height / 2);
    this.view = {
      x: Math.floor(this.#left / scale),
      y: Math.floor(this.#top / this.#down),
      width: Math.ceil(width / scale) + 1,
      height: Math.ceil(height / this.#down) + 1,
    };
  }

  #drawBackdrop() {
    const { ctx } = this;
    const { background, sky_rows, sky_colours } = this.art.file.tables;
    const horizon = Math.round(sky_rows * this.#down) - this.#top;
    ctx.fillStyle = background;
    ctx.fillRect(0, 0, ctx.canvas.width, ctx.canvas.height);
    if (!sky_rows || horizon <= 0) return;
    const sky = ctx.createLinearGradient(0, -this.#top, 0, horizon);
    for (const [place, colour] of sky_colours.entries())
      sky.addColorStop(place / (sky_colours.length - 1), colour);
    ctx.fillStyle = sky;
    ctx.fillRect(0, 0, ctx.canvas.width, horizon);
  }

  /** @param {LayerPicture} source @param {Camera} camera @param {number} ms */
  #drawLayer(source, camera, ms) {
    const { ctx } = this;
    const shift = source.shiftAt(camera);
    // The shift is rounded together with the camera, so that a slow layer does not tremble.
    const dx = this.#left - Math.round((camera.x - shift.x) * this.#across - ctx.canvas.width / 2);
    const dy = this.#top - Math.round((camera.y - shift.y) * this.#down - ctx.canvas.height / 2);
    const inside = new Path2D();
    inside.rect(...this.rectOf({ x: 0, y: 0, width: this.#world.width, height: this.#world.height }));
    ctx.save();
    if (source.layer.image) ctx.clip(inside);
    ctx.globalAlpha = source.layer.opacity;
    for (const { picture, box } of source.covering(this.view, shift, ms)) {
      const [left, top, width, height] = this.rectOf(box);
      ctx.drawImage(picture, left + dx, top + dy, width, height);
    }
    ctx.restore();
  }

  #drawLiquids() {
    const { ctx, view } = this;
    const world = this.#world;
    const { liquids, surfaceColours } = this.#pictures;
    liquids.paint(view);
    ctx.drawImage(liquids.canvas, ...this.rectOf(view));
    // A bright line lies along each surface, but not on falling drops.
    const thickness = Math.max(1, Math.round(this.#down / 8));
    for (let y = view.y; y < view.y + view.height; y++) {
      for (let x = view.x, end; x < view.x + view.width; x = end) {
        const id = world.liquidAt(x, y);
        end = x + 1;
        if (!surfaceColours[id] || !isSurface(world, x, y)) continue;
        while (end < view.x + view.width && world.liquidAt(end, y) === id && isSurface(world, end, y)) end++;
        const [left, top, width] = this.rectOf({ x, y, width: end - x, height: 1 });
        ctx.fillStyle = surfaceColours[id];
        ctx.fillRect(left, top, width, thickness);
      }
    }
  }

  /** @param {Figure[]} figures @param {number} opacity */
  #drawFigures(figures, opacity) {
    const { ctx } = this;
    const { tables } = this.art.file;
    ctx.globalAlpha = opacity;
    for (const { id } of tables.entity_layers.filter(({ visible }) => visible)) {
      for (const figure of figures) if (figure.layer === id) this.#drawFigure(figure);
    }
    for (const figure of figures) if (figure.layer === undefined) this.#drawFigure(figure);
    ctx.resetTransform();
    ctx.globalAlpha = 1;
  }

  /** @param {Figure} figure */
  #drawFigure({ kind, x, y, width, height, facing, frame = 0, flip_y, turn = 0, sprite }) {
    const { ctx } = this;
    const { tables } = this.art.file;
    const frames = tables.figures[Object.hasOwn(tables.figures, kind) ? kind : "marker"];
    const own = sprite && pictureBox(tables, sprite);
    const [u, v, wide, high] = own ? [own.x, own.y, own.width, own.height] : frames[frame % frames.length];
    const [left, top, across, down] = this.rectOf({ x: x - width / 2, y: y - height / 2, width, height });
    ctx.setTransform(1, 0, 0, 1, left + across / 2, top + down / 2);
    ctx.rotate((turn * Math.PI) / 180);
    ctx.scale(facing < 0 ? -1 : 1, flip_y ? -1 : 1);
    ctx.drawImage(this.art.figures, u, v, wide, high, -across / 2, -down / 2, across, down);
  }
}

/** @param {World} world @param {Art} art */
function picturesOf(world, art) {
  const { layers, liquids } = art.file.tables;
  /** @type {string[]} */
  const surfaceColours = Array(256).fill("");
  for (const { id, colour, moves } of liquids) {
    if (moves === "liquid") surfaceColours[id] = `rgb(${rgbOf(colour).map((part) => 130 + part / 2)})`;
  }
  return {
    art,
    layers: layers.map((layer) => new LayerPicture(world, art, layer)),
    liquids: new LiquidPicture(world),
    surfaceColours,
  };
}

/** @param {World} world @param {number} x @param {number} y */
function isSurface(world, x, y) {
  /** @param {number} y */
  const isFilled = (y) => world.liquidAt(x, y) || world.file.shapes.stopsLiquid[world.blockAt(x, y)];
  return !isFilled(y - 1) && isFilled(y + 1);
}
