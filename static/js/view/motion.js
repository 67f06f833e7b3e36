/** The animated cells of a tile, which its PNG describes, and painting their frames into its picture. */
import { overlap } from "./boxes.js";
import { newPicture } from "./offscreen.js";

/** @import { Box } from "../types.js" */
/** @typedef {[sprite: number, ms: number][]} Frames */
/** @typedef {{tiles: Frames[], runs: [x: number, y: number, length: number][]}} Stack Its tiles are back to front. */
/** @typedef {{size: number, sheet: ImageBitmap, stacks: Stack[]}} MotionData */

/** The frame that shows at a time, and how long it has left. @template T @param {[T, number][]} frames @param {number} time */
export function frameAt(frames, time) {
  let left = -(time % frames.reduce((total, [, ms]) => total + ms, 0));
  const [shown] =
    frames.find(([, ms]) => {
      left += ms;
      return left > 0;
    }) ?? frames[0];
  return { shown, left: frames.length > 1 ? left : Infinity };
}

export class Motion {
  /** When a frame next changes. */
  dueAt = 0;
  /** What each stack shows. @type {string[]} */
  #shown;
  #data;

  /** @param {MotionData} data */
  constructor(data) {
    this.#data = data;
    this.#shown = data.stacks.map(({ tiles }) => String(tiles.map(([[first]]) => first)));
  }

  /** @param {Box} box In cells, from the tile's corner. */
  touches(box) {
    const meets = (/** @type {Box} */ run) => overlap(run, box).slice(2).every(Boolean);
    return this.#data.stacks.some(({ runs }) => runs.some((run) => meets([...run, 1])));
  }

  /** The picture at a time, or null if that is the one given. @param {ImageBitmap} image @param {number} time */
  advance(image, time) {
    const { size, sheet, stacks } = this.#data;
    const columns = sheet.width / size;
    /** @type {OffscreenCanvasRenderingContext2D | undefined} */
    let ctx;
    this.dueAt = Infinity;
    for (const [place, { tiles, runs }] of stacks.entries()) {
      const frames = tiles.map((own) => frameAt(own, time));
      this.dueAt = Math.min(this.dueAt, ...frames.map(({ left }) => time + left));
      const sprites = frames.map(({ shown }) => shown);
      if (String(sprites) === this.#shown[place]) continue;
      this.#shown[place] = String(sprites);
      if (!ctx) {
        ctx = newPicture(image.width, image.height);
        ctx.drawImage(image, 0, 0);
      }
      const cell = newPicture(size);
      for (const sprite of sprites)
        cell.drawImage(sheet, -(sprite % columns) * size, -Math.floor(sprite / columns) * size);
      ctx.fillStyle = /** @type {CanvasPattern} */ (ctx.createPattern(cell.canvas, "repeat"));
      for (const [x, y, length] of runs) {
        ctx.clearRect(x * size, y * size, length * size, size);
        ctx.fillRect(x * size, y * size, length * size, size);
      }
    }
    return ctx?.canvas.transferToImageBitmap() ?? null;
  }
}
