/** The two pictures of the add dialog: the sheet with its grid, and a scene painted with it. */
import { h } from "../ui/dom.js";

/** @import { Cutting } from "./cutting-form.js" */

const [WIDTH, HEIGHT] = [348, 220];
const MIN_GRID_PITCH = 4;
const MAX_PIXELS = 4096 * 4096;

/** A file's picture, unless it is no image or is too large to be a sheet. @param {File} file */
export async function smallPicture(file) {
  const image = h("img", { src: URL.createObjectURL(file) });
  await new Promise((resolve) => Object.assign(image, { onload: resolve, onerror: resolve }));
  URL.revokeObjectURL(image.src);
  return image.width * image.height > MAX_PIXELS ? null : createImageBitmap(file).catch(() => null);
}

/** @param {string} title */
export function previewPane(title) {
  const canvas = h("canvas", { class: "checker", role: "img", "aria-label": title });
  const caption = h("span", { class: "note ellipsis" });
  const ctx = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  return {
    element: h("div", { class: "art-pane" }, canvas, caption),
    /** @param {ImageBitmap | null} picture @param {string} text @param {Cutting} [cutting] */
    show(picture, text, cutting) {
      caption.textContent = text;
      [canvas.width, canvas.height] = [WIDTH * devicePixelRatio, HEIGHT * devicePixelRatio];
      if (!picture) return;
      const fit = Math.min(canvas.width / picture.width, canvas.height / picture.height);
      const scale = fit > 2 ? Math.floor(fit) : fit;
      const [width, height] = [picture.width * scale, picture.height * scale];
      ctx.translate((canvas.width - width) >> 1, (canvas.height - height) >> 1);
      ctx.imageSmoothingEnabled = scale < 1;
      ctx.drawImage(picture, 0, 0, width, height);
      if (cutting) drawGrid(ctx, picture, scale, cutting);
    },
  };
}

/** @param {CanvasRenderingContext2D} ctx @param {ImageBitmap} sheet @param {number} scale @param {Cutting} cutting */
function drawGrid(ctx, { width, height }, scale, cutting) {
  const [size, margin, spacing] = [cutting.cell_size ?? 0, cutting.margin ?? 0, cutting.spacing ?? 0];
  const tall = cutting.cell_height ?? size;
  if (size * scale < MIN_GRID_PITCH) return;
  const edge = (/** @type {number} */ pixel) => Math.round(pixel * scale);
  ctx.beginPath();
  for (let y = margin; y + tall <= height; y += tall + spacing) {
    for (let x = margin; x + size <= width; x += size + spacing) {
      ctx.rect(edge(x) + 0.5, edge(y) + 0.5, edge(x + size) - edge(x), edge(y + tall) - edge(y));
    }
  }
  Object.assign(ctx, { strokeStyle: "rgb(255 255 255 / 0.45)" }).stroke();
}
