/**
 * A Cenote world in a game. It steps to exactly the cells that the editor does.
 *
 *     const world = await World.load(bytes);
 *     world.setBlock(120, 80, 0);
 *     world.step();
 *
 * Lengths are in cells, and y grows down. Outside the world, reading gives 0 and writing does nothing.
 */
import { cavityAt } from "./cavity.js";
import {
  AREA,
  BLOCKS,
  CHUNK,
  Chunks,
  contains,
  ENTITIES,
  grown,
  indexOf,
  LIQUIDS,
  overlap,
  placesIn,
  scaled,
} from "./chunks.js";
import { mergeColliders } from "./colliders.js";
import { Emitter } from "./events.js";
import { typedFields } from "./fields.js";
import { forcesOn } from "./forces.js";
import { CenoteError, GameFile, textOf } from "./game-file.js";
import { editedCells, editedChunks } from "./live-link.js";
import { partsIn } from "./rule-layer.js";
import { readSave, writeSave } from "./save.js";
import { Sprites } from "./sprites.js";
import { Stepper } from "./step.js";
import { named } from "./tables.js";
import { ChunkWindow } from "./window.js";

export { CenoteError, CHUNK };
export const STEPS_PER_SECOND = 50;

/** @import { Box } from "./chunks.js" */

/** @typedef {import("./tables.js").Entity} Entity */
/** @typedef {{chunkX: number, chunkY: number}} Place */
/**
 * @typedef {object} Events
 * @property {Place} chunkUpdated Its sprites or colliders may have changed.
 * @property {Place & {entities: Entity[]}} chunkEntered It has begun to run around the focus.
 * @property {Place & {entities: Entity[]}} chunkLeft
 * @property {void} reloaded Any cell may have changed, and the tables and art too.
 */

/** @extends {Emitter<Events>} */
export class World extends Emitter {
  #file;
  #chunks;
  #sprites;
  /** @type {ChunkWindow | null} */
  #window = null;
  /** Made when a step needs it. @type {Stepper | null} */
  #stepper = null;
  /** The numbers of the chunks whose `chunkUpdated` is due. @type {Set<number>} */
  #updated = new Set();
  /** By id, once one has been asked for. @type {Map<number, Entity> | null} */
  #entities = null;

  /** @param {Uint8Array | ArrayBuffer} bytes A `.cenote.bytes` file. */
  static async load(bytes) {
    return new World(await GameFile.read(new Uint8Array(bytes)));
  }

  /** @param {string | URL} url */
  static async fetch(url) {
    const response = await fetch(url);
    if (!response.ok) throw new CenoteError(`${url} could not be fetched (status ${response.status}).`);
    return World.load(await response.arrayBuffer());
  }

  /** @param {GameFile} file */
  constructor(file) {
    super();
    this.#file = file;
    this.#chunks = new Chunks(file);
    this.#sprites = new Sprites(file.tables);
    /** The number of the next step. */
    this.stepNumber = file.tables.step;
  }

  /** The tables and the art. */
  get file() {
    return this.#file;
  }

  get width() {
    return this.#chunks.bounds.width;
  }

  get height() {
    return this.#chunks.bounds.height;
  }

  /** The chunks that run: all of them, until there is a focus. */
  get running() {
    return overlap(this.#window?.running ?? this.#chunks.area, this.#chunks.area);
  }

  /** Call it `STEPS_PER_SECOND` times a second for the editor's pace. */
  step() {
    this.#stepper ??= new Stepper(this.#file.tables, this.#chunks, this.running, (x, y, id) =>
      this.#write(BLOCKS, x, y, id),
    );
    this.#stepper.step(this.stepNumber++);
    this.#announce();
  }

  // Cells

  /** @param {number} x @param {number} y */
  contains(x, y) {
    return contains(this.#chunks.bounds, x, y);
  }

  /** @param {number} x @param {number} y */
  blockAt(x, y, layer = "blocks") {
    return this.#read(this.#planeOf(layer), x, y);
  }

  /** Row by row. @param {Box} box Whole cells. */
  blocksIn(box, layer = "blocks") {
    return this.#chunks.read(this.#planeOf(layer), box);
  }

  /** The sprites that a rule layer draws, from the back. @param {Box} box Whole cells. @param {string} layer */
  partsIn(box, layer) {
    const { rules } = named("layer", this.#file.tables.layers, layer);
    return rules ? partsIn(rules, box, (box) => this.#chunks.read(rules.source, box)) : [];
  }

  /** The table's row for the block in a cell, with its `shape` and `properties`. @param {number} x @param {number} y */
  blockInfo(x, y) {
    return this.#file.blocks.get(this.blockAt(x, y));
  }

  /** @param {number} x @param {number} y */
  liquidAt(x, y) {
    return this.#read(LIQUIDS, x, y);
  }

  /** The table's row for the liquid, powder, gas or still material in a cell. @param {number} x @param {number} y */
  materialAt(x, y) {
    return this.#file.liquids.get(this.liquidAt(x, y));
  }

  /** 0 digs. A block that stops liquid removes it. @param {number} x @param {number} y @param {number} id */
  setBlock(x, y, id, layer = "blocks") {
    this.fillBlocks({ x: Math.floor(x), y: Math.floor(y), width: 1, height: 1 }, id, layer);
  }

  /** As `setBlock`, for every cell that a box touches. @param {Box} box @param {number} id */
  fillBlocks(box, id, layer = "blocks") {
    const { id: plane, image, rules } = named("layer", this.#file.tables.layers, layer);
    if (image || rules) throw new RangeError(`The layer "${layer}" has no cells of its own.`);
    if (id !== 0 && !this.#file.blocks.has(id)) throw new RangeError(`No block has the id ${id}.`);
    for (const [x, y] of placesIn(box, this.#chunks.bounds)) this.#write(plane, x, y, id);
    this.#announce();
  }

  /** 0 removes. It stays out of blocks that stop it. @param {number} x @param {number} y @param {number} id */
  setLiquid(x, y, id) {
    if (id !== 0 && !this.#file.liquids.has(id)) throw new RangeError(`No liquid has the id ${id}.`);
    this.#write(LIQUIDS, x, y, id);
  }

  /**
   * Fills a cavity up to the row of (x, y), if that takes at most `maxFill` cells. Returns how many it filled.
   * @param {number} x @param {number} y @param {number} id @param {number} maxFill
   */
  pour(x, y, id, maxFill) {
    const cells = cavityAt(this, Math.floor(x), Math.floor(y), maxFill);
    for (const [x, y] of cells) this.setLiquid(x, y, id);
    return cells.length;
  }

  /** @param {string} name */
  blockId(name) {
    return named("block", this.#file.tables.blocks, name).id;
  }

  /** @param {string} name */
  liquidId(name) {
    return named("liquid", this.#file.tables.liquids, name).id;
  }

  /** On a box whose top left is (x, y). @param {number} x @param {number} y @param {number} width @param {number} height */
  forcesOn(x, y, width, height) {
    return forcesOn(this, { x, y, width, height });
  }

  // Chunks. What these return is shared: read it, but do not change it.

  /** Each cell's number in the atlas, row by row. @param {number} chunkX @param {number} chunkY */
  spritesOf(chunkX, chunkY, layer = "blocks") {
    const [chunk, plane] = [this.#chunkAt(chunkX, chunkY), this.#planeOf(layer)];
    if (!chunk) return new Uint32Array(AREA);
    const sprites = chunk.sprites.get(plane) ?? this.#sprites.resolve(this.#chunks, chunk, plane);
    chunk.sprites.set(plane, sprites);
    return sprites;
  }

  /** Each cell's liquid, row by row. @param {number} chunkX @param {number} chunkY */
  liquidsOf(chunkX, chunkY) {
    return this.#chunkAt(chunkX, chunkY)?.liquids ?? new Uint16Array(AREA);
  }

  /** Its solid blocks, merged into boxes. @param {number} chunkX @param {number} chunkY */
  collidersOf(chunkX, chunkY) {
    const chunk = this.#chunkAt(chunkX, chunkY);
    if (!chunk) return [];
    chunk.colliders ??= mergeColliders(this.#file.shapes.solidOf(chunk), chunkX * CHUNK, chunkY * CHUNK);
    return chunk.colliders;
  }

  /** The runs of cells that stop only what lands on their top. @param {number} chunkX @param {number} chunkY */
  platformsOf(chunkX, chunkY) {
    const chunk = this.#chunkAt(chunkX, chunkY);
    return chunk ? this.#file.shapes.platformsOf(chunk, (x, y) => this.blockAt(x, y)) : [];
  }

  /** Its slopes and other outlines, in convex pieces. @param {number} chunkX @param {number} chunkY */
  polygonsOf(chunkX, chunkY) {
    const chunk = this.#chunkAt(chunkX, chunkY);
    return chunk ? this.#file.shapes.polygonsOf(chunk) : [];
  }

  /** @param {number} chunkX @param {number} chunkY @returns {Entity[]} */
  entitiesOf(chunkX, chunkY) {
    if (!contains(this.#chunks.area, chunkX, chunkY)) return [];
    return JSON.parse(textOf(this.#chunks.record(ENTITIES, this.#chunks.numberOf(chunkX, chunkY))) || "[]");
  }

  /** The entities of the whole world, such as every `spawn`. */
  entities() {
    return [...placesIn(this.#chunks.area)].flatMap(([x, y]) => this.entitiesOf(x, y));
  }

  /** In whichever chunk it is. @param {number} id */
  entity(id) {
    this.#entities ??= new Map(this.entities().map((entity) => [entity.id, entity]));
    return this.#entities.get(id) ?? null;
  }

  /** The values of its kind's fields, by name. @param {Entity} entity */
  fieldsOf({ kind, properties }) {
    return typedFields(this, this.#file.kinds.get(kind)?.fields ?? [], properties);
  }

  // The window

  /** Runs only the 5 x 5 chunks around a cell. Call it every frame. @param {number} x @param {number} y */
  setFocus(x, y) {
    if (!this.#window?.holds(x, y)) this.#setWindow(new ChunkWindow(x, y));
  }

  clearFocus() {
    this.#setWindow(null);
  }

  // Saves and the live link

  /** The step, and the chunks that have changed since the data file. */
  save() {
    return writeSave(this.#file, this.#chunks, this.stepNumber);
  }

  /** @param {Uint8Array | ArrayBuffer} bytes From `save`. */
  async restore(bytes) {
    const file = this.#file;
    const { chunks, step } = await readSave(file, new Uint8Array(bytes));
    this.#reload(file, chunks, step);
  }

  /** Becomes the world of another data file, and keeps its focus and listeners. @param {Uint8Array} bytes */
  async replace(bytes) {
    const file = await GameFile.read(bytes);
    this.#reload(file, new Chunks(file), file.tables.step);
  }

  /** @param {Uint8Array<ArrayBuffer>} message An edit of the live link. */
  applyEdit(message) {
    for (const { plane, number, record } of editedChunks(message)) {
      const [chunkX, chunkY] = this.#chunks.placeOf(number);
      if (plane === ENTITIES) {
        const places = this.#entered().filter(([x, y]) => x === chunkX && y === chunkY);
        this.#raise("chunkLeft", places);
        this.#chunks.setRecord(plane, number, record);
        this.#entities = null;
        this.#raise("chunkEntered", places);
        continue;
      }
      for (const [x, y, id] of editedCells(record))
        this.#write(plane, chunkX * CHUNK + x, chunkY * CHUNK + y, id);
    }
    this.#announce();
  }

  /** @param {string} layer */
  #planeOf(layer) {
    return layer === "blocks" ? BLOCKS : named("layer", this.#file.tables.layers, layer).id;
  }

  /** @param {number} chunkX @param {number} chunkY */
  #chunkAt(chunkX, chunkY) {
    return contains(this.#chunks.area, chunkX, chunkY) ? this.#chunks.get(chunkX, chunkY) : null;
  }

  /** @param {number} plane @param {number} x @param {number} y */
  #read(plane, x, y) {
    return this.contains(x, y) ? this.#chunks.get(x >> 6, y >> 6).cells(plane)[indexOf(x, y)] : 0;
  }

  /** @param {number} plane @param {number} x @param {number} y @param {number} id */
  #write(plane, x, y, id) {
    if (!this.contains(x, y) || this.#read(plane, x, y) === id) return;
    const [chunk, index] = [this.#chunks.get(x >> 6, y >> 6), indexOf(x, y)];
    chunk.write(plane, index, id);
    if (plane === BLOCKS || plane === LIQUIDS) this.#stepper?.board.reread(chunk, index);
    if (plane === LIQUIDS) return;
    // The cell is in the proxy border of the chunks that it is next to, and rule layers may see it from further.
    const reaches = this.#file.tables.layers.map(({ rules }) =>
      rules?.source === plane ? rules.radius + rules.spread : 0,
    );
    for (const [chunkX, chunkY] of this.#chunksNear(x, y, Math.max(1, ...reaches))) {
      this.#chunks.peek(chunkX, chunkY)?.sprites.delete(plane);
      this.#updated.add(this.#chunks.numberOf(chunkX, chunkY));
    }
  }

  /** @param {number} x @param {number} y @param {number} reach */
  #chunksNear(x, y, reach) {
    const cell = { x: Math.floor(x), y: Math.floor(y), width: 1, height: 1 };
    return placesIn(scaled(overlap(grown(cell, reach), this.#chunks.bounds), 1 / CHUNK));
  }

  #announce() {
    for (const number of this.#updated) {
      const [chunkX, chunkY] = this.#chunks.placeOf(number);
      this.#updated.delete(number);
      this.emit("chunkUpdated", { chunkX, chunkY });
    }
  }

  #entered() {
    return this.#window ? [...placesIn(this.running)] : [];
  }

  /** @param {"chunkEntered" | "chunkLeft"} name @param {[number, number][]} places */
  #raise(name, places) {
    for (const [chunkX, chunkY] of places)
      this.emit(name, { chunkX, chunkY, entities: this.entitiesOf(chunkX, chunkY) });
  }

  /** @param {ChunkWindow | null} window */
  #setWindow(window) {
    const [before, had] = [this.#entered(), this.#window];
    this.#window = window;
    this.#stepper = null;
    if (window) this.#chunks.keepOnly(window.loaded);
    this.#raise(
      "chunkLeft",
      before.filter(([x, y]) => !window || !contains(window.running, x, y)),
    );
    this.#raise(
      "chunkEntered",
      this.#entered().filter(([x, y]) => !had || !contains(had.running, x, y)),
    );
  }

  /** @param {GameFile} file @param {Chunks} chunks @param {number} step */
  #reload(file, chunks, step) {
    this.#raise("chunkLeft", this.#entered());
    this.#file = file;
    this.#chunks = chunks;
    this.#sprites = new Sprites(file.tables);
    this.#stepper = null;
    this.#entities = null;
    this.stepNumber = step;
    this.emit("reloaded", undefined);
    this.#raise("chunkEntered", this.#entered());
  }
}
