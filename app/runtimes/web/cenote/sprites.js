/** Rule tiles: which sprite of the atlas each cell shows. */
import { AREA, CHUNK, indexOf } from "./chunks.js";
import { PositionHash } from "./coins.js";

/** @import { Chunk, Chunks } from "./chunks.js" */
/** @import { Tables } from "./tables.js" */

const SIDE = CHUNK + 2;
/** In the order of a mask's bits. */
const NEIGHBOURS = [-SIDE - 1, -SIDE, -SIDE + 1, -1, 1, SIDE - 1, SIDE, SIDE + 1];
const ROLLS = new PositionHash(0n);

export class Sprites {
  #blocks;

  /** @param {Tables} tables */
  constructor({ blocks, rule_tables }) {
    this.#blocks = new Map(
      blocks.map(({ id, connects, table, choices }) => [
        id,
        { connects: new Set(connects), table: rule_tables[table], choices },
      ]),
    );
  }

  /** @param {Chunks} chunks @param {Chunk} chunk @param {number} plane */
  resolve(chunks, chunk, plane) {
    const sprites = new Uint32Array(AREA);
    const own = chunk.cells(plane);
    if (!own.some(Boolean)) return sprites;
    const cells = withProxies(chunks, chunk, plane);
    for (let index = 0; index < AREA; index++) {
      const id = own[index];
      const block = id && this.#blocks.get(id);
      if (!block) continue;
      const [x, y] = [index & 63, index >> 6];
      const middle = (y + 1) * SIDE + x + 1;
      let mask = 0;
      for (let bit = 0; bit < 8; bit++) {
        const other = cells[middle + NEIGHBOURS[bit]];
        if (other === id || block.connects.has(other)) mask |= 1 << bit;
      }
      const choice = block.choices[block.table[mask]];
      const roll = choice.ends.length > 1 ? ROLLS.at(chunk.x * CHUNK + x, chunk.y * CHUNK + y)[0] : 0;
      let variant = 0;
      while (choice.ends[variant] <= roll) variant++;
      sprites[index] = choice.sprites[variant];
    }
    return sprites;
  }
}

/**
 * A chunk's cells inside a ring of its neighbours'. Past the world's edge, the edge cell repeats.
 * @param {Chunks} chunks @param {Chunk} chunk @param {number} plane
 */
function withProxies(chunks, chunk, plane) {
  const cells = new Uint16Array(SIDE * SIDE);
  const own = chunk.cells(plane);
  const { width, height } = chunks.bounds;
  for (let row = 0; row < SIDE; row++) {
    const y = Math.max(0, Math.min(chunk.y * CHUNK + row - 1, height - 1));
    for (let column = 0; column < SIDE; column++) {
      const x = Math.max(0, Math.min(chunk.x * CHUNK + column - 1, width - 1));
      const isOwn = x >> 6 === chunk.x && y >> 6 === chunk.y;
      cells[row * SIDE + column] = (isOwn ? own : chunks.get(x >> 6, y >> 6).cells(plane))[indexOf(x, y)];
    }
  }
  return cells;
}
