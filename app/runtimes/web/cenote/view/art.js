/** A world's pictures, decoded, and its tables of animated and oversized sprites. */

/** @import { GameFile } from "../game-file.js" */
/** @typedef {ImageBitmap | HTMLCanvasElement} Picture */

const UNTINTED = "#ffffff";

export class Art {
  /** The atlas, by tint. @type {Map<string, Picture>} */
  #atlases = new Map();

  /** @param {GameFile} file */
  static async load(file) {
    const pngs = [file.atlas, file.figures, ...file.images.values()];
    const [atlas, figures, ...images] = await Promise.all(pngs.map(decoded));
    return new Art(file, atlas, figures, new Map([...file.images.keys()].map((id, at) => [id, images[at]])));
  }

  /**
   * @param {GameFile} file @param {ImageBitmap} atlas @param {ImageBitmap} figures
   * @param {Map<number, ImageBitmap>} images By layer.
   */
  constructor(file, atlas, figures, images) {
    this.file = file;
    this.atlas = atlas;
    this.figures = figures;
    this.images = images;
    /** These two are by sprite. */
    this.animations = new Map(file.tables.animations.map((animation) => [animation.sprite, animation]));
    this.parts = new Map(file.tables.oversized.map(({ sprite, parts }) => [sprite, parts]));
  }

  /** What a sprite shows at a time. @param {number} sprite @param {number} ms */
  frameOf(sprite, ms) {
    const animation = this.animations.get(sprite);
    if (!animation) return sprite;
    const { frames, ends } = animation;
    return frames[ends.findIndex((end) => end > ms % ends[ends.length - 1])];
  }

  /**
   * At its own size, with its top left at a pixel.
   * @param {CanvasRenderingContext2D} ctx @param {number} sprite @param {number} x @param {number} y
   */
  drawSprite(ctx, sprite, x, y, tint = UNTINTED) {
    const { cell_size: size, atlas_columns: columns } = this.file.tables;
    const atlas = this.#atlases.get(tint) ?? tinted(this.atlas, tint);
    this.#atlases.set(tint, atlas);
    ctx.drawImage(
      atlas,
      (sprite % columns) * size,
      Math.floor(sprite / columns) * size,
      size,
      size,
      x,
      y,
      size,
      size,
    );
  }
}

/** With its colours multiplied. @param {ImageBitmap} picture @param {string} tint @returns {Picture} */
export function tinted(picture, tint) {
  if (tint.toLowerCase() === UNTINTED) return picture;
  const ctx = newPicture(picture.width, picture.height);
  ctx.drawImage(picture, 0, 0);
  const image = ctx.getImageData(0, 0, picture.width, picture.height);
  for (const [channel, part] of rgbOf(tint).entries()) {
    for (let at = channel; at < image.data.length; at += 4) image.data[at] *= part / 255;
  }
  ctx.putImageData(image, 0, 0);
  return ctx.canvas;
}

/** The context of a new canvas. @param {number} width @param {number} height */
export function newPicture(width, height) {
  return contextOf(Object.assign(document.createElement("canvas"), { width, height }));
}

/** @param {HTMLCanvasElement} canvas */
export function contextOf(canvas) {
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
}

/** @param {string} colour Such as "#2f8fe0". */
export function rgbOf(colour) {
  return [1, 3, 5].map((at) => Number.parseInt(colour.slice(at, at + 2), 16));
}

/** @param {Uint8Array<ArrayBuffer>} png */
function decoded(png) {
  return createImageBitmap(new Blob([png], { type: "image/png" }));
}
