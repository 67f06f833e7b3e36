/** A world's pictures, decoded. */

/** @import { GameFile } from "../game-file.js" */

export class Art {
  /** @param {GameFile} file */
  static async load(file) {
    const [atlas, figures] = await Promise.all([decoded(file.atlas), decoded(file.figures)]);
    return new Art(file, atlas, figures);
  }

  /** @param {GameFile} file @param {ImageBitmap} atlas @param {ImageBitmap} figures */
  constructor(file, atlas, figures) {
    this.file = file;
    this.atlas = atlas;
    this.figures = figures;
  }

  /** At its own size, with its top left at a pixel. @param {CanvasRenderingContext2D} ctx @param {number} sprite @param {number} x @param {number} y */
  drawSprite(ctx, sprite, x, y) {
    const { cell_size: size, atlas_columns: columns } = this.file.tables;
    const [column, row] = [sprite % columns, Math.floor(sprite / columns)];
    ctx.drawImage(this.atlas, column * size, row * size, size, size, x, y, size, size);
  }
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
