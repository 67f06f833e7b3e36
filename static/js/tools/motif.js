/** How flipped tiles, oversized ones, and several that paint as one look before the server has drawn them. */
import { sheetPicture } from "../tilesets/sprite-pictures.js";
import { flipContext } from "../view/flips.js";
import { newPicture } from "../view/offscreen.js";

/** @import { App } from "../app.js" */
/** @import { Cell, Frame, Motif } from "../types.js" */

const MAX_PICTURE_SIDE = 2048;

/** The last that was asked for. @type {{key: string, picture: OffscreenCanvas} | undefined} */
let drawn;
/** @type {{asset: string, picture: ImageBitmap | null} | undefined} */
let sheetInHand;

/**
 * A fill that repeats the motif from a cell.
 * @param {App} app @param {CanvasRenderingContext2D} ctx @param {Frame} frame
 * @param {Motif} motif With its rows already flipped. @param {number} flip @param {Cell} origin
 */
export function motifPattern(app, ctx, frame, motif, flip, [x, y]) {
  const picture = pictureOf(app, motif, flip);
  const pattern = /** @type {CanvasPattern} */ (ctx.createPattern(picture, "repeat"));
  const size = picture.height / motif.length;
  pattern.setTransform({ a: frame.across / size, d: frame.down / size, e: frame.x(x), f: frame.y(y) });
  ctx.imageSmoothingEnabled = false;
  return pattern;
}

/**
 * If a block is an oversized tile, draw it whole at a cell. Returns whether it is.
 * @param {App} app @param {CanvasRenderingContext2D} ctx @param {Frame} frame
 * @param {number} id @param {number} flip @param {Cell} cell
 */
export function drawOversized(app, ctx, frame, id, flip, [x, y]) {
  const { sheets, blocks, overhang: reach } = app.spec.value;
  const [sheetId, index = 0] = (reach && blocks.find((block) => block.id === id)?.tile) || [];
  const sheet = sheets.find((other) => other.id === sheetId);
  const overhang = sheet?.tiles.find((tile) => tile.index === index)?.overhang;
  if (!sheet || !overhang) return false;
  if (sheetInHand?.asset !== sheet.asset) {
    const asked = { asset: sheet.asset, picture: /** @type {ImageBitmap | null} */ (null) };
    sheetInHand = asked;
    app.track(
      sheetPicture(app, sheet).then((picture) => Object.assign(asked, { picture }) && app.view.redraw()),
    );
  }
  if (!sheetInHand.picture) return true;
  const [[left, top, right, bottom], size] = [overhang, sheet.cell_size];
  const [width, height] = [left + 1 + right, top + 1 + bottom];
  const [column, row] = [(index % sheet.columns) - left, Math.floor(index / sheet.columns) - top];
  ctx.save();
  ctx.transform(frame.across, 0, 0, frame.down, frame.x(x + 0.5), frame.y(y + 0.5));
  flipContext(ctx, flip);
  Object.assign(ctx, { imageSmoothingEnabled: frame.scale < size, globalAlpha: 0.85 });
  const [from, to] = [sheetInHand.picture, /** @type {Cell} */ ([-left - 0.5, -top - 0.5])];
  ctx.drawImage(from, column * size, row * size, width * size, height * size, ...to, width, height);
  ctx.restore();
  return true;
}

/** @param {App} app @param {Motif} motif @param {number} flip */
function pictureOf({ spec, sprites, view }, motif, flip) {
  const key = `${spec.value.look} ${flip} ${motif.length} ${motif}`;
  if (drawn?.key === key) return drawn.picture;
  const [columns, rows] = [motif[0].length, motif.length];
  const size = Math.min(spec.value.cell_size, Math.ceil(MAX_PICTURE_SIDE / Math.max(columns, rows)));
  const target = newPicture(columns * size, rows * size);
  drawn = { key, picture: target.canvas };
  const plain = new Set(spec.value.blocks.filter(({ tile }) => tile).map(({ id }) => id));
  sprites.loaded.then(() => {
    for (const [row, ids] of motif.entries()) {
      for (const [column, id] of ids.entries()) {
        target.setTransform(1, 0, 0, 1, (column + 0.5) * size, (row + 0.5) * size);
        flipContext(target, plain.has(id) ? flip : 0);
        if (id) sprites.draw(target, id, -size / 2, -size / 2, size);
      }
    }
    view.redraw();
  });
  return target.canvas;
}
