/** What one layer shows, tiles or an image, and where its offset and parallax put it. */
import { tinted } from "./art.js";
import { TilePictures } from "./tile-pictures.js";

/** @import { Box } from "../chunks.js" */
/** @import { Layer } from "../tables.js" */
/** @import { World } from "../world.js" */
/** @import { Art, Picture } from "./art.js" */
/** @typedef {{picture: Picture, box: Box, version: number}} Shown The version rises when the picture is drawn on. */

export class LayerPicture {
  #tiles;
  #image;

  /** @param {World} world @param {Art} art @param {Layer} layer */
  constructor(world, art, layer) {
    this.layer = layer;
    const image = art.images.get(layer.id);
    this.#image = image && tinted(image, layer.tint);
    this.#tiles = new TilePictures(world, art, layer);
  }

  /** By how many cells it is moved, while the camera's middle is on a place. @param {{x: number, y: number}} middle */
  shiftAt({ x, y }) {
    const { offset, parallax } = this.layer;
    return { x: offset[0] + (1 - parallax[0]) * x, y: offset[1] + (1 - parallax[1]) * y };
  }

  /**
   * The pictures that fill a view once they are shifted.
   * @param {Box} view @param {{x: number, y: number}} shift @param {number} ms @returns {Generator<Shown>}
   */
  *covering(view, shift, ms) {
    const { visible, image } = this.layer;
    if (!visible) return;
    const own = { ...view, x: view.x - shift.x, y: view.y - shift.y };
    if (!(image && this.#image)) return yield* this.#tiles.covering(own, ms);
    const { width, height, repeat_x, repeat_y } = image;
    for (const y of repeat_y ? repeats(own.y, own.height, height) : [0]) {
      for (const x of repeat_x ? repeats(own.x, own.width, width) : [0]) {
        yield { picture: this.#image, box: { x, y, width, height }, version: 0 };
      }
    }
  }
}

/** Where the copies begin that cover a stretch. @param {number} start @param {number} length @param {number} period */
function* repeats(start, length, period) {
  for (let copy = Math.floor(start / period); copy * period < start + length; copy++) yield copy * period;
}
