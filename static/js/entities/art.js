/** The built-in figures, whose pictures the server sends. */
import { h } from "../ui/dom.js";

/** @import { Connection } from "../net/connection.js" */
/** @import { Frame } from "../types.js" */
/** @import { Figure } from "./population.js" */

const MIN_PIXELS = 4;

export class Art {
  /** Each kind's frames. The first stands still; the others are strides. @type {Map<string, HTMLCanvasElement[]>} */
  frames = new Map();

  /** @param {Connection} net */
  constructor(net) {
    net.on("entity_art", ({ art }) => {
      for (const [kind, { shape, rgba }] of Object.entries(art)) this.frames.set(kind, cut(shape, rgba));
    });
  }

  /**
   * @param {CanvasRenderingContext2D} ctx
   * @param {Frame} frame
   * @param {Figure} figure
   * @param {number} [pose] Which of its frames; by default one that follows from where it is.
   */
  draw(ctx, frame, figure, pose) {
    const frames = this.frames.get(figure.kind) ?? [];
    const picture = frames[(pose ?? Math.floor(figure.x * 2)) % frames.length];
    if (picture) drawStretched(ctx, frame, figure, picture, [0, 0, picture.width, picture.height]);
  }
}

/**
 * Fill a figure's box with a part of an image, mirrored and turned as the figure is.
 * @param {CanvasRenderingContext2D} ctx @param {Frame} frame @param {Figure} figure
 * @param {CanvasImageSource} image @param {import("../types.js").Box} part
 */
export function drawStretched(ctx, frame, figure, image, part) {
  const [width, height] = [figure.width, figure.height].map((cells, axis) =>
    Math.round(Math.max(MIN_PIXELS * frame.ratio, cells * (axis ? frame.down : frame.across))),
  );
  // Placed by its middle and its feet, so that it keeps its size as it moves and stands on the ground.
  const left = frame.x(figure.x - width / frame.across / 2);
  const top = frame.y(figure.y + height / frame.down / 2) - height;
  ctx.imageSmoothingEnabled = width < part[2];
  if (figure.facing >= 0 && !figure.flip_y && !figure.turn) {
    return ctx.drawImage(image, ...part, left, top, width, height);
  }
  ctx.save();
  ctx.translate(left + width / 2, top + height / 2);
  // It turns in cells, which need not be square.
  const squeeze = frame.down / frame.across;
  ctx.scale(1, squeeze);
  ctx.rotate(((figure.turn ?? 0) * Math.PI) / 180);
  ctx.scale(figure.facing < 0 ? -1 : 1, (figure.flip_y ? -1 : 1) / squeeze);
  ctx.drawImage(image, ...part, -width / 2, -height / 2, width, height);
  ctx.restore();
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
