/**
 * The cells that a step works on: those of the running chunks that hold liquid, and of their neighbours.
 *
 * A *spot* names a cell on the board: 4096 * slot + 64 * row + column, where each chunk has a slot. Slot 0 is
 * all wall, and stands in for every chunk that is frozen or outside the world.
 */
import { AREA, CHUNK, contains, indexOf, placesIn } from "./chunks.js";

/** @import { Box, Chunk, Chunks } from "./chunks.js" */

/** A cell is free, a wall, or the id of its liquid. */
export const FREE = 0;
export const WALL = 256;

const [LEFT, RIGHT, UP, DOWN] = [0, 1, 2, 3];
const DX = [-1, 1, 0, 0];
const DY = [0, 0, -1, 1];
const LAST_ROW = AREA - CHUNK;
const MARK = 128;

/** @param {number} cell */
export const isWet = (cell) => (cell & 255) !== 0;

export class Board {
  /**
   * The spots that may act, having lately been next to a change. Every other cell is asleep, and costs nothing.
   * @type {number[]}
   */
  awake = [];
  #cells = new Uint16Array(AREA).fill(WALL);
  /** For each spot, the steps left until it sleeps, plus `MARK` if it is marked. */
  #wakefulness = new Uint8Array(AREA);
  #notes = new Int32Array(AREA);
  /** For each slot, the first spots of its four neighbours. */
  #links = [0, 0, 0, 0];
  /** By slot, from 1. @type {Chunk[]} */
  #chunks = [];
  /** @type {Map<Chunk, number>} */
  #firstSpots = new Map();
  /** For each slot, whether its neighbours are on the board, or will be by the next step. */
  #isSurrounded = [true];
  /** @type {Chunk[]} */
  #toSurround = [];
  #source;
  #wakeSteps;

  /**
   * @param {Chunks} source @param {Box} running In chunks, within the world.
   * @param {number} restSteps How many steps show that a cell is at rest.
   */
  constructor(source, running, restSteps) {
    this.#source = source;
    this.running = running;
    this.#wakeSteps = restSteps + 1;
    for (const chunk of source.wetIn(running)) this.#add(chunk);
  }

  // Places

  /** The spot of a running cell. @param {number} x @param {number} y */
  spotAt(x, y) {
    return this.#firstSpot(this.#source.get(x >> 6, y >> 6)) + indexOf(x, y);
  }

  /** @param {number} spot */
  x(spot) {
    return this.#chunks[spot >> 12].x * CHUNK + (spot & 63);
  }

  /** @param {number} spot */
  y(spot) {
    return this.#chunks[spot >> 12].y * CHUNK + ((spot >> 6) & 63);
  }

  /** @param {number} spot */
  left(spot) {
    return spot & 63 ? spot - 1 : this.#across(spot, LEFT) + 63;
  }

  /** @param {number} spot */
  right(spot) {
    return ~spot & 63 ? spot + 1 : this.#across(spot, RIGHT) - 63;
  }

  /** @param {number} spot */
  above(spot) {
    return spot & LAST_ROW ? spot - CHUNK : this.#across(spot, UP) + LAST_ROW;
  }

  /** @param {number} spot */
  below(spot) {
    return ~spot & LAST_ROW ? spot + CHUNK : this.#across(spot, DOWN) - LAST_ROW;
  }

  /** @param {number} spot @param {number} side -1 or 1 */
  beside(spot, side) {
    return side < 0 ? this.left(spot) : this.right(spot);
  }

  /** The same place in the next chunk. @param {number} spot @param {number} way */
  #across(spot, way) {
    return this.#links[4 * (spot >> 12) + way] + (spot & (AREA - 1));
  }

  // Cells

  /** @param {number} spot */
  at(spot) {
    return this.#cells[spot];
  }

  /** 0 for a wall that is frozen or outside the world. @param {number} spot */
  blockAt(spot) {
    return spot < AREA ? 0 : this.#chunks[spot >> 12].blocks[spot & (AREA - 1)];
  }

  /** @param {number} one @param {number} other */
  swap(one, other) {
    const liquid = this.#cells[one];
    this.put(one, this.#cells[other]);
    this.put(other, liquid);
  }

  /** Puts a liquid, or none, on the board and in its chunk. @param {number} spot @param {number} liquid */
  put(spot, liquid) {
    if (this.#cells[spot] === liquid) return;
    this.#chunks[spot >> 12].setLiquid(spot & (AREA - 1), liquid);
    this.#change(spot, liquid);
  }

  /** Moves a stack of drops down into the free cell under it, and marks them. @param {number} foot @param {number} height */
  lower(foot, height) {
    let spot = this.below(foot);
    this.#surround(spot >> 12);
    this.#wakeRow(this.below(spot));
    for (let left = height; left >= 0; left--) {
      const above = this.above(spot);
      const liquid = left ? this.#cells[above] : FREE;
      this.#cells[spot] = liquid;
      this.#chunks[spot >> 12].setLiquid(spot & (AREA - 1), liquid);
      this.#wakeRow(spot);
      if (left) this.#wakefulness[spot] |= MARK;
      spot = above;
    }
    this.#wakeRow(spot);
  }

  /** Reads a cell again that has changed in its chunk. @param {Chunk} chunk @param {number} index */
  reread(chunk, index) {
    if (!contains(this.running, chunk.x, chunk.y)) return;
    this.#change(this.#firstSpot(chunk) + index, chunk.isSealed(index) ? WALL : chunk.liquids[index]);
  }

  /** @param {number} spot @param {number} cell */
  #change(spot, cell) {
    this.#cells[spot] = cell;
    if (isWet(cell)) this.#surround(spot >> 12);
    this.wakeAround(spot);
  }

  /** A number that a rule may leave on a cell, and must erase. @param {number} spot */
  noteAt(spot) {
    return this.#notes[spot];
  }

  /** @param {number} spot @param {number} note */
  note(spot, note) {
    this.#notes[spot] = note;
  }

  /** @param {number[]} spots */
  eraseNotes(spots) {
    for (const spot of spots) this.#notes[spot] = 0;
  }

  /** Until the step ends. The cell must be wet. @param {number} spot */
  mark(spot) {
    this.wake(spot);
    this.#wakefulness[spot] |= MARK;
  }

  /** @param {number} spot */
  isMarked(spot) {
    return this.#wakefulness[spot] >= MARK;
  }

  // Sleep

  /** @param {number} spot */
  wake(spot) {
    if (!isWet(this.#cells[spot])) return;
    if (!this.#wakefulness[spot]) this.awake.push(spot);
    this.#wakefulness[spot] = (this.#wakefulness[spot] & MARK) | this.#wakeSteps;
  }

  /** Wakes a cell and its eight neighbours. @param {number} spot */
  wakeAround(spot) {
    this.#wakeRow(this.above(spot));
    this.#wakeRow(spot);
    this.#wakeRow(this.below(spot));
  }

  /** @param {number} middle */
  #wakeRow(middle) {
    this.wake(this.left(middle));
    this.wake(middle);
    this.wake(this.right(middle));
  }

  /** Makes room wherever liquid may go in one step. */
  beginStep() {
    for (let chunk = this.#toSurround.pop(); chunk; chunk = this.#toSurround.pop()) {
      const around = { x: chunk.x - 1, y: chunk.y - 1, width: 3, height: 3 };
      for (const [x, y] of placesIn(around, this.running)) this.#firstSpot(this.#source.get(x, y));
    }
  }

  endStep() {
    let kept = 0;
    for (const spot of this.awake) {
      this.#wakefulness[spot] = isWet(this.#cells[spot]) ? (this.#wakefulness[spot] & ~MARK) - 1 : 0;
      if (this.#wakefulness[spot]) this.awake[kept++] = spot;
    }
    this.awake.length = kept;
  }

  // Growing

  /** Takes in a running cell's chunk, as if it held liquid. Not during a step. @param {number} x @param {number} y */
  include(x, y) {
    this.#surround(this.spotAt(x, y) >> 12);
  }

  /** @param {Chunk} chunk */
  #firstSpot(chunk) {
    return this.#firstSpots.get(chunk) ?? this.#add(chunk);
  }

  /** @param {number} slot */
  #surround(slot) {
    if (this.#isSurrounded[slot]) return;
    this.#isSurrounded[slot] = true;
    this.#toSurround.push(this.#chunks[slot]);
  }

  /** @param {Chunk} chunk @returns {number} Its first spot. */
  #add(chunk) {
    const slot = this.#isSurrounded.push(false) - 1;
    const first = slot * AREA;
    if (first === this.#cells.length) this.#double();
    this.#chunks[slot] = chunk;
    this.#firstSpots.set(chunk, first);
    for (const way of [LEFT, RIGHT, UP, DOWN]) {
      const neighbour = this.#source.peek(chunk.x + DX[way], chunk.y + DY[way]);
      const other = (neighbour && this.#firstSpots.get(neighbour)) ?? 0;
      this.#links.push(other);
      if (other) this.#links[4 * (other >> 12) + (way ^ 1)] = first;
    }
    const { liquids } = chunk;
    const width = this.#source.bounds.width - chunk.x * CHUNK;
    const height = this.#source.bounds.height - chunk.y * CHUNK;
    for (let index = 0; index < AREA; index++) {
      const isWall = chunk.isSealed(index) || (index & 63) >= width || index >> 6 >= height;
      this.#cells[first + index] = isWall ? WALL : liquids[index];
      if (!liquids[index]) continue;
      this.#surround(slot);
      this.wake(first + index);
    }
    return first;
  }

  #double() {
    const [cells, wakefulness] = [this.#cells, this.#wakefulness];
    this.#cells = new Uint16Array(2 * cells.length);
    this.#wakefulness = new Uint8Array(2 * cells.length);
    this.#notes = new Int32Array(2 * cells.length);
    this.#cells.set(cells);
    this.#wakefulness.set(wakefulness);
  }
}
