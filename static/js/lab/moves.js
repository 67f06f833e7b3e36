/** The overlay of the last step: arrows for moves, marks for reactions and drained cells, and their legend. */
import { iconButton } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { PHASES } from "./last-step.js";

/** @import { App } from "../app.js" */
/** @import { Trace } from "../net/messages.js" */
/** @import { Frame } from "../types.js" */
/** @import { LastStep } from "./last-step.js" */

/** @type {Record<string, string>} */
export const PHASE_COLOURS = { fall: "#ffffff", drain: "#ff6b7d", react: "#f58cff", spread: "#ffd45e" };
const GIFT_COLOUR = "#5ee08a";
const SHADE = "rgb(8 10 14 / 0.65)";
/** In CSS pixels. Marks in smaller cells would be a blur, so the cell is tinted instead. */
const SMALLEST_MARK = 5;

/**
 * @param {App} app
 * @param {LastStep} lastStep
 */
export function installMoves(app, lastStep) {
  app.view.addOverlay({
    order: 20,
    draw(ctx, frame) {
      if (!lastStep.isShown) return;
      lastStep.followView();
      const [trace, only] = [lastStep.trace.value, lastStep.phase.value];
      if (trace) for (const phase of only ? [only] : PHASES) drawPhase(ctx, frame, trace, phase);
    },
  });
  app.slots.stage.append(legend(lastStep));
}

/**
 * @param {CanvasRenderingContext2D} ctx
 * @param {Frame} frame
 * @param {Trace} trace
 * @param {string} phase
 */
function drawPhase(ctx, frame, trace, phase) {
  const marks = { drain: trace.drains, react: trace.reactions }[phase];
  const rows = marks ?? trace.moves.filter((move) => PHASES[move[5]] === phase);
  const shape = phase === "drain" ? cross : phase === "react" ? ring : arrow;
  drawMarks(ctx, frame, rows, shape, PHASE_COLOURS[phase]);
  if (phase === "drain") drawMarks(ctx, frame, trace.gifts, plus, GIFT_COLOUR);
}

/** @param {CanvasRenderingContext2D} ctx @param {Frame} frame @param {number[][]} rows @param {Shape} shape @param {string} colour */
function drawMarks(ctx, frame, rows, shape, colour) {
  ctx.fillStyle = colour;
  if (frame.scale < SMALLEST_MARK * frame.ratio) {
    const [side, at] = [Math.max(frame.scale, frame.ratio), shape === arrow ? 2 : 0];
    for (const row of rows) ctx.fillRect(frame.x(row[at]), frame.y(row[at + 1]), side, side);
    return;
  }
  const width = Math.max(frame.ratio, frame.scale / 12);
  ctx.lineCap = ctx.lineJoin = "round";
  // One path of thousands of lines is far slower to stroke than many short ones.
  for (let start = 0; start < rows.length; start += 64) {
    ctx.beginPath();
    for (const row of rows.slice(start, start + 64)) {
      shape(ctx, frame.x(row[0] + 0.5), frame.y(row[1] + 0.5), frame.scale, row);
    }
    Object.assign(ctx, { strokeStyle: SHADE, lineWidth: 2.2 * width }).stroke();
    Object.assign(ctx, { strokeStyle: colour, lineWidth: width }).stroke();
  }
}

/** @typedef {(ctx: CanvasRenderingContext2D, x: number, y: number, cell: number, row: number[]) => void} Shape */

/** @type {Shape} */
function arrow(ctx, x, y, cell, [fromX, fromY, toX, toY]) {
  const length = Math.hypot(toX - fromX, toY - fromY);
  const [dx, dy] = [(cell * (toX - fromX)) / length, (cell * (toY - fromY)) / length];
  const [tipX, tipY] = [x + dx * length, y + dy * length];
  ctx.moveTo(x + 0.35 * dx, y + 0.35 * dy);
  ctx.lineTo(tipX, tipY);
  ctx.moveTo(tipX - 0.25 * dx - 0.2 * dy, tipY - 0.25 * dy + 0.2 * dx);
  ctx.lineTo(tipX, tipY);
  ctx.lineTo(tipX - 0.25 * dx + 0.2 * dy, tipY - 0.25 * dy - 0.2 * dx);
}

/** @type {Shape} */
function cross(ctx, x, y, cell) {
  for (const side of [-1, 1]) {
    ctx.moveTo(x - 0.25 * cell, y - 0.25 * cell * side);
    ctx.lineTo(x + 0.25 * cell, y + 0.25 * cell * side);
  }
}

/** @type {Shape} */
function plus(ctx, x, y, cell) {
  ctx.moveTo(x - 0.3 * cell, y);
  ctx.lineTo(x + 0.3 * cell, y);
  ctx.moveTo(x, y - 0.3 * cell);
  ctx.lineTo(x, y + 0.3 * cell);
}

/** @type {Shape} */
function ring(ctx, x, y, cell) {
  ctx.moveTo(x + 0.32 * cell, y);
  ctx.arc(x, y, 0.32 * cell, 0, 2 * Math.PI);
}

/**
 * Counts each phase's events in view. A click on one shows the liquids just after it.
 * @param {LastStep} lastStep
 */
function legend(lastStep) {
  const caption = h("span", { class: "dim number" });
  const chips = PHASES.map((phase, index) => {
    const [glyph, tally] = [h("b", {}, "↓×○↔"[index]), h("span", { class: "dim number" })];
    glyph.style.color = PHASE_COLOURS[phase];
    const onclick = () =>
      lastStep.phase.value === phase ? lastStep.leavePhases() : lastStep.showPhase(phase);
    const tip = `Show the liquids just after the ${phase} phase`;
    return {
      phase,
      tally,
      chip: h("button", { class: "quiet", "data-tip": tip, onclick }, glyph, phase, tally),
    };
  });
  const close = () => {
    lastStep.leavePhases();
    lastStep.showsMoves.value = false;
    lastStep.trace.value = null;
  };
  const element = h(
    "div",
    { class: "lab-legend", role: "group", "aria-label": "Phases of the last step" },
    caption,
    ...chips.map(({ chip }) => chip),
    iconButton({ label: "Hide the last step", icon: "close", onclick: close }),
  );

  function show() {
    const trace = lastStep.trace.value;
    element.hidden = !lastStep.isShown;
    caption.textContent = trace ? `Step ${trace.step.toLocaleString()}` : "Take a step to see what it does";
    for (const { phase, tally, chip } of chips) {
      chip.hidden = !trace;
      chip.ariaPressed = String(phase === lastStep.phase.value);
      tally.textContent = trace?.counts[phase].toLocaleString() ?? "";
    }
  }
  for (const value of [lastStep.trace, lastStep.phase, lastStep.showsMoves]) value.watch(show);
  return element;
}
