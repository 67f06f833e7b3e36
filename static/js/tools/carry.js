/** One drag of the selected cells to another place. */

import { fillArea, outlineArea, SELECTED } from "./drawing.js";
import { drawPiece, Piece } from "./piece.js";
import { snapped } from "./shapes.js";
import { skippedCaption } from "./skipped.js";
import { cornerAfter } from "./turns.js";

/** @import { Cell, Pointer } from "../types.js" */
/** @import { Drawing, Kit } from "./kit.js" */
/** @import { Selection } from "./selection.js" */

export class Carry {
  /** @type {Cell} */
  by = [0, 0];
  #kit;
  #selection;
  #from;
  #piece;
  #lifted;

  /** @param {Kit} kit @param {Selection} selection @param {Cell} from */
  constructor(kit, selection, from) {
    this.#kit = kit;
    this.#selection = selection;
    this.#from = from;
    this.#lifted = selection.area;
    const { fields } = selection;
    // A piece that cannot be lifted shows as an outline; dropping it will say why.
    this.#piece = new Piece(kit.app, () => fields);
    selection.floating.value = this.#piece;
  }

  get caption() {
    return skippedCaption(this.#piece.preview?.skipped) ?? { text: `Move by ${this.by.join(", ")}` };
  }

  /** @param {Pointer} pointer */
  follow({ cell, shift }) {
    const [x, y] = shift ? snapped(this.#from, cell) : cell;
    this.by = [x - this.#from[0], y - this.#from[1]];
  }

  drop() {
    const { turn } = this.#piece;
    if (!this.by.some(Boolean) && !turn.flip_x && !turn.turns) return;
    this.#kit.showUntilDrawn(this.draw, this.#selection.move(this.by, turn));
  }

  /** @type {Drawing} */
  draw = (ctx, frame) => {
    const [{ preview }, lifted] = [this.#piece, this.#lifted];
    fillArea(ctx, frame, lifted, this.#kit.app.spec.value.background, 0.8);
    if (!preview) return outlineArea(ctx, frame, lifted.moved(this.by), SELECTED);
    drawPiece(
      ctx,
      frame,
      preview,
      cornerAfter(lifted.bounds, this.by, preview.turn),
      this.#selection.backdrop,
    );
  };
}
