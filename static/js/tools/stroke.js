/** One drag of a brush on its way to the server. */

import { sameCell } from "./area.js";
import { scatter, stroke } from "./shapes.js";

/** @import { Spray } from "../net/commands.js" */
/** @import { Cell } from "../types.js" */
/** @import { Area } from "./area.js" */
/** @import { Ink } from "./ink.js" */
/** @import { Shape } from "./shapes.js" */

/** @typedef {{size: number, shape: Shape, spray?: Required<Pick<Spray, "seed" | "density">>}} Tip */

const MAX_BATCH_POINTS = 5000;

/** One batch is unanswered at a time, and the next takes all that came meanwhile, so no queue builds up. */
export class Stroke {
  /** Begins with the last point that was sent. @type {Cell[]} */
  #points;
  #unsent = true;
  #waiting = false;
  /** The preview of the next batch. `release` ends its wait. @type {{cells: Area, release(ack: Promise<unknown>): void} | null} */
  #preview = null;
  #ink;
  #tip;

  /** @param {Ink} ink @param {Tip} tip @param {Cell[]} points */
  constructor(ink, tip, points) {
    this.#ink = ink;
    this.#tip = tip;
    this.#points = points;
    this.#show(points);
    this.flush();
  }

  get end() {
    return this.#points[this.#points.length - 1];
  }

  /** @param {Cell} cell */
  extend(cell) {
    if (sameCell(cell, this.end)) return;
    this.#show([this.end, cell]);
    this.#points.push(cell);
    this.#unsent = true;
    if (this.#points.length >= MAX_BATCH_POINTS) this.flush();
    // After the rest of this frame's coalesced moves.
    else queueMicrotask(() => this.#waiting || this.flush());
  }

  flush() {
    if (!this.#unsent) return;
    const [ink, points, { size, shape, spray }] = [this.#ink, this.#points, this.#tip];
    const extent = ink.selection.empty ? undefined : stroke(points, size, shape);
    const ack = ink.apply(spray ? "spray" : "paint", { points, size, shape, ...spray }, null, extent);
    this.#release(ack);
    this.#waiting = true;
    ack.then((answer) => {
      // After a refusal the rest waits for the end of the drag, so that the error is not shown again and again.
      this.#waiting = !answer;
      if (answer) this.flush();
    });
  }

  cancel() {
    this.#release(this.#ink.kit.app.do("cancel_stroke", { stroke: this.#ink.stroke }));
  }

  /** @param {Promise<unknown>} ack */
  #release(ack) {
    this.#preview?.release(ack);
    this.#preview = null;
    this.#points = [this.end];
    this.#unsent = false;
  }

  /** @param {Cell[]} points */
  #show(points) {
    const ink = this.#ink;
    const cells = hitBy(this.#tip, ink, points);
    // One area a batch, or a slow frame would leave more to draw in the next.
    if (this.#preview) {
      this.#preview.cells = this.#preview.cells.plus(cells);
      return;
    }
    const { promise: ack, resolve: release } = Promise.withResolvers();
    const preview = { cells, release };
    this.#preview = preview;
    ink.kit.showUntilDrawn((ctx, frame) => ink.fill(ctx, frame, preview.cells), ack);
  }
}

/** @param {Tip} tip @param {Ink} ink @param {Cell[]} points */
export function hitBy({ size, shape, spray }, ink, points) {
  const covered = ink.reach(stroke(points, size, shape));
  return spray ? scatter(covered, spray.seed, spray.density) : covered;
}
