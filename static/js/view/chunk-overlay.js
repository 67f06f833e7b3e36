/** What the chunks are doing, drawn over the world, and the dimming outside the game's window. */
import { h } from "../ui/dom.js";
import { remembered } from "../ui/value.js";
import { CHUNK, contains, grown, overlap, placeKey, scaled, squaresUnder } from "./boxes.js";

/** @import { App } from "../app.js" */
/** @import { Box, Cell, Frame } from "../types.js" */

const FLASH_MS = 900;
const MIN_BORDER_PIXELS = 6;
const MIN_LABEL_PIXELS = 110;
const COLOURS = {
  active: "#5ee08a",
  ring: "#f2b84b",
  awake: "#4cc3e8",
  asleep: "#a08cff",
  "just dirtied": "#ff6b6b",
  proxies: "#ff7ae0",
};

/** @param {App} app */
export function installChunkOverlay(app) {
  const shown = remembered("view.chunks", false);
  /** @type {Map<number, {x: number, y: number, at: number}>} */
  const dirtied = new Map();
  /** @type {{awake: Cell[], asleep: Cell[]}} */
  let sleep = { awake: [], asleep: [] };
  const entries = Object.entries(COLOURS).map(([name, colour]) => {
    const swatch = h("i", { class: "swatch" });
    swatch.style.background = colour;
    return h("span", { class: "row" }, swatch, name);
  });
  const legend = h("div", { class: "chunk-legend" }, ...entries);
  app.slots.stage.append(legend);

  let unwatch = () => {};
  shown.watch((on) => {
    unwatch();
    if (on) unwatch = app.net.watch("chunks");
    legend.hidden = !on;
    app.view.redraw();
  });
  app.net.on("sleep", (message) => {
    sleep = message;
    app.view.redraw();
  });
  app.net.on("dirty", ({ cells }) => {
    for (const [x, y] of shown.value ? cells.map((/** @type {Box} */ box) => squaresUnder(box, CHUNK)) : []) {
      dirtied.set(placeKey(x, y), { x, y, at: performance.now() });
    }
  });
  app.actions.add({
    id: "view.chunks",
    label: "Show chunks",
    keys: ["C"],
    icon: "grid",
    menu: "view",
    group: 3,
    checked: () => shown.value,
    run: () => shown.set(!shown.value),
  });
  app.view.addOverlay({
    order: 10,
    draw(ctx, frame) {
      if (app.windowMode.value === "game") dimFrozen(app, ctx, frame);
      if (!shown.value) return;
      drawBorders(app, ctx, frame);
      drawWindows(app, ctx, frame);
      drawSleep(app, ctx, frame, sleep);
      for (const [key, { x, y, at }] of dirtied) {
        const left = 1 - (performance.now() - at) / FLASH_MS;
        if (left > 0)
          tint(ctx, frame.rect(...scaled([x, y, 1, 1], CHUNK)), COLOURS["just dirtied"], 0.35 * left);
        else dirtied.delete(key);
      }
      if (dirtied.size) app.view.redraw();
      if (app.pointer.value) drawProxies(ctx, frame, app.pointer.value);
    },
  });
}

/** @param {CanvasRenderingContext2D} ctx @param {Box} rect @param {string} fillStyle @param {number} globalAlpha */
function tint(ctx, rect, fillStyle, globalAlpha) {
  Object.assign(ctx, { fillStyle, globalAlpha }).fillRect(...rect);
  ctx.globalAlpha = 1;
}

/** @param {App} app @param {CanvasRenderingContext2D} ctx @param {Frame} frame */
function dimFrozen({ windows }, ctx, frame) {
  const { active } = windows.value;
  if (!active) return;
  ctx.save();
  for (const area of active) {
    ctx.beginPath();
    ctx.rect(0, 0, frame.width, frame.height);
    ctx.rect(...frame.rect(...scaled(area, CHUNK)));
    ctx.clip("evenodd");
  }
  tint(ctx, [0, 0, frame.width, frame.height], "#05070a", 0.62);
  ctx.restore();
}

/** @param {App} app @param {CanvasRenderingContext2D} ctx @param {Frame} frame */
function drawBorders({ bounds }, ctx, frame) {
  if (CHUNK * frame.scale < MIN_BORDER_PIXELS * frame.ratio) return;
  const seen = overlap(frame.visible, bounds);
  const [[left, top, width, height], [x, y, columns, rows]] = [
    frame.rect(...seen),
    squaresUnder(seen, CHUNK),
  ];
  const line = Math.round(frame.ratio);
  ctx.fillStyle = "rgb(255 255 255 / 0.35)";
  for (let column = x; column < x + columns; column++)
    ctx.fillRect(frame.x(column * CHUNK), top, line, height);
  for (let row = y; row < y + rows; row++) ctx.fillRect(left, frame.y(row * CHUNK), width, line);
}

/** @param {App} app @param {CanvasRenderingContext2D} ctx @param {Frame} frame */
function drawWindows({ windows, bounds }, ctx, frame) {
  const world = squaresUnder(bounds, CHUNK);
  const rectOf = (/** @type {Box} */ area) => frame.rect(...scaled(overlap(area, world), CHUNK));
  for (const area of windows.value.active ?? [world]) {
    ctx.beginPath();
    ctx.rect(...rectOf(grown(area, 1)));
    ctx.rect(...rectOf(area));
    Object.assign(ctx, { fillStyle: COLOURS.ring, globalAlpha: 0.16 }).fill("evenodd");
    Object.assign(ctx, { strokeStyle: COLOURS.active, lineWidth: 2 * frame.ratio, globalAlpha: 1 });
    ctx.strokeRect(...rectOf(area));
  }
}

/** @param {App} app @param {CanvasRenderingContext2D} ctx @param {Frame} frame @param {{awake: Cell[], asleep: Cell[]}} sleep */
function drawSleep({ windows }, ctx, frame, sleep) {
  const { ratio } = frame;
  const inView = squaresUnder(frame.visible, CHUNK);
  ctx.font = `600 ${11 * ratio}px Inter, system-ui, sans-serif`;
  for (const state of /** @type {const} */ (["awake", "asleep"])) {
    for (const [x, y] of sleep[state]) {
      const runs = windows.value.active?.some((area) => contains(area, x, y)) ?? true;
      if (!runs || !contains(inView, x, y)) continue;
      const [left, top, side] = frame.rect(...scaled([x, y, 1, 1], CHUNK));
      const inset = Math.min(3 * ratio, side / 8);
      Object.assign(ctx, { strokeStyle: COLOURS[state], lineWidth: ratio });
      ctx.strokeRect(left + inset + 0.5, top + inset + 0.5, side - 2 * inset, side - 2 * inset);
      if (side < MIN_LABEL_PIXELS * ratio) continue;
      const label = `${x}, ${y} ${state}`;
      tint(
        ctx,
        [left + inset, top + inset, ctx.measureText(label).width + 10 * ratio, 18 * ratio],
        COLOURS[state],
        1,
      );
      Object.assign(ctx, { fillStyle: "#0d1015" }).fillText(
        label,
        left + inset + 5 * ratio,
        top + inset + 13 * ratio,
      );
    }
  }
}

/** The ring of its neighbours' cells against which a chunk's rules are matched. @param {CanvasRenderingContext2D} ctx @param {Frame} frame @param {Cell} cell */
function drawProxies(ctx, frame, cell) {
  const chunk = scaled(squaresUnder([...cell, 1, 1], CHUNK), CHUNK);
  ctx.beginPath();
  ctx.rect(...frame.rect(...grown(chunk, Math.max(1, 1 / frame.scale))));
  ctx.rect(...frame.rect(...chunk));
  Object.assign(ctx, { fillStyle: COLOURS.proxies, globalAlpha: 0.45 }).fill("evenodd");
}
