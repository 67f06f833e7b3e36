/** Links, drawn as arrows, and point fields, drawn as dashed routes. */
import { reachOf } from "./geometry.js";
import { trace } from "./looks.js";
import { slotsOf } from "./slots.js";

/** @import { Cell, Frame } from "../types.js" */
/** @import { Entities } from "./index.js" */
/** @import { Entity, Mention } from "./population.js" */

const DARK = "#0b0d12b0";
const BROKEN = "#ff7a7a";
const HEAD_PIXELS = 9;

/** @param {number[]} cell @returns {Cell} */
export const middleOf = ([x, y]) => [x + 0.5, y + 0.5];

/** Where the line from `from` to an entity's centre meets its box. @param {number[]} from @param {Entity | Mention} entity @returns {Cell} */
export function edgeOf([x, y], entity) {
  const [across, down] = "width" in entity && !entity.points?.length ? reachOf(entity) : [0, 0];
  const [dx, dy] = [x - entity.x, y - entity.y];
  const share = Math.min(across / Math.abs(dx) || 0, down / Math.abs(dy) || 0);
  // From inside its box, the line goes on to its centre.
  return share < 1 ? [entity.x + dx * share, entity.y + dy * share] : [entity.x, entity.y];
}

/** @param {CanvasRenderingContext2D} ctx @param {Frame} frame @param {Entities} entities @param {Entity} entity */
export function drawReferences(ctx, frame, { catalogue, population }, entity) {
  const { colour } = catalogue.kindOf(entity);
  for (const { type, values } of slotsOf(catalogue.fieldsOf(entity), entity.properties ?? {})) {
    if (type === "point" && values.length) {
      const stops = values.map(middleOf);
      drawRoute(ctx, frame, [edgeOf(stops[0], entity), ...stops], colour);
    }
    for (const target of type === "entity" ? values.map((id) => population.target(id)) : []) {
      if (target === null) drawBroken(ctx, frame, entity);
      if (!target || target.id === entity.id) continue;
      const [from, to] = [edgeOf([target.x, target.y], entity), edgeOf([entity.x, entity.y], target)];
      drawArrow(ctx, frame, from, to, colour);
    }
  }
}

/** @param {CanvasRenderingContext2D} ctx @param {Frame} frame @param {number[]} from @param {number[]} to @param {string} colour */
export function drawArrow(ctx, frame, from, to, colour) {
  const [angle, length] = [
    Math.atan2(to[1] - from[1], to[0] - from[0]),
    (HEAD_PIXELS * frame.ratio) / frame.scale,
  ];
  const [left, right] = [-0.45, 0.45].map((side) => [
    to[0] - length * Math.cos(angle + side),
    to[1] - length * Math.sin(angle + side),
  ]);
  stroked(ctx, frame, colour, () => trace(ctx, frame, [from, to, left, right, to], false));
  Object.assign(ctx, { fillStyle: colour }).fill();
}

/** @param {CanvasRenderingContext2D} ctx @param {Frame} frame @param {number[][]} stops @param {string} colour */
function drawRoute(ctx, frame, stops, colour) {
  ctx.setLineDash([5 * frame.ratio, 4 * frame.ratio]);
  stroked(ctx, frame, colour, () => trace(ctx, frame, stops, false));
  ctx.setLineDash([]);
  for (const [x, y] of stops.slice(1)) {
    ctx.beginPath();
    ctx.arc(frame.x(x), frame.y(y), 3 * frame.ratio, 0, 2 * Math.PI);
    Object.assign(ctx, { fillStyle: colour }).fill();
  }
}

/** A stump that ends in a cross. @param {CanvasRenderingContext2D} ctx @param {Frame} frame @param {Entity} entity */
function drawBroken(ctx, frame, entity) {
  const [unit, [across, down]] = [(4 * frame.ratio) / frame.scale, reachOf(entity)];
  const steps = [0, 0, 4, 0, 5, -1, 3, 1, 4, 0, 3, -1, 5, 1];
  const places = Array.from({ length: steps.length / 2 }, (_, n) => [
    entity.x - across - steps[2 * n] * unit,
    entity.y - down + steps[2 * n + 1] * unit,
  ]);
  stroked(ctx, frame, BROKEN, () => trace(ctx, frame, places, false));
}

/** With a dark rim, so that it shows on any ground. @param {CanvasRenderingContext2D} ctx @param {Frame} frame @param {string} colour @param {() => void} begin */
function stroked(ctx, frame, colour, begin) {
  Object.assign(ctx, { strokeStyle: DARK, lineWidth: 4 * frame.ratio, lineJoin: "round" });
  begin();
  ctx.stroke();
  Object.assign(ctx, { strokeStyle: colour, lineWidth: 1.5 * frame.ratio }).stroke();
}
