/** A floating piece of a world: what a move, a paste or a stamp is about to put down. */

import { refresher } from "../net/refresher.js";
import { Area } from "./area.js";
import { fillArea, outlineArea, SELECTED } from "./drawing.js";
import { carried, composed, UNTURNED } from "./turns.js";

/** @import { App } from "../app.js" */
/** @import { Cell, Frame } from "../types.js" */
/** @import { Turn } from "./turns.js" */

/** @typedef {{turn: Turn, area: Area, picture: ImageBitmap, missing: string[]}} Preview Its corner is (0, 0). */

/** @param {string} png In base 64. */
export const decodePicture = (png) =>
  createImageBitmap(new Blob([Uint8Array.from(atob(png), (letter) => letter.charCodeAt(0))]));

export class Piece {
  turn = UNTURNED;
  /** Its cells as it is turned now, with their corner at (0, 0). */
  area = new Area();
  /** It lags behind `turn` while the server draws. @type {Preview | null} */
  preview = null;

  /** @param {App} app @param {object} source The fields that tell `preview_clip` which piece it is. */
  constructor(app, source) {
    this.source = source;
    /** Resolves once the preview is up to date. A refusal is thrown. */
    this.refresh = refresher(app, async () => {
      const { turn } = this;
      const { boxes, png, missing } = await app.net.send("preview_clip", { ...source, ...turn });
      this.preview = { turn, area: Area.of(boxes), picture: await decodePicture(png), missing };
      if (turn === this.turn) this.area = this.preview.area;
      app.view.redraw();
    });
  }

  /** The server draws it afresh, since rule tiles do not simply turn with their cells. @param {Turn} turn */
  turnBy(turn) {
    this.turn = composed(this.turn, turn);
    const turned = carried(this.area, [0, 0], turn);
    this.area = turned.moved([-turned.bounds[0], -turned.bounds[1]]);
    return this.refresh();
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
