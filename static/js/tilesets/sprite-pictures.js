/** Single sprites of a world's sheets, drawn as rules use them. */
import { h } from "../ui/dom.js";
import { fetchPicture } from "../ui/http.js";
import { flipContext } from "../view/flips.js";

/** @import { App } from "../app.js" */
/** @import { Sheet } from "../types.js" */
/** @typedef {import("../net/messages.js").Sprite} Sprite */

const SIDE = 64;

/** @type {Map<string, Promise<ImageBitmap | null>>} By asset, which is a hash of the pixels. */
const pictures = new Map();

/** @param {App} app @param {Sheet} sheet */
export const sheetPath = (app, { id, asset }) => `${app.base}/sheets/${id}.png?asset=${asset}`;

/** @param {App} app @param {Sheet} sheet */
export function sheetPicture(app, sheet) {
  const inUse = app.spec.value.sheets.map(({ asset }) => asset);
  for (const asset of pictures.keys()) if (!inUse.includes(asset)) pictures.delete(asset);
  const forget = () => {
    pictures.delete(sheet.asset);
    return null;
  };
  const picture = pictures.get(sheet.asset) ?? fetchPicture(sheetPath(app, sheet)).catch(forget);
  pictures.set(sheet.asset, picture);
  return picture;
}

/** @param {App} app @param {Sprite} sprite */
export function spritePicture(app, { sheet: id, index, flip = 0 }) {
  const canvas = h("canvas", { class: "art-sprite checker", width: SIDE, height: SIDE });
  const sheet = app.spec.value.sheets.find((other) => other.id === id);
  if (!sheet) return canvas;
  const draw = (/** @type {ImageBitmap | null} */ picture) => {
    if (!picture) return;
    const size = sheet.cell_size;
    const columns = picture.width / size;
    const ctx = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    ctx.translate(SIDE / 2, SIDE / 2);
    flipContext(ctx, flip);
    ctx.imageSmoothingEnabled = size > SIDE;
    const [x, y] = [(index % columns) * size, Math.floor(index / columns) * size];
    ctx.drawImage(picture, x, y, size, size, -SIDE / 2, -SIDE / 2, SIDE, SIDE);
  };
  app.track(sheetPicture(app, sheet).then(draw));
  return canvas;
}
