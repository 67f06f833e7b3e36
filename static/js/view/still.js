/** Keeps a picture while it stands still, so that a stroke redraws only the tiles that it replaces. */

/** @import { Box, Frame } from "../types.js" */

/** A picture that changes at nearly every frame is not worth keeping. */
const FRAMES_BEFORE_KEEPING = 2;

export class Still {
  #kept = /** @type {CanvasRenderingContext2D} */ (
    document.createElement("canvas").getContext("2d", { alpha: false })
  );
  /** @type {unknown[]} */
  #inputs = [];
  #stillFrames = 0;

  /**
   * @param {CanvasRenderingContext2D} ctx
   * @param {Frame} frame
   * @param {unknown[]} inputs All that the picture depends on, apart from the frame and `changed`.
   * @param {Box[]} changed In cells.
   * @param {(ctx: CanvasRenderingContext2D) => void} paint It is called once, though perhaps clipped to nothing.
   */
  draw(ctx, frame, inputs, changed, paint) {
    const now = [...inputs, ...frame.visible, frame.width, frame.height, frame.ratio];
    this.#stillFrames = now.every((input, place) => input === this.#inputs[place])
      ? this.#stillFrames + 1
      : 0;
    this.#inputs = now;
    if (this.#stillFrames < FRAMES_BEFORE_KEEPING) return paint(ctx);
    const [kept, { width, height }] = [this.#kept, frame];
    if (kept.canvas.width !== width || kept.canvas.height !== height)
      Object.assign(kept.canvas, { width, height });
    kept.save();
    if (this.#stillFrames > FRAMES_BEFORE_KEEPING) {
      kept.beginPath();
      for (const box of changed) kept.rect(...frame.rect(...box));
      kept.clip();
    }
    paint(kept);
    kept.restore();
    ctx.drawImage(kept.canvas, 0, 0);
  }
}
