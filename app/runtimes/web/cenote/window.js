/** The chunks around the focus: 7 x 7 are loaded, and the inner 5 x 5 run. */
import { CHUNK } from "./chunks.js";

/** @import { Box } from "./chunks.js" */

const RUNNING_RADIUS = 2;
const LOADED_RADIUS = 3;
/** How far the focus may stray past a chunk border before the window follows. */
const SLACK = CHUNK / 4;

export class ChunkWindow {
  #chunkX;
  #chunkY;

  /** The window around a cell. @param {number} x @param {number} y */
  constructor(x, y) {
    this.#chunkX = Math.floor(x / CHUNK);
    this.#chunkY = Math.floor(y / CHUNK);
    this.running = this.#square(RUNNING_RADIUS);
    this.loaded = this.#square(LOADED_RADIUS);
  }

  /** Whether it stays where it is for a focus here. @param {number} x @param {number} y */
  holds(x, y) {
    const [dx, dy] = [x - (this.#chunkX + 0.5) * CHUNK, y - (this.#chunkY + 0.5) * CHUNK];
    return Math.max(Math.abs(dx), Math.abs(dy)) <= CHUNK / 2 + SLACK;
  }

  /** @param {number} radius @returns {Box} */
  #square(radius) {
    const side = 2 * radius + 1;
    return { x: this.#chunkX - radius, y: this.#chunkY - radius, width: side, height: side };
  }
}
