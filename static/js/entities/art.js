/** The entities' pictures, which the server sends. */
import { h } from "../ui/dom.js";
import { boxOf } from "./population.js";

/** @import { Connection } from "../net/connection.js" */
/** @import { Frame } from "../types.js" */
/** @import { Figure } from "./population.js" */

const MIN_PIXELS = 4;
const AREA_COLOUR = "#ffe27a";

export class Art {
  /** The usual width and height of each built-in kind. @type {Record<string, [number, number]>} */
  sizes = {};
  /** Each kind's frames. The first stands still; the others are strides. @type {Map<string, HTMLCanvasElement[]>} */
  #frames = new Map();

  /** @param {Connection} net */
  constructor(net) {
    net.on("entity_art", ({ art, sizes }) => {
      this.sizes = sizes;
      for (const [kind, { shape, rgba }] of Object.entries(art)) this.#frames.set(kind, cut(shape, rgba));
    });
  }

  /** A small picture for a control. @param {string} kind */
  icon(kind) {
    const [source] = this.#framesOf(kind);
    const canvas = h("canvas", {
      class: "entity-icon pixelated",
      width: source.width,
      height: source.height,
    });
    canvas.getContext("2d")?.drawImage(source, 0, 0);
    return canvas;
  }

  /**
   * A marker's picture stays small, and the area that it marks is outlined.
   * @param {CanvasRenderingContext2D} ctx
   * @param {Frame} frame
   * @param {Figure} figure
   * @param {number} [pose] Which of its frames; by default one that follows from where it is.
   */
  draw(ctx, frame, figure, pose) {
    const frames = this.#framesOf(figure.kind);
    const isMarker = frames === this.#frames.get("marker");
    if (isMarker && Math.max(figure.width, figure.height) > 1) outlineArea(ctx, frame, figure);
    const [width, height] = (isMarker ? [1, 1] : [figure.width, figure.height]).map((cells, axis) =>
      Math.round(Math.max(MIN_PIXELS * frame.ratio, cells * (axis ? frame.down : frame.across))),
    );
    // Placed by its middle and its feet, so that it keeps its size as it moves and stands on the ground.
    const left = frame.x(figure.x - width / frame.across / 2);
    const top = frame.y(figure.y + height / frame.down / 2) - height;
    const picture = frames[(pose ?? Math.floor(figure.x * 2)) % frames.length];
    ctx.save();
    ctx.imageSmoothingEnabled = width < picture.width;
    if (figure.facing < 0) ctx.transform(-1, 0, 0, 1, 2 * left + width, 0);
    ctx.drawImage(picture, left, top, width, height);
    ctx.restore();
  }

  /** @param {string} kind */
  #framesOf(kind) {
    return this.#frames.get(kind) ?? this.#frames.get("marker") ?? [];
  }
}

/** @param {number[]} shape @param {string} base64 */
function cut([count, height, width], base64) {
  const bytes = Uint8ClampedArray.from(atob(base64), (letter) => letter.charCodeAt(0));
  const strip = new ImageData(bytes, width, count * height);
  return Array.from({ length: count }, (_, place) => {
    const canvas = h("canvas", { width, height });
    canvas.getContext("2d")?.putImageData(strip, 0, -place * height);
    return canvas;
  });
}

/** @param {CanvasRenderingContext2D} ctx @param {Frame} frame @param {Figure} figure */
function outlineArea(ctx, frame, figure) {
  const rect = frame.rect(...boxOf(figure));
  Object.assign(ctx, { fillStyle: `${AREA_COLOUR}18` }).fillRect(...rect);
  Object.assign(ctx, { strokeStyle: `${AREA_COLOUR}a0`, lineWidth: frame.ratio }).strokeRect(...rect);
}
