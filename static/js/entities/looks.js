/** How an entity looks: its sprite, a built-in figure, or its shape in its kind's colour. */
import { h } from "../ui/dom.js";
import { Art, drawStretched } from "./art.js";
import { outlineOf, toWorld } from "./geometry.js";
import { Pictures } from "./pictures.js";

/** @import { App } from "../app.js" */
/** @import { Frame } from "../types.js" */
/** @import { Catalogue, Kind } from "./catalogue.js" */
/** @import { Figure } from "./population.js" */

/** From this width and height on, what has no picture is an area, and clicks pass through its inside. */
const AREA_SIDE = 3;
const ICON_PIXELS = 32;

export class Looks {
  #catalogue;
  #art;

  /** @param {App} app @param {Catalogue} catalogue */
  constructor(app, catalogue) {
    this.#catalogue = catalogue;
    this.#art = new Art(app.net);
    this.pictures = new Pictures(app, catalogue);
  }

  /** @param {Figure} figure */
  shapeOf(figure) {
    return figure.shape ?? this.#catalogue.kindOf(figure).shape;
  }

  /** Whether only its outline is drawn, at whatever size. @param {Figure} figure */
  isOutline(figure) {
    const kind = this.#catalogue.kindOf(figure);
    const hasPicture = figure.sprite ?? kind.sprite ?? (kind.id < 0 && kind.name !== "marker");
    return !hasPicture || ["polygon", "path"].includes(this.shapeOf(figure));
  }

  /** @param {Figure} figure */
  isArea(figure) {
    const { width, height } = figure;
    const isLarge =
      this.#catalogue.kindOf(figure).id < 0 ? width * height > 1 : Math.min(width, height) >= AREA_SIDE;
    return isLarge && this.isOutline(figure);
  }

  /** @param {CanvasRenderingContext2D} ctx @param {Frame} frame @param {Figure} figure */
  draw(ctx, frame, figure) {
    const kind = this.#catalogue.kindOf(figure);
    const sprite = figure.sprite ?? kind.sprite;
    const source = sprite && this.pictures.source(sprite);
    const isFlag = !sprite && kind.name === "marker";
    const isOutline = this.isOutline(figure) || (sprite && !source);
    const shape = this.shapeOf(figure);
    if (isOutline && !(isFlag && (shape === "point" || (shape === "box" && !this.isArea(figure))))) {
      drawShape(ctx, frame, figure, shape, kind.colour, this.isArea(figure));
    }
    // In an outline, a picture stays small, whatever area that marks.
    const small = isOutline ? { ...figure, width: kind.width, height: kind.height, turn: 0 } : figure;
    if (source?.image.naturalWidth) drawStretched(ctx, frame, small, source.image, source.part);
    else if (!sprite && kind.id < 0 && shape !== "path")
      this.#art.draw(ctx, frame, { ...small, kind: kind.name });
  }

  /** A small picture for a control. @param {Pick<Kind, "id" | "name" | "sprite" | "shape" | "colour">} kind */
  icon({ id, name, sprite, shape, colour }) {
    if (sprite) return this.pictures.icon(sprite);
    const [figure] = (id < 0 && this.#art.frames.get(name)) || [];
    const [width, height] = figure ? [figure.width, figure.height] : [ICON_PIXELS, ICON_PIXELS];
    const canvas = h("canvas", { class: `entity-icon ${figure ? "pixelated" : ""}`, width, height });
    const ctx = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    if (figure) ctx.drawImage(figure, 0, 0);
    else {
      Object.assign(ctx, {
        fillStyle: `${colour}60`,
        strokeStyle: colour,
        lineWidth: 2.5,
        lineJoin: "round",
      });
      if (shape !== "path") ctx.fill(new Path2D(ICON_PATHS[shape]));
      ctx.stroke(new Path2D(ICON_PATHS[shape]));
    }
    return canvas;
  }
}

const ICON_PATHS = {
  box: "M5 5h22v22H5z",
  ellipse: "M16 5a11 11 0 1 0 0 22a11 11 0 0 0 0-22z",
  point: "M16 8l8 8-8 8-8-8z",
  polygon: "M16 4l12 9-5 14H9L4 13z",
  path: "M4 25l8-16 8 12 8-14",
};

/**
 * Begins a path through some places in the world.
 * @param {CanvasRenderingContext2D} ctx @param {Frame} frame @param {number[][]} places @param {boolean} isClosed
 */
export function trace(ctx, frame, places, isClosed) {
  const half = (ctx.lineWidth % 2) / 2;
  ctx.beginPath();
  for (const [x, y] of places) ctx.lineTo(frame.x(x) + half, frame.y(y) + half);
  if (isClosed) ctx.closePath();
}

/**
 * @param {CanvasRenderingContext2D} ctx @param {Frame} frame @param {Figure} figure
 * @param {string} shape @param {string} colour @param {boolean} isFaint
 */
function drawShape(ctx, frame, figure, shape, colour, isFaint) {
  const side = Math.max(0.7, (7 * frame.ratio) / frame.scale);
  const drawn = shape === "point" ? { ...figure, width: side, height: side, turn: 45 } : figure;
  const isThin = isFaint && shape !== "path";
  Object.assign(ctx, { strokeStyle: isThin ? `${colour}c0` : colour, lineJoin: "round" });
  Object.assign(ctx, {
    fillStyle: colour + (isFaint ? "20" : "60"),
    lineWidth: (isThin ? 1 : 2) * frame.ratio,
  });
  const corners = outlineOf(drawn, shape).map((own) => toWorld(drawn, own));
  trace(ctx, frame, corners, shape !== "path");
  // A level's area is a frame round the art, and must not tint it.
  if (shape !== "path" && figure.kind !== "level area") ctx.fill();
  ctx.stroke();
}
