/** Pictures of the part of a tile layer that is in view. A piece is drawn again only when what it shows changes. */
import { CHUNK, contains, grown, indexOf, overlap, placesIn, scaled } from "../chunks.js";
import { newPicture } from "./art.js";

/** @import { Box } from "../chunks.js" */
/** @import { Layer } from "../tables.js" */
/** @import { World } from "../world.js" */
/** @import { Art } from "./art.js" */
/** @import { Shown } from "./layer-picture.js" */

/** Small enough that one coming into view does not hold up a frame. */
const PIECE_PIXELS = 128;
/** Pieces out of view are kept, up to this many. */
const SPARE_PIECES = 100;

export class TilePictures {
  /** From the one that was seen longest ago. @type {Map<string, Piece>} */
  #pieces = new Map();
  #newPiece;
  #side;
  #bounds;

  /** @param {World} world @param {Art} art @param {Layer} layer */
  constructor(world, art, layer) {
    const fitting = 2 ** Math.floor(Math.log2(PIECE_PIXELS / art.file.tables.cell_size));
    this.#side = Math.max(4, Math.min(fitting, CHUNK));
    this.#bounds = { x: 0, y: 0, width: world.width, height: world.height };
    /** @param {Box} box */
    this.#newPiece = (box) => new Piece(world, art, layer, overlap(box, this.#bounds), this.#bounds);
  }

  /** Up-to-date pictures that cover some cells, but for those that are empty. @param {Box} view @param {number} ms @returns {Generator<Shown>} */
  *covering(view, ms) {
    const places = [...placesIn(scaled(overlap(view, this.#bounds), 1 / this.#side))];
    for (const [x, y] of places) {
      const key = `${x} ${y}`;
      const piece =
        this.#pieces.get(key) ?? this.#newPiece(scaled({ x, y, width: 1, height: 1 }, this.#side));
      this.#pieces.delete(key);
      this.#pieces.set(key, piece);
      const shown = piece.shownAt(ms);
      if (shown) yield shown;
    }
    for (const key of this.#pieces.keys()) {
      if (this.#pieces.size <= places.length + SPARE_PIECES) break;
      this.#pieces.delete(key);
    }
  }
}

class Piece {
  /** A sprite, and its x and y in the piece, for each thing to draw. @type {number[]} */
  #draws = [];
  /** Those of its sprites that are animated, and the frames that they were drawn in. @type {number[]} */
  #animated = [];
  /** @type {number[] | null} */
  #frames = null;
  /** The sprites of each of `#chunks`, as the world last gave them. @type {Uint32Array[]} */
  #sources = [];
  /** @type {CanvasRenderingContext2D | null} */
  #ctx = null;
  /** Under a rule layer, the source's cells in `#around`. @type {Uint16Array} */
  #cells = new Uint16Array();
  #version = 0;
  #world;
  #art;
  #layer;
  #sourceName;
  #box;
  /** The cells that can show in it, and their chunks. */
  #around;
  #chunks;

  /** @param {World} world @param {Art} art @param {Layer} layer @param {Box} box @param {Box} bounds */
  constructor(world, art, layer, box, bounds) {
    this.#world = world;
    this.#art = art;
    this.#layer = layer;
    this.#box = box;
    const [{ rules }, { layers, overhang }] = [layer, art.file.tables];
    this.#sourceName = (layers.find(({ id }) => id === rules?.source) ?? layer).name;
    this.#around = overlap(grown(box, rules ? rules.radius + rules.spread : overhang), bounds);
    this.#chunks = [...placesIn(scaled(this.#around, 1 / CHUNK))];
  }

  /** @param {number} ms @returns {Shown | null} */
  shownAt(ms) {
    // The world gives the same array until the chunk is updated.
    const sources = this.#chunks.map(([x, y]) => this.#world.spritesOf(x, y, this.#sourceName));
    if (!isSame(sources, this.#sources)) {
      this.#sources = sources;
      this.#plan(this.#layer.rules ? this.#ruledDraws() : this.#ownDraws());
    }
    if (!this.#draws.length) return null;
    const size = this.#art.file.tables.cell_size;
    this.#ctx ??= newPicture(this.#box.width * size, this.#box.height * size);
    const frames = this.#animated.map((sprite) => this.#art.frameOf(sprite, ms));
    if (!this.#frames || !isSame(frames, this.#frames)) this.#paint(this.#ctx, ms);
    this.#frames = frames;
    return { picture: this.#ctx.canvas, box: this.#box, version: this.#version };
  }

  /** Matching is slow, and most changes in a chunk are too far off to need it. */
  #ruledDraws() {
    const [box, before] = [this.#box, this.#cells];
    this.#cells = this.#world.blocksIn(this.#around, this.#sourceName);
    if (isSame(before, this.#cells)) return this.#draws;
    return this.#world
      .partsIn(box, this.#layer.name)
      .flatMap(({ x, y, sprite }) => [sprite, x - box.x, y - box.y]);
  }

  #ownDraws() {
    const [box, { parts }] = [this.#box, this.#art];
    const [[left, top]] = this.#chunks;
    const columns = this.#chunks[this.#chunks.length - 1][0] - left + 1;
    /** @type {number[]} */
    const draws = [];
    /** @param {number} sprite @param {number} x @param {number} y */
    const add = (sprite, x, y) => sprite && contains(box, x, y) && draws.push(sprite, x - box.x, y - box.y);
    for (const [x, y] of placesIn(this.#around)) {
      const sprite = this.#sources[((y >> 6) - top) * columns + (x >> 6) - left][indexOf(x, y)];
      if (!parts.has(sprite)) add(sprite, x, y);
      else for (const [dx, dy, part] of parts.get(sprite) ?? []) add(part, x + dx, y + dy);
    }
    return draws;
  }

  /** @param {number[]} draws */
  #plan(draws) {
    if (isSame(draws, this.#draws)) return;
    const { animations } = this.#art;
    this.#draws = draws;
    this.#animated = [...new Set(draws.filter((sprite, at) => at % 3 === 0 && animations.has(sprite)))];
    this.#frames = null;
  }

  /** @param {CanvasRenderingContext2D} ctx @param {number} ms */
  #paint(ctx, ms) {
    const [art, draws] = [this.#art, this.#draws];
    const size = art.file.tables.cell_size;
    ctx.clearRect(0, 0, ctx.canvas.width, ctx.canvas.height);
    for (let at = 0; at < draws.length; at += 3) {
      art.drawSprite(
        ctx,
        art.frameOf(draws[at], ms),
        draws[at + 1] * size,
        draws[at + 2] * size,
        this.#layer.tint,
      );
    }
    this.#version++;
  }
}

/** @param {unknown[] | Uint16Array} one @param {unknown[] | Uint16Array} other */
function isSame(one, other) {
  return one.length === other.length && one.every((item, at) => item === other[at]);
}
