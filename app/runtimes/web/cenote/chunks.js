/** The world's cells: chunks that are unpacked on demand, and what has changed since the data file. */

/** @import { GameFile } from "./game-file.js" */
/** @typedef {{x: number, y: number, width: number, height: number}} Box `x` and `y` are its top left. */

/** The cells along a chunk's side, and in all of it. A chunk's arrays go row by row. */
export const CHUNK = 64;
export const AREA = CHUNK * CHUNK;
/** A plane is a tile layer's id, or one of the first two of these. */
export const [ENTITIES, LIQUIDS, BLOCKS] = [-1, 0, 1];

/** @param {Box} box @param {number} x @param {number} y */
export function contains(box, x, y) {
  return x >= box.x && x < box.x + box.width && y >= box.y && y < box.y + box.height;
}

/** @param {Box} one @param {Box} other @returns {Box} */
export function overlap(one, other) {
  const [x, y] = [Math.max(one.x, other.x), Math.max(one.y, other.y)];
  const width = Math.max(0, Math.min(one.x + one.width, other.x + other.width) - x);
  const height = Math.max(0, Math.min(one.y + one.height, other.y + other.height) - y);
  return { x, y, width, height };
}

/** The whole places that both boxes touch. @param {Box} box @param {Box} within @returns {Generator<[number, number]>} */
export function* placesIn(box, within = box) {
  const { x: left, y: top, width, height } = overlap(box, within);
  if (!(width && height)) return;
  for (let y = Math.floor(top); y < top + height; y++) {
    for (let x = Math.floor(left); x < left + width; x++) yield [x, y];
  }
}

/** @param {Box} box @param {number} factor @returns {Box} */
export function scaled({ x, y, width, height }, factor) {
  return { x: x * factor, y: y * factor, width: width * factor, height: height * factor };
}

/** @param {Box} box @param {number} margin @returns {Box} */
export function grown({ x, y, width, height }, margin) {
  return { x: x - margin, y: y - margin, width: width + 2 * margin, height: height + 2 * margin };
}

/** A cell's place in its chunk's arrays. @param {number} x @param {number} y */
export const indexOf = (x, y) => (y & 63) * CHUNK + (x & 63);

export class Chunk {
  /** The planes that have changed since it was unpacked. @type {Set<number>} */
  changed = new Set();
  /** As `changed`, for the blocks and liquids, which are saved together. */
  isStirred = false;
  /** By plane, while they are up to date. @type {Map<number, Uint32Array>} */
  sprites = new Map();
  /** @type {Box[] | null} */
  colliders = null;
  /** @type {Uint16Array[]} */
  #planes = [];
  #recordOf;
  #stopsLiquid;

  /**
   * @param {number} x @param {number} y @param {(plane: number) => Uint8Array} recordOf
   * @param {Uint8Array} stopsLiquid By block.
   */
  constructor(x, y, recordOf, stopsLiquid) {
    this.#stopsLiquid = stopsLiquid;
    this.x = x;
    this.y = y;
    this.#recordOf = recordOf;
    this.blocks = this.cells(BLOCKS);
    this.liquids = this.cells(LIQUIDS);
  }

  /** @param {number} plane */
  cells(plane) {
    this.#planes[plane] ??= unpack(this.#recordOf(plane));
    return this.#planes[plane];
  }

  /** Whether its block keeps liquid out of a cell. @param {number} index */
  isSealed(index) {
    return this.#stopsLiquid[this.blocks[index]] === 1;
  }

  /** @param {number} index @param {number} liquid */
  setLiquid(index, liquid) {
    this.liquids[index] = liquid;
    this.isStirred = true;
  }

  /** @param {number} plane @param {number} index @param {number} id */
  write(plane, index, id) {
    this.cells(plane)[index] = id;
    if (plane === BLOCKS) this.colliders = null;
    if (plane === BLOCKS || plane === LIQUIDS)
      this.setLiquid(index, this.isSealed(index) ? 0 : this.liquids[index]);
    else this.changed.add(plane);
  }
}

export class Chunks {
  /** @type {Map<number, Chunk>} */
  #unpacked = new Map();
  /** By plane and number, the records that replace the file's. @type {Map<number, Map<number, Uint8Array>>} */
  #changes = new Map();
  #planes;
  #shapes;

  /** @param {GameFile} file */
  constructor({ tables: { width, height }, planes, shapes }) {
    this.#planes = planes;
    this.#shapes = shapes;
    /** The world, in cells and in chunks. @type {Box} */
    this.bounds = { x: 0, y: 0, width, height };
    /** @type {Box} */
    this.area = { x: 0, y: 0, width: Math.ceil(width / CHUNK), height: Math.ceil(height / CHUNK) };
  }

  /** @param {number} x @param {number} y */
  numberOf(x, y) {
    return y * this.area.width + x;
  }

  /** @param {number} number @returns {[number, number]} */
  placeOf(number) {
    return [number % this.area.width, Math.floor(number / this.area.width)];
  }

  /** A chunk of the world. @param {number} x @param {number} y */
  get(x, y) {
    const number = this.numberOf(x, y);
    let chunk = this.#unpacked.get(number);
    if (!chunk) {
      chunk = new Chunk(x, y, (plane) => this.record(plane, number), this.#shapes.stopsLiquid);
      this.#unpacked.set(number, chunk);
    }
    return chunk;
  }

  /** A chunk, only if it is unpacked already. @param {number} x @param {number} y */
  peek(x, y) {
    return contains(this.area, x, y) ? this.#unpacked.get(this.numberOf(x, y)) : undefined;
  }

  /** Row by row, with 0 outside the world. @param {number} plane @param {Box} box Whole cells. */
  read(plane, box) {
    const cells = new Uint16Array(box.width * box.height);
    for (const [chunkX, chunkY] of placesIn(scaled(box, 1 / CHUNK), this.area)) {
      const own = this.get(chunkX, chunkY).cells(plane);
      const { x, y, width, height } = overlap(
        box,
        scaled({ x: chunkX, y: chunkY, width: 1, height: 1 }, CHUNK),
      );
      for (let row = y; row < y + height; row++) {
        cells.set(
          own.subarray(indexOf(x, row), indexOf(x, row) + width),
          (row - box.y) * box.width + x - box.x,
        );
      }
    }
    return cells;
  }

  /** The chunks in a box that may hold liquid. @param {Box} box */
  *wetIn(box) {
    for (const [x, y] of placesIn(box, this.area)) {
      if (this.peek(x, y)?.isStirred || this.record(LIQUIDS, this.numberOf(x, y)).length) {
        yield this.get(x, y);
      }
    }
  }

  /** Packs away the chunks outside a box. @param {Box} box */
  keepOnly(box) {
    for (const [number, chunk] of this.#unpacked) {
      if (contains(box, chunk.x, chunk.y)) continue;
      this.#pack(chunk);
      this.#unpacked.delete(number);
    }
  }

  /** @param {number} plane @param {number} number */
  record(plane, number) {
    return (
      this.#changes.get(plane)?.get(number) ?? this.#planes.get(plane)?.record(number) ?? new Uint8Array()
    );
  }

  /** @param {number} plane @param {number} number @param {Uint8Array} record */
  setRecord(plane, number, record) {
    this.#changes.set(plane, (this.#changes.get(plane) ?? new Map()).set(number, record));
  }

  /** The records of all that has changed since the data file, by plane and number. */
  changes() {
    for (const chunk of this.#unpacked.values()) this.#pack(chunk);
    return this.#changes;
  }

  /** @param {Chunk} chunk */
  #pack(chunk) {
    if (chunk.isStirred) chunk.changed.add(BLOCKS).add(LIQUIDS);
    for (const plane of chunk.changed) {
      this.setRecord(plane, this.numberOf(chunk.x, chunk.y), pack(chunk.cells(plane)));
    }
  }
}

/** @param {Uint8Array} record Runs: a length, and then an id in two bytes. */
export function unpack(record) {
  const cells = new Uint16Array(AREA);
  for (let at = 0, index = 0; at < record.length; index += record[at], at += 3) {
    cells.fill(record[at + 1] | (record[at + 2] << 8), index, index + record[at]);
  }
  return cells;
}

/** @param {Uint16Array} cells */
export function pack(cells) {
  const record = [];
  for (let index = 0; index < AREA; index++) {
    if (index % CHUNK && cells[index] === cells[index - 1]) record[record.length - 3]++;
    else record.push(1, cells[index] & 255, cells[index] >> 8);
  }
  return Uint8Array.from(record);
}
