/** The canvas: its camera, and one drawing of everything whenever something has changed. */
import { Value } from "../ui/value.js";
import { Allowance } from "./allowance.js";
import { drawBackground } from "./background.js";
import { grown, squaresUnder } from "./boxes.js";
import { Camera } from "./camera.js";
import { LayerImages } from "./layer-images.js";
import { LiquidCells } from "./liquid-cells.js";
import { LiquidLayer } from "./liquid-layer.js";
import { Pace } from "./pace.js";
import { Scenery } from "./scenery.js";
import { TileLayers } from "./tile-layers.js";

/** @import { App } from "../app.js" */
/** @import { Box, Cell, Frame, Layer, Overlay } from "../types.js" */
/** @import { Painter } from "./squares.js" */

const BLOCKS = 1;
/** The groups of the painting and the selecting tools. */
const LAYER_TOOLS = [1, 2];
const GLIDE_MS = 130;
/** In a far view, liquids are sent for one cell in about this many CSS pixels. */
const LIQUID_SAMPLE_PIXELS = 1.4;
/** The camera is reported in steps of about so many CSS pixels, within these bounds in cells. */
const REPORT = { pixels: 32, least: 8, most: 64 };

export class View {
  camera = new Camera();
  pace = new Pace();
  /** Counts the camera's moves. */
  moved = new Value(0);
  /** @type {Overlay[]} */
  #overlays = [];
  /** @type {{from: number, to: number, point: Cell, start: number} | null} */
  #glide = null;
  #isScheduled = false;
  #scenery = new Scenery(this.camera);
  #drawnMoves = 0;
  /** The canvas's corner on the page. @type {Cell} */
  #corner = [0, 0];
  #app;
  #ctx;
  #liquidLayer;
  #images;

  /** @param {App} app @param {HTMLCanvasElement} canvas */
  constructor(app, canvas) {
    this.#app = app;
    this.canvas = canvas;
    this.#ctx = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha: false }));
    this.tiles = new TileLayers(app.base, app.net, app.spec, this.redraw);
    this.#images = new LayerImages(app, this.redraw);
    this.liquids = new LiquidCells(app.net, this.redraw);
    this.#liquidLayer = new LiquidLayer(this.liquids, app.spec);
    app.spec.watch((spec) => {
      this.camera.world = spec;
      this.lookAt(this.x, this.y);
    });
    app.state.watch(({ step }) => this.#liquidLayer.flickerTo(step) && this.redraw());
    app.windowMode.watch(this.redraw);
    // At once, because a canvas that is resized goes blank.
    const refit = () => this.#fit() && this.#draw(performance.now());
    this.#fit();
    new ResizeObserver(refit).observe(app.slots.stage);
    addEventListener("resize", refit);
  }

  /** The cell in the middle. */
  get x() {
    return this.camera.x;
  }

  get y() {
    return this.camera.y;
  }

  /** CSS pixels a cell. */
  get scale() {
    return this.camera.scale;
  }

  get visible() {
    return this.camera.visible;
  }

  /** How many cells the picture of the layer that the tool in hand works on is moved by. @returns {Cell} */
  get toolShift() {
    const { spec, layer, tools } = this.#app;
    const chosen = spec.value.layers.find(({ name }) => name === layer.value);
    const group = tools?.all.get(tools.current.value)?.group ?? 0;
    return chosen && !chosen.image && LAYER_TOOLS.includes(group) ? this.camera.shiftOf(chosen) : [0, 0];
  }

  /** @param {number} x @param {number} y */
  lookAt(x, y, scale = this.scale) {
    if (scale !== this.scale) this.#glide = null;
    this.camera.moveTo(x, y, scale);
    this.#noteMove();
  }

  /** @param {number} scale @param {Cell} [client] The point of the page that stays put; by default the middle. */
  zoomTo(scale, client) {
    this.#glide = null;
    this.camera.zoomAround(scale, this.#onCanvas(client));
    this.#noteMove();
  }

  /** Glide to the next round zoom. @param {number} way 1 is in and -1 is out. @param {Cell} [client] */
  zoomStep(way, client) {
    const to = this.camera.nextScale(this.#glide?.to ?? this.scale, way);
    this.#glide = { from: this.scale, to, point: this.#onCanvas(client), start: performance.now() };
    this.redraw();
  }

  /** @param {number} x @param {number} y @returns {Cell} */
  cellToClient(x, y) {
    const [[left, top], [across, down]] = [this.visible, this.camera.sides()];
    return [this.#corner[0] + (x - left) * across, this.#corner[1] + (y - top) * down];
  }

  /** With fractions. @param {number} x @param {number} y @returns {Cell} */
  clientToCell(x, y) {
    const [[left, top], [across, down]] = [this.visible, this.camera.sides()];
    return [left + (x - this.#corner[0]) / across, top + (y - this.#corner[1]) / down];
  }

  /** Returns a function that removes it. @param {Overlay} overlay */
  addOverlay(overlay) {
    this.#overlays = [...this.#overlays, overlay].sort((one, other) => one.order - other.order);
    this.redraw();
    return () => {
      this.#overlays = this.#overlays.filter((other) => other !== overlay);
      this.redraw();
    };
  }

  redraw = () => {
    if (this.#isScheduled) return;
    this.#isScheduled = true;
    const askedAt = performance.now();
    requestAnimationFrame((time) => {
      this.#advanceGlide();
      this.#isScheduled = false;
      this.#draw(time);
      this.pace.noteFrame(askedAt);
    });
  };

  #noteMove() {
    this.moved.value++;
    this.redraw();
  }

  /** @param {Cell} [client] @returns {Cell} */
  #onCanvas(client) {
    const { width, height, ratio } = this.camera;
    if (!client) return [width / ratio / 2, height / ratio / 2];
    return [client[0] - this.#corner[0], client[1] - this.#corner[1]];
  }

  /** Give the canvas exactly one pixel for each of the screen's. Returns whether it had to change. */
  #fit() {
    const [box, ratio] = [this.#app.slots.stage.getBoundingClientRect(), devicePixelRatio];
    const [width, height] = [box.width, box.height].map((length) => Math.max(1, Math.ceil(length * ratio)));
    this.#corner = [box.left, box.top];
    if (width === this.camera.width && height === this.camera.height && ratio === this.camera.ratio)
      return false;
    Object.assign(this.camera, { width, height, ratio });
    Object.assign(this.canvas, { width, height });
    Object.assign(this.canvas.style, { width: `${width / ratio}px`, height: `${height / ratio}px` });
    this.#noteMove();
    return true;
  }

  #advanceGlide() {
    if (!this.#glide) return;
    const { from, to, point, start } = this.#glide;
    const left = Math.max(0, 1 - (performance.now() - start) / GLIDE_MS);
    this.camera.zoomAround(to * (from / to) ** (left * left), point);
    if (!left) this.#glide = null;
    this.moved.value++;
  }

  /** @param {number} time */
  #draw(time) {
    const [ctx, scenery, { layers }] = [this.#ctx, this.#scenery, this.#app.spec.value];
    const firstInFront = layers.findIndex(({ id }) => id === BLOCKS) + 1;
    const isMoving = this.#drawnMoves !== this.moved.value;
    this.#drawnMoves = this.moved.value;
    this.#paintScenery(this.camera.frame(time), layers.slice(0, firstInFront), isMoving);

    const isStretched = scenery.stretch !== 1;
    const isBehind = scenery.isBehind || this.#liquidLayer.isBehind;
    this.tiles.endFrame(!isStretched && !(isMoving && isBehind));
    // The compositor stretches a picture in a third of the time that the canvas takes.
    this.canvas.classList.toggle("stretched", isStretched);
    this.canvas.style.scale = isStretched ? String(scenery.stretch) : "";
    const frameAt = (/** @type {Cell | undefined} */ shift) => scenery.camera.frame(time, shift);
    const [frame, toolFrame] = [frameAt([0, 0]), frameAt(this.toolShift)];
    const drawOverlays = (/** @type {(order: number) => boolean} */ isWanted) => {
      for (const overlay of this.#overlays.filter(({ order }) => isWanted(order))) {
        ctx.save();
        overlay.draw(ctx, overlay.onLayer ? toolFrame : frame);
        ctx.restore();
      }
    };
    // Tells the browser that it need not keep the last frame.
    ctx.clearRect(0, 0, frame.width, frame.height);
    scenery.copyTo(ctx);
    ctx.imageSmoothingEnabled = false;
    drawOverlays((order) => order < 0);
    for (const layer of layers.slice(firstInFront)) this.#drawLayer(ctx, frameAt, layer);
    drawOverlays((order) => order >= 0);
    if (this.#glide || isStretched || isBehind) this.redraw();
  }

  /** @param {Frame} frame @param {Layer[]} layers @param {boolean} isMoving */
  #paintScenery(frame, layers, isMoving) {
    const [liquids, { spec, state }] = [this.#liquidLayer, this.#app];
    const allowance = new Allowance(
      frame.time,
      isMoving ? "moving" : state.value.playing ? "playing" : "still",
    );
    this.#survey(frame, layers, isMoving);
    for (const cells of liquids.catchUp(frame, allowance)) this.#scenery.queue(cells);
    /** @type {Painter} */
    const painter = (ctx, frameAt) => {
      const part = frameAt();
      drawBackground(ctx, part, spec.value);
      for (const layer of layers) {
        if (layer.id === BLOCKS) liquids.draw(ctx, part);
        this.#drawLayer(ctx, frameAt, layer);
      }
      liquids.glow.draw(ctx, part);
    };
    this.#scenery.paint(painter, liquids.hasGaps ? null : allowance);
  }

  /** Tell the scenery where the camera is, and which tiles have changed. @param {Frame} frame @param {Layer[]} behind @param {boolean} isMoving */
  #survey(frame, behind, isMoving) {
    const [{ camera, tiles }, scenery, spec] = [this, this.#scenery, this.#app.spec.value];
    // A layer that is moved is not fixed to the world's pixels, as the squares are.
    const isLoose = behind.some((layer) => layer.visible && camera.shiftOf(layer).some(Boolean));
    scenery.follow(camera, [spec, this.#images.version, isLoose && this.moved.value]);
    tiles.beginFrame(frame, this.#glide !== null, scenery.stretch === 1);
    this.#reportCamera();
    for (const layer of spec.layers.filter(({ visible, image }) => visible && !image)) {
      const [dx, dy] = camera.shiftOf(layer);
      const { replaced, touchedUp } = tiles.survey(camera.frame(0, [dx, dy]), layer, Boolean(dx || dy));
      if (!behind.includes(layer)) continue;
      const whereShown = (/** @type {Box} */ [x, y, width, height]) =>
        grown([x + dx, y + dy, width, height], dx || dy ? 1 / frame.scale : 0);
      for (const cells of touchedUp) scenery.outdate(whereShown(cells));
      for (const cells of replaced) scenery[isMoving ? "queue" : "outdate"](whereShown(cells));
    }
  }

  /** @param {CanvasRenderingContext2D} ctx @param {(shift?: Cell) => Frame} frameAt @param {Layer} layer */
  #drawLayer(ctx, frameAt, layer) {
    if (!layer.visible) return;
    const own = frameAt(this.camera.shiftOf(layer));
    ctx.globalAlpha = layer.opacity;
    if (layer.image) this.#images.draw(ctx, own, frameAt(), layer, layer.image);
    else this.tiles.draw(ctx, own, layer);
    ctx.globalAlpha = 1;
  }

  #reportCamera() {
    const stride = 2 ** Math.ceil(Math.log2(LIQUID_SAMPLE_PIXELS / this.scale));
    // Rounded outwards, so that most frames of a pan have nothing to report.
    const cells = 2 ** Math.floor(Math.log2(REPORT.pixels / this.scale));
    const step = Math.min(REPORT.most, Math.max(REPORT.least, cells));
    const view = squaresUnder(this.visible, step).map((side) => side * step);
    this.#app.net.report("camera", {
      view,
      mode: this.#app.windowMode.value,
      ...this.tiles.gradeReport,
      liquid_stride: Math.min(64, Math.max(1, stride)),
      pause_ms: this.pace.pause,
    });
  }
}
