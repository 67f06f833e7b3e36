/**
 * All that lies behind the entities. Without a GPU, painting it takes most of a frame. So it is kept, and a frame
 * paints only what has changed or come into view. While the zoom moves, the kept picture is stretched, and the
 * next is painted a little at a time.
 */
import { Squares } from "./squares.js";

/** @import { Box, Frame } from "../types.js" */
/** @import { Camera } from "./camera.js" */
/** @import { Painter } from "./squares.js" */

/** The stretch at which the next picture is begun, and that at which it is painted at once. */
const [USUAL_STRETCH, MAX_STRETCH] = [1.15, 1.6];
const ZOOM_REST_MS = 70;

export class Scenery {
  /** Whether it is shown pixel for pixel. */
  isExact = true;
  #shown;
  /** @type {Squares | null} */
  #next = null;
  /** @type {unknown[]} */
  #inputs = [];
  #zoom = { scale: 0, since: 0 };

  /** @param {Camera} camera */
  constructor(camera) {
    this.#shown = new Squares(camera);
  }

  /** Whether a part of it still waits for its turn. */
  get isBehind() {
    return this.#shown.isBehind;
  }

  /** @param {Camera} camera @param {unknown[]} inputs If one changes, all is painted again. */
  follow(camera, inputs) {
    const [{ scale }, now, all] = [camera, performance.now(), [...inputs, camera.ratio]];
    if (scale !== this.#zoom.scale) this.#zoom = { scale, since: now };
    const stretch = Math.max(scale / this.#shown.scale, this.#shown.scale / scale);
    const isAtRest = now - this.#zoom.since > ZOOM_REST_MS;
    if (stretch > (isAtRest ? 1 : MAX_STRETCH) || all.some((input, at) => input !== this.#inputs[at]))
      this.#show(new Squares(camera));
    else if (stretch > USUAL_STRETCH) this.#next ??= new Squares(camera);
    else if (stretch === 1) this.#show(this.#shown);
    this.#inputs = all;
    this.isExact = this.#shown.scale === scale;
    this.#shown.follow(camera);
    this.#next?.follow(camera);
  }

  /** Have some cells painted again in this frame. @param {Box} cells */
  outdate(cells) {
    this.#shown.outdate(cells);
    this.#next?.outdate(cells);
  }

  /** Have some cells painted again when there is time. @param {Box} cells */
  queue(cells) {
    this.#shown.queue(cells);
    this.#next?.queue(cells);
  }

  /**
   * @param {CanvasRenderingContext2D} ctx @param {Frame} frame @param {Painter} painter
   * @param {number | null} deadline For what can wait. With null, all of that does.
   */
  draw(ctx, frame, painter, deadline) {
    if (deadline !== null && this.#next?.fill(painter, deadline)) {
      this.#show(this.#next);
      this.#shown.show(ctx, frame);
      return;
    }
    this.#shown.fill(painter);
    if (deadline !== null && !this.#next) this.#shown.refresh(painter, deadline);
    this.#shown.show(ctx, frame);
  }

  /** Keep these squares, and no others. @param {Squares} squares */
  #show(squares) {
    for (const old of [this.#shown, this.#next]) if (old !== squares) old?.close();
    [this.#shown, this.#next] = [squares, null];
  }
}
