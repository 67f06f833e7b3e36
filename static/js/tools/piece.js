/** A floating piece of a world: what a move, a paste or a stamp is about to put down. */

import { refresher } from "../net/refresher.js";
import { Area } from "./area.js";
import { fillArea, outlineArea, SELECTED } from "./drawing.js";
import { composed, UNTURNED } from "./turns.js";

/** @import { App } from "../app.js" */
/** @import { Paste, PreviewClip } from "../net/commands.js" */
/** @import { Cell, Frame } from "../types.js" */
/** @import { Skipped } from "./skipped.js" */
/** @import { Turn } from "./turns.js" */

/**
 * @typedef {object} Preview
 * @property {Omit<Paste, "at">} fields They name the piece and its turn, as `paste` takes them.
 * @property {Turn} turn
 * @property {Area} area Its corner is (0, 0).
 * @property {ImageBitmap} picture
 * @property {string[]} missing What it holds that this world lacks.
 * @property {Skipped} [skipped] Its layers that cannot be changed.
 */

/** @param {string} png In base 64. */
export const decodePicture = (png) =>
  createImageBitmap(new Blob([Uint8Array.from(atob(png), (letter) => letter.charCodeAt(0))]));

export class Piece {
  turn = UNTURNED;
  /** It lags behind `turn` while the server draws. @type {Preview | null} */
  preview = null;
  /** Resolves once the preview is up to date. */
  drawn = Promise.resolve();
  #draw;

  /**
   * @param {App} app @param {() => PreviewClip | Promise<PreviewClip>} source Gives the fields that tell commands which piece it is.
   * @param {(error: unknown) => void} [onRefusal]
   */
  constructor(app, source, onRefusal = () => {}) {
    const ask = async () => {
      const fields = { ...(await source()), ...this.turn, skip_hidden: true };
      const { turn } = this;
      const { boxes, png, missing, skipped } = await app.net.send("preview_clip", fields);
      this.preview = {
        fields,
        turn,
        area: Area.of(boxes),
        picture: await decodePicture(png),
        missing,
        skipped,
      };
      app.view.redraw();
    };
    this.#draw = refresher(app, () => ask().catch(onRefusal));
    this.refresh();
  }

  refresh() {
    this.drawn = this.#draw();
  }

  /** The server draws it afresh, since rule tiles do not simply turn with their cells. @param {Turn} turn */
  turnBy(turn) {
    this.turn = composed(this.turn, turn);
    this.refresh();
  }
}

/**
 * @param {CanvasRenderingContext2D} ctx @param {Frame} frame @param {Preview} preview @param {Cell} corner
 * @param {string | null} backdrop The colour of its empty cells, unless they leave what is underneath.
 */
export function drawPiece(ctx, frame, { area, picture }, corner, backdrop) {
  const placed = area.moved(corner);
  if (backdrop) fillArea(ctx, frame, placed, backdrop, 0.85);
  ctx.imageSmoothingEnabled = frame.scale * placed.bounds[2] < picture.width;
  ctx.drawImage(picture, ...frame.rect(...placed.bounds));
  outlineArea(ctx, frame, placed, SELECTED);
}
