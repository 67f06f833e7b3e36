/** Draws the entities in view, their names, and a frame round the selected one. */
import { grown, overlap } from "../view/boxes.js";
import { boxOf } from "./population.js";

/** @import { App } from "../app.js" */
/** @import { Frame } from "../types.js" */
/** @import { Art } from "./art.js" */
/** @import { Entity, Figure, Population } from "./population.js" */

const MIN_NAME_PIXELS = 5;
const MAX_NAME_LETTERS = 32;
const DARK = "#0b0d12";
const SELECTED = "#4cc3e8";

/** @param {App} app @param {Population} population @param {Art} art */
export function drawEntities({ view }, { all, carried, selected }, art) {
  /** @param {Frame} frame */
  const seen = (frame) =>
    all.value
      .map((entity) => (entity.id === carried.value?.id ? carried.value : entity))
      .filter((entity) =>
        overlap(grown(boxOf(entity), 2), frame.visible)
          .slice(2)
          .every(Boolean),
      );
  view.addOverlay({
    order: -2,
    draw(ctx, frame) {
      for (const entity of seen(frame)) art.draw(ctx, frame, entity);
    },
  });
  view.addOverlay({
    order: 25,
    draw(ctx, frame) {
      for (const entity of seen(frame)) {
        if (entity.id === selected.value) outline(ctx, frame, entity, SELECTED);
        if (frame.scale >= MIN_NAME_PIXELS * frame.ratio) label(ctx, frame, entity, art);
      }
    },
  });
}

/** @param {CanvasRenderingContext2D} ctx @param {Frame} frame @param {Figure} figure @param {string} colour */
export function outline(ctx, frame, figure, colour) {
  const [width, height] = [Math.max(1, figure.width), Math.max(1, figure.height)];
  const rect = grown(frame.rect(...boxOf({ ...figure, width, height })), 2 * frame.ratio);
  Object.assign(ctx, { strokeStyle: DARK, lineWidth: 4 * frame.ratio }).strokeRect(...rect);
  Object.assign(ctx, { strokeStyle: colour, lineWidth: 2 * frame.ratio }).strokeRect(...rect);
}

/**
 * Its name or, as the user's own kinds all look alike, that kind.
 * @param {CanvasRenderingContext2D} ctx @param {Frame} frame @param {Entity} entity @param {Art} art
 */
function label(ctx, frame, { name, kind, x, y, height }, art) {
  const letters = [...(name || (Object.hasOwn(art.sizes, kind) ? "" : kind))];
  if (!letters.length) return;
  const text = letters.slice(0, MAX_NAME_LETTERS).join("") + (letters.length > MAX_NAME_LETTERS ? "…" : "");
  const [left, top] = [frame.x(x), frame.y(y - Math.max(1, height) / 2) - 8 * frame.ratio];
  Object.assign(ctx, {
    font: `${11 * frame.ratio}px system-ui, sans-serif`,
    textAlign: "center",
    lineJoin: "round",
  });
  Object.assign(ctx, { strokeStyle: DARK, lineWidth: 3 * frame.ratio }).strokeText(text, left, top);
  Object.assign(ctx, { fillStyle: "#f4f1e8" }).fillText(text, left, top);
}
