/** What each block stops. An id that is not in the table is solid. */
import { AREA, CHUNK } from "./chunks.js";

/** @import { Box, Chunk } from "./chunks.js" */
/** @import { Block, Polygon } from "./tables.js" */

const IDS = 65536;

export class Shapes {
  /** By id, 1 or 0. */
  stopsLiquid = new Uint8Array(IDS).fill(1, 1);
  #isSolid = new Uint8Array(IDS).fill(1, 1);
  #blocks;

  /** @param {Map<number, Block>} blocks */
  constructor(blocks) {
    this.#blocks = blocks;
    for (const { id, shape, stops_liquid } of blocks.values()) {
      this.stopsLiquid[id] = Number(stops_liquid);
      this.#isSolid[id] = Number(shape === "solid");
    }
  }

  /** A chunk's blocks, with 0 for each that is not solid. @param {Chunk} chunk */
  solidOf({ blocks }) {
    const solid = new Uint8Array(AREA);
    for (let index = 0; index < AREA; index++) solid[index] = this.#isSolid[blocks[index]];
    return solid;
  }

  /** @param {Chunk} chunk @param {(x: number, y: number) => number} blockAt @returns {Box[]} */
  platformsOf(chunk, blockAt) {
    /** @type {Box[]} */
    const runs = [];
    for (const { x, y, block } of this.#shapedIn(chunk)) {
      if (!isPlatform(block, this.#blocks.get(blockAt(x, y - 1)))) continue;
      const last = runs.at(-1);
      if (last?.y === y && last.x + last.width === x) last.width++;
      else runs.push({ x, y, width: 1, height: 1 });
    }
    return runs;
  }

  /** @param {Chunk} chunk @returns {Polygon[]} */
  polygonsOf(chunk) {
    return this.#shapedIn(chunk).flatMap(({ x, y, block }) =>
      block.polygons.map((piece) => piece.map(([dx, dy]) => [x + dx, y + dy])),
    );
  }

  /** The cells whose block is not a solid square. @param {Chunk} chunk */
  #shapedIn({ x, y, blocks }) {
    const found = [];
    for (let index = 0; index < AREA; index++) {
      const block = blocks[index] && !this.#isSolid[blocks[index]] && this.#blocks.get(blocks[index]);
      if (block) found.push({ x: x * CHUNK + (index & 63), y: y * CHUNK + (index >> 6), block });
    }
    return found;
  }
}

/** Whether a cell stops only what lands on its top. @param {Block | undefined} block @param {Block | undefined} above */
export function isPlatform(block, above) {
  return block?.shape === "one_way" || (block?.shape === "ladder" && above?.shape !== "ladder");
}
