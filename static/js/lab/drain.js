/** The rows at the bottom of the world in which liquid is removed. */
import { count } from "../ui/dom.js";
import { PHASE_COLOURS } from "./moves.js";

/** @import { App } from "../app.js" */
/** @import { Box } from "../types.js" */

/** In CSS pixels. */
const [MIN_HEIGHT, STRIPE, LABEL_ROOM] = [3, 12, 22];

/** @param {App} app */
export function installDrain(app) {
  app.view.addOverlay({
    order: 5,
    draw(ctx, frame) {
      const { width, height, drain_depth: depth } = app.spec.value;
      const [rows, { ratio }] = [Math.min(depth, height), frame];
      const [left, right] = [Math.max(0, frame.x(0)), Math.min(frame.width, frame.x(width))];
      const bottom = frame.y(height);
      const top = Math.min(frame.y(height - rows), bottom - MIN_HEIGHT * ratio);
      if (!rows || top > frame.height || bottom < 0) return;
      const [from, to] = [Math.max(-ratio, top), Math.min(frame.height, bottom)];
      hatch(ctx, [left, from, right - left, to - from], ratio);
      // Beneath the world it hides nothing.
      const baseline = Math.min(bottom + LABEL_ROOM * ratio, frame.height) - 7 * ratio;
      const text = `Drain: whatever flows into the bottom ${count(rows, "row")} is removed. World settings change it.`;
      ctx.font = `${11 * ratio}px Inter, system-ui, sans-serif`;
      Object.assign(ctx, { strokeStyle: "rgb(8 10 14 / 0.85)", lineWidth: 4 * ratio, lineJoin: "round" });
      ctx.strokeText(text, left + 8 * ratio, baseline);
      Object.assign(ctx, { fillStyle: PHASE_COLOURS.drain }).fillText(text, left + 8 * ratio, baseline);
    },
  });
}

/** @param {CanvasRenderingContext2D} ctx @param {Box} rect @param {number} ratio */
function hatch(ctx, [left, top, width, height], ratio) {
  ctx.save();
  ctx.beginPath();
  ctx.rect(left, top, width, height);
  ctx.clip();
  Object.assign(ctx, { fillStyle: PHASE_COLOURS.drain, globalAlpha: 0.14 }).fill();
  Object.assign(ctx, { globalAlpha: 0.8 }).fillRect(left, top, width, ratio);
  ctx.beginPath();
  for (let x = left - height; x < left + width; x += STRIPE * ratio) {
    ctx.moveTo(x, top + height);
    ctx.lineTo(x + height, top);
  }
  Object.assign(ctx, { strokeStyle: PHASE_COLOURS.drain, lineWidth: 2 * ratio, globalAlpha: 0.3 }).stroke();
  ctx.restore();
}
