/** Darkness under ground, and the light of the sky, of lamps, of glowing liquids and of blocks with the property `light`, which rock soon stops. */
import { newPicture, rgbOf } from "../cenote/view/art.js";

/** @import { Box } from "../cenote/chunks.js" */
/** @import { Renderer } from "../cenote/view/renderer.js" */
/** @import { World } from "../cenote/world.js" */
/** @typedef {{x: number, y: number, power: number}} Lamp */

/** Light comes from this many cells beyond the view. */
const MARGIN = 20;
/** The share of light that passes a cell. */
const [THROUGH_AIR, THROUGH_ROCK] = [0.94, 0.8];
const AMBIENT = [0.36, 0.39, 0.5];
const LAMP = [1, 0.9, 0.7];

export class Lighting {
  #isOn = true;
  #ctx = newPicture(1, 1);
  #image = new ImageData(1, 1);
  #passes = new Float32Array();
  /** Red, green and blue. @type {Float32Array[]} */
  #channels = [];
  #world;

  /** @param {World} world */
  constructor(world) {
    this.#world = world;
  }

  toggle() {
    this.#isOn = !this.#isOn;
  }

  /** Darkens what has been drawn. @param {Renderer} renderer @param {Lamp[]} lamps */
  draw(renderer, lamps) {
    if (!this.#isOn) return;
    const { ctx, view } = renderer;
    const [width, height] = [view.width + 2 * MARGIN, view.height + 2 * MARGIN];
    const box = { x: view.x - MARGIN, y: view.y - MARGIN, width, height };
    this.#fit(box);
    this.#gather(box);
    for (const lamp of lamps) this.#addLamp(box, lamp);
    const { data } = this.#image;
    for (const [channel, light] of this.#channels.entries()) {
      spread(light, this.#passes, width);
      const ambient = AMBIENT[channel];
      for (let at = 0; at < light.length; at++) data[4 * at + channel] = 255 * (ambient + 0.8 * light[at]);
    }
    this.#ctx.putImageData(this.#image, 0, 0);
    Object.assign(ctx, { globalCompositeOperation: "multiply", imageSmoothingEnabled: true });
    ctx.drawImage(this.#ctx.canvas, ...renderer.rectOf(box));
    ctx.globalCompositeOperation = "source-over";
  }

  /** @param {Box} box */
  #fit({ width, height }) {
    if (this.#image.width === width && this.#image.height === height) return;
    Object.assign(this.#ctx.canvas, { width, height });
    this.#image = new ImageData(new Uint8ClampedArray(4 * width * height).fill(255), width);
    this.#passes = new Float32Array(width * height);
    this.#channels = AMBIENT.map(() => new Float32Array(width * height));
  }

  /** @param {Box} box */
  #gather(box) {
    const world = this.#world;
    const { blocks, liquids, sky_rows } = world.file.tables;
    const { stopsLiquid } = world.file.shapes;
    /** @type {number[][]} */
    const glows = [];
    for (const { id, glow, colour } of liquids)
      if (glow) glows[id] = rgbOf(colour).map((part) => 0.25 + part / 255);
    /** @type {number[][]} */
    const lamps = [];
    for (const { id, properties } of blocks)
      if (properties.light > 0) lamps[id] = LAMP.map((part) => part * properties.light);
    const [red, green, blue] = this.#channels;
    for (let y = box.y, at = 0; y < box.y + box.height; y++) {
      for (let x = box.x; x < box.x + box.width; x++, at++) {
        const block = world.blockAt(x, y);
        const isRock = stopsLiquid[block] === 1;
        const glow = lamps[block] ?? (isRock ? undefined : glows[world.liquidAt(x, y)]);
        this.#passes[at] = isRock ? THROUGH_ROCK : THROUGH_AIR;
        red[at] = green[at] = blue[at] = !isRock && sky_rows && y < sky_rows ? 1.3 : 0;
        if (glow) [red[at], green[at], blue[at]] = glow;
      }
    }
  }

  /** It lights the cells around it by their distance, so that its light glides with it. @param {Box} box @param {Lamp} lamp */
  #addLamp(box, { x, y, power }) {
    const [column, row] = [Math.round(x) - box.x, Math.round(y) - box.y];
    if (column < 1 || row < 1 || column >= box.width || row >= box.height) return;
    for (const [dx, dy] of [
      [-1, -1],
      [0, -1],
      [-1, 0],
      [0, 0],
    ]) {
      const at = (row + dy) * box.width + column + dx;
      const far = Math.hypot(box.x + column + dx + 0.5 - x, box.y + row + dy + 0.5 - y);
      for (const [channel, light] of this.#channels.entries()) {
        light[at] = Math.max(light[at], power * LAMP[channel] * THROUGH_AIR ** far);
      }
    }
  }
}

/** Carries light down and to the right, and then back. @param {Float32Array} light @param {Float32Array} passes @param {number} width */
function spread(light, passes, width) {
  for (const way of [1, -1]) {
    const up = -way * width;
    const count = light.length - width - 1;
    for (let left = count, at = way > 0 ? width + 1 : count - 1; left > 0; left--, at += way) {
      const pass = passes[at];
      const straight = Math.max(light[at - way], light[at + up]);
      // A diagonal is longer, so less gets through.
      const diagonal = Math.max(light[at + up - 1], light[at + up + 1]) * (0.6 + 0.4 * pass);
      light[at] = Math.max(light[at], pass * Math.max(straight, diagonal));
    }
  }
}
