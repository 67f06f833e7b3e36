/** How a spring or sink shows on the canvas, and finding the one under the pointer. */
import { contains, grown, overlap } from "../view/boxes.js";

/** @import { App } from "../app.js" */
/** @import { Box, Frame, Spring } from "../types.js" */

/** The badge's radius in CSS pixels: from afar, and at its largest. */
const [MIN_RADIUS, MAX_RADIUS] = [3, 9];
const SHADE = "rgb(8 10 14 / 0.8)";

/** @param {number} scale CSS pixels a cell. */
const radiusAt = (scale) => Math.min(MAX_RADIUS, Math.max(MIN_RADIUS, scale));

/** @param {Spring} spring @returns {Box} */
const boxOf = ({ x, y, width, height }) => [x, y, width, height];

/** The latest whose cells or badge lie under a point. @param {App} app @param {number} x @param {number} y */
export function springAt({ spec, view }, x, y) {
  const reach = radiusAt(view.scale) / view.scale;
  return spec.value.springs.findLast(
    (spring) =>
      contains(boxOf(spring), x, y) ||
      Math.hypot(spring.x + spring.width / 2 - x, spring.y + spring.height / 2 - y) < reach,
  );
}

/**
 * Its cells are outlined in its material's colour. The badge has a plus for a spring, and a minus for a sink.
 * @param {App} app @param {CanvasRenderingContext2D} ctx @param {Frame} frame @param {Spring} spring
 */
export function drawSpring({ spec }, ctx, frame, spring, isSelected = false) {
  const { ratio } = frame;
  const radius = radiusAt(frame.scale / ratio) * ratio;
  const [, , across, down] = overlap(grown(boxOf(spring), radius / frame.scale), frame.visible);
  if (!across || !down) return;
  const colour = spec.value.liquids.find(({ id }) => id === spring.liquid)?.colour ?? "#c9d1de";
  const rect = frame.rect(...boxOf(spring));
  const [x, y, arm] = [rect[0] + rect[2] / 2, rect[1] + rect[3] / 2, radius / 2];
  const rim = isSelected ? "#ffd866" : colour;
  ctx.save();
  if (!spring.enabled) ctx.globalAlpha *= 0.45;
  Object.assign(ctx, { strokeStyle: SHADE, lineWidth: 3.5 * ratio }).strokeRect(...rect);
  Object.assign(ctx, { strokeStyle: rim, lineWidth: 1.5 * ratio }).strokeRect(...rect);
  ctx.beginPath();
  ctx.arc(x, y, radius, 0, 2 * Math.PI);
  Object.assign(ctx, { fillStyle: SHADE }).fill();
  ctx.stroke();
  ctx.beginPath();
  ctx.moveTo(x - arm, y);
  ctx.lineTo(x + arm, y);
  if (!spring.takes) {
    ctx.moveTo(x, y - arm);
    ctx.lineTo(x, y + arm);
  }
  Object.assign(ctx, { strokeStyle: colour, lineWidth: radius / 4, lineCap: "round" }).stroke();
  ctx.restore();
}
