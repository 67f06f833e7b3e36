/**
 * All that lies behind the entities. Without a GPU, painting it takes most of a frame. So it is kept, and a frame
 * paints only what has changed or come into view. While the zoom moves, the kept picture is stretched, and the
 * next is painted a little at a time.
 */
import { Squares } from "./squares.js";

/** @import { Box } from "../types.js" */
/** @import { Allowance } from "./allowance.js" */
/** @import { Camera } from "./camera.js" */
/** @import { Painter } from "./squares.js" */

/** Outside this stretch the next picture is begun. */
const USUAL = { least: 1.06, most: 1.2 };
/** Beyond this it is painted at once, as it is below 1, where the canvas would not fill the view. */
const MAX_STRETCH = 1.6;
const ZOOM_REST_MS = 70;

export class Scenery {
  #shown;
  /** @type {Squares | null} */
  #next = null;
  /** @type {unknown[]} */
  #inputs = [];
  #zoom = { scale: 0, since: 0, isGoingOut: false };

  /** @param {Camera} camera */
  constructor(camera) {
    this.#shown = new Squares(camera, camera.scale);
  }

  /** The view's camera, at the zoom that the picture has. */
  get camera() {
    return this.#shown.camera;
  }

  /** How much the picture must be enlarged to match the view. */
  get stretch() {
    return this.#zoom.scale / this.#shown.scale;
  }

  /** Whether a part of it still waits for its turn. */
  get isBehind() {
    return this.#shown.isBehind;
  }

  /** @param {Camera} camera @param {unknown[]} inputs If one changes, all is painted again. */
  follow(camera, inputs) {
    const [{ scale }, now, all] = [camera, performance.now(), [...inputs, camera.ratio]];
    if (scale !== this.#zoom.scale) this.#zoom = { scale, since: now, isGoingOut: scale < this.#zoom.scale };
    const [{ stretch }, { since, isGoingOut }] = [this, this.#zoom];
    const isAtRest = now - since > ZOOM_REST_MS;
    // On the way out, a picture is painted for a zoom that is still to come.
    const ahead = () => new Squares(camera, isGoingOut ? scale / USUAL.most : scale);
    if (this.#next && this.#next.scale > scale) this.#show(this.#shown);
    if ((isAtRest && stretch !== 1) || all.some((input, at) => input !== this.#inputs[at]))
      this.#show(new Squares(camera, scale));
    else if (stretch < 1 || stretch > MAX_STRETCH) this.#show(ahead());
    else if (stretch === 1) this.#show(this.#shown);
    else if (isGoingOut ? stretch < USUAL.least : stretch > USUAL.most) this.#next ??= ahead();
    this.#inputs = all;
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

  /** @param {Painter} painter @param {Allowance | null} allowance For what can wait. With null, all of that does. */
  paint(painter, allowance) {
    if (allowance && this.#next?.fill(painter, allowance)) return this.#show(this.#next);
    this.#shown.fill(painter);
    if (allowance && !this.#next) this.#shown.refresh(painter, allowance);
  }

  /** @param {CanvasRenderingContext2D} ctx */
  copyTo(ctx) {
    this.#shown.copyTo(ctx);
  }

  /** Keep these squares, and no others. @param {Squares} squares */
  #show(squares) {
    for (const old of [this.#shown, this.#next]) if (old !== squares) old?.close();
    [this.#shown, this.#next] = [squares, null];
  }
}
