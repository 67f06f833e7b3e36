/** One small picture of each block, for the palette and for previews. */
import { h } from "../ui/dom.js";
import { fetchPicture } from "../ui/http.js";
import { newPicture } from "./offscreen.js";

/** @import { Frame, Spec } from "../types.js" */
/** @import { Value } from "../ui/value.js" */

const COLUMNS = 64;

export class Sprites {
  /** Resolves once the pictures are those of the present art. */
  loaded = Promise.resolve();
  /** @type {ImageBitmap | null} */
  #sheet = null;
  /** @type {Map<number, OffscreenCanvasRenderingContext2D>} */
  #cut = new Map();

  /** @param {string} base @param {Value<Spec>} spec @param {() => void} onChange */
  constructor(base, spec, onChange) {
    let asked = "";
    const load = async (/** @type {string} */ look) => {
      const url = `${base}/palette.png?look=${look}`;
      const sheet = await fetchPicture(url).catch(() => null);
      if (look !== asked) return;
      // If the server is away, the spec that it sends on its return asks again.
      if (!sheet) asked = "";
      this.#sheet = sheet ?? this.#sheet;
      this.#cut.clear();
      if (sheet) document.body.style.setProperty("--palette", `url("${url}")`);
      onChange();
    };
    spec.watch(({ look }) => {
      if (look === asked) return;
      asked = look;
      this.loaded = load(look);
    });
  }

  /** An element that shows a block, and follows changes to its art. CSS sets its `--size`. @param {number} id */
  icon(id) {
    const element = h("span", { class: "sprite" });
    element.style.setProperty("--column", String(id % COLUMNS));
    element.style.setProperty("--row", String(Math.floor(id / COLUMNS)));
    return element;
  }

  /** @param {CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D} ctx @param {number} id
   * @param {number} x @param {number} y @param {number} width @param {number} height */
  draw(ctx, id, x, y, width, height = width) {
    if (!this.#sheet) return;
    const size = this.#sheet.width / COLUMNS;
    ctx.imageSmoothingEnabled = false;
    ctx.drawImage(
      this.#sheet,
      (id % COLUMNS) * size,
      Math.floor(id / COLUMNS) * size,
      size,
      size,
      x,
      y,
      width,
      height,
    );
  }

  /** A fill that shows the block in every cell. @param {CanvasRenderingContext2D} ctx @param {number} id @param {Frame} frame */
  pattern(ctx, id, frame) {
    const size = (this.#sheet?.width ?? COLUMNS) / COLUMNS;
    const sprite = this.#cut.get(id) ?? newPicture(size);
    if (!this.#cut.has(id)) this.draw(sprite, id, 0, 0, size);
    this.#cut.set(id, sprite);
    const pattern = /** @type {CanvasPattern} */ (ctx.createPattern(sprite.canvas, "repeat"));
    const [x, y] = frame.visible.map(Math.floor);
    pattern.setTransform({ a: frame.across / size, d: frame.down / size, e: frame.x(x), f: frame.y(y) });
    ctx.imageSmoothingEnabled = false;
    return pattern;
  }
}
