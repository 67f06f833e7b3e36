/** The pictures of image layers, tinted and repeated. */
import { fetchPicture } from "../ui/http.js";
import { overlap } from "./boxes.js";
import { newPicture } from "./offscreen.js";

/** @import { App } from "../app.js" */
/** @import { Frame, Layer, LayerImage } from "../types.js" */

/** @param {Layer} layer */
const keyOf = ({ image, tint }) => `${image?.asset} ${tint}`;

export class LayerImages {
  /** Rises whenever a picture arrives. */
  version = 0;
  /** Null while it is on its way. @type {Map<string, ImageBitmap | null>} */
  #pictures = new Map();
  #app;

  /** @param {App} app @param {() => void} redraw */
  constructor(app, redraw) {
    this.#app = app;
    app.spec.watch(({ layers }) => {
      const wanted = new Map(layers.filter(({ image }) => image).map((layer) => [keyOf(layer), layer]));
      for (const key of this.#pictures.keys()) if (!wanted.has(key)) this.#pictures.delete(key);
      for (const [key, layer] of wanted)
        if (!this.#pictures.has(key)) app.track(this.#load(layer).then(redraw));
    });
  }

  /**
   * @param {CanvasRenderingContext2D} ctx @param {Frame} frame The layer's own.
   * @param {Frame} world The world's, to whose edges a repeat reaches. @param {Layer} layer @param {LayerImage} image
   */
  draw(ctx, frame, world, layer, { width, height, repeat_x: repeatsX, repeat_y: repeatsY }) {
    const picture = this.#pictures.get(keyOf(layer));
    if (!picture) return;
    const [across, down] = this.#app.spec.value.cell_pixels;
    const [left, top, wide, tall] = frame.rect(0, 0, width / across, height / down);
    const scale = frame.across / across;
    const covered = overlap(overlap(world.rect(...this.#app.bounds), [0, 0, frame.width, frame.height]), [
      repeatsX ? 0 : left,
      repeatsY ? 0 : top,
      repeatsX ? frame.width : wide,
      repeatsY ? frame.height : tall,
    ]);
    const pattern = /** @type {CanvasPattern} */ (ctx.createPattern(picture, "repeat"));
    pattern.setTransform({ a: scale, d: scale, e: left, f: top });
    Object.assign(ctx, { fillStyle: pattern, imageSmoothingEnabled: scale < 1 }).fillRect(...covered);
  }

  /** @param {Layer} layer */
  async #load(layer) {
    const key = keyOf(layer);
    this.#pictures.set(key, null);
    const picture = await fetchPicture(`${this.#app.base}/images/${layer.id}.png`).catch(() => null);
    // If the server is away, the spec that it sends on its return asks again.
    if (picture && this.#pictures.has(key)) this.#pictures.set(key, tinted(picture, layer.tint));
    else this.#pictures.delete(key);
    this.version++;
  }
}

/** @param {ImageBitmap} picture @param {string} tint */
function tinted(picture, tint) {
  if (tint === "#ffffff") return picture;
  const ctx = newPicture(picture.width, picture.height);
  ctx.drawImage(picture, 0, 0);
  const pixels = ctx.getImageData(0, 0, picture.width, picture.height);
  for (const channel of [0, 1, 2]) {
    const factor = Number.parseInt(tint.slice(1 + 2 * channel, 3 + 2 * channel), 16) / 255;
    for (let at = channel; at < pixels.data.length; at += 4) pixels.data[at] *= factor;
  }
  ctx.putImageData(pixels, 0, 0);
  return ctx.canvas.transferToImageBitmap();
}
