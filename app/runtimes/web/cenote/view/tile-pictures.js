/** Pictures of the part of a tile layer that is in view. Only the cells whose sprite has changed are drawn again. */
import { CHUNK, indexOf, placesIn, scaled } from "../chunks.js";
import { newPicture } from "./art.js";

/** @import { Box } from "../chunks.js" */
/** @import { World } from "../world.js" */
/** @import { Art } from "./art.js" */
/** @typedef {{box: Box, ctx: CanvasRenderingContext2D | null, drawn: Uint32Array, source: Uint32Array | null}} Piece */

/** Small enough that one coming into view does not hold up a frame. */
const PIECE_PIXELS = 128;
/** Pieces out of view are kept, up to this many. */
const SPARE_PIECES = 100;

export class TilePictures {
  /** From the one that was seen longest ago. @type {Map<string, Piece>} */
  #pieces = new Map();
  #world;
  #art;
  #layer;
  #side;

  /** @param {World} world @param {Art} art @param {string} layer */
  constructor(world, art, layer) {
    this.#world = world;
    this.#art = art;
    this.#layer = layer;
    const fitting = 2 ** Math.floor(Math.log2(PIECE_PIXELS / art.file.tables.cell_size));
    this.#side = Math.max(4, Math.min(fitting, CHUNK));
  }

  /** Up-to-date pictures that cover some cells of the world, but for those that are empty. @param {Box} view */
  *covering(view) {
    const side = this.#side;
    const places = [...placesIn(scaled(view, 1 / side))];
    for (const [x, y] of places) {
      const key = `${x} ${y}`;
      const piece = this.#pieces.get(key) ?? {
        box: scaled({ x, y, width: 1, height: 1 }, side),
        ctx: null,
        drawn: new Uint32Array(side * side),
        source: null,
      };
      this.#pieces.delete(key);
      this.#pieces.set(key, piece);
      this.#update(piece);
      if (piece.ctx) yield { box: piece.box, canvas: piece.ctx.canvas };
    }
    for (const key of this.#pieces.keys()) {
      if (this.#pieces.size <= places.length + SPARE_PIECES) break;
      this.#pieces.delete(key);
    }
  }

  /** @param {Piece} piece */
  #update(piece) {
    const { box, drawn } = piece;
    // The world gives the same array until the chunk is updated.
    const sprites = this.#world.spritesOf(box.x >> 6, box.y >> 6, this.#layer);
    if (sprites === piece.source) return;
    piece.source = sprites;
    const size = this.#art.file.tables.cell_size;
    for (let at = 0; at < drawn.length; at++) {
      const [x, y] = [at % box.width, Math.floor(at / box.width)];
      const sprite = sprites[indexOf(box.x + x, box.y + y)];
      if (sprite === drawn[at]) continue;
      piece.ctx ??= newPicture(box.width * size, box.height * size);
      if (drawn[at]) piece.ctx.clearRect(x * size, y * size, size, size);
      if (sprite) this.#art.drawSprite(piece.ctx, sprite, x * size, y * size);
      drawn[at] = sprite;
    }
  }
}
