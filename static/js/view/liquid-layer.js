/** Drawing the liquids: a few canvases of one pixel a sample, and a bright line along their surfaces. */
import { CHUNK, contains, grown, placeKey, positions, scaled, squaresUnder } from "./boxes.js";
import { Glow } from "./glow.js";
import { FLICKER_STRIDE, flickers, GRAIN_AT, GRAINS, inksOf, rgbOf } from "./inks.js";
import { newPicture } from "./offscreen.js";

/** @import { Box, Cell, Frame, Spec } from "../types.js" */
/** @import { Value } from "../ui/value.js" */
/** @import { Allowance } from "./allowance.js" */
/** @import { LiquidCells } from "./liquid-cells.js" */
/**
 * @typedef {object} Plate
 * @property {OffscreenCanvasRenderingContext2D} ctx
 * @property {ImageData} image
 * @property {Map<number, Box>} wet For each of its chunks that holds liquid, the pixels that do.
 */

const PLATE_SAMPLES = 128;
const NEAR_SCALE = 3;
/** Whether a cell is a surface depends on those this near. */
const SURFACE_REACH = 3;
/** @type {Box} */
const EVERYWHERE = [0, 0, 2 ** 15, 2 ** 15];
const DRY = new Uint8Array(CHUNK * CHUNK);

export class LiquidLayer {
  /** Whether chunks in view still wait for their turn. */
  isBehind = false;
  /** Whether some of those have no pixels at all. */
  hasGaps = false;
  /** By chunk, the samples that its pixels show. @type {Map<number, Uint8Array>} */
  #painted = new Map();
  /** @type {Map<number, Plate>} */
  #plates = new Map();
  /** By chunk: x, y, length and id of each run of cells with no liquid above. @type {Map<number, number[]>} */
  #surfaces = new Map();
  /** Pixels, by id and grain. */
  #inks = new Uint32Array(256 * GRAINS);
  /** Of the liquids that have a surface. @type {string[]} */
  #surfaceColours = [];
  /** By id, whether a liquid beneath it shows its surface. */
  #airy = new Uint8Array(256).fill(1);
  /** By id; null if nothing in the table flickers. @type {Uint8Array | null} */
  #flickers = null;
  /** The chunks in which something flickers. @type {Map<number, Cell>} */
  #alight = new Map();
  #step = 0;
  /** Of the pixels, or 0 when all are to be painted afresh. */
  #stride = 0;
  #cells;
  glow = new Glow();

  /** @param {LiquidCells} cells @param {Value<Spec>} spec */
  constructor(cells, spec) {
    this.#cells = cells;
    spec.watch(({ liquids }) => {
      const bytes = new Uint8ClampedArray(this.#inks.buffer);
      this.glow.lights = [];
      this.#surfaceColours = [];
      this.#airy.fill(0, 1);
      this.#flickers = liquids.some(flickers) ? new Uint8Array(256) : null;
      for (const liquid of liquids) {
        const [{ id }, rgb] = [liquid, rgbOf(liquid.colour)];
        bytes.set(inksOf(liquid), 4 * GRAINS * id);
        this.#airy[id] = Number(liquid.moves === "gas");
        if (this.#flickers && flickers(liquid)) this.#flickers[id] = 1;
        else if (liquid.moves === "liquid")
          this.#surfaceColours[id] = `rgb(${rgb.map((part) => 130 + part / 2).join(" ")} / 0.9)`;
        if (liquid.glow) this.glow.lights[id] = rgb;
      }
      this.#stride = 0;
      cells.markAll();
    });
  }

  /** Flames follow the step, so that they stand still in a paused world. Returns whether any moved. @param {number} step */
  flickerTo(step) {
    if (step === this.#step) return false;
    this.#step = step;
    for (const [x, y] of this.#alight.values()) this.#cells.mark(x, y);
    return this.#alight.size > 0;
  }

  /** @param {CanvasRenderingContext2D} ctx @param {Frame} frame */
  draw(ctx, frame) {
    const span = PLATE_SAMPLES * this.#stride;
    const isNear = this.#stride === 1 && frame.scale >= NEAR_SCALE * frame.ratio;
    ctx.imageSmoothingEnabled = false;
    for (const [x, y] of positions(squaresUnder(frame.visible, span))) {
      const plate = x >= 0 && this.#plates.get(placeKey(x, y));
      if (!plate) continue;
      // Near, filling pixels is the cost, so dry parts are left out. Far, the number of calls is.
      /** @type {Iterable<Box>} */
      const parts = isNear ? plate.wet.values() : [[0, 0, PLATE_SAMPLES, PLATE_SAMPLES]];
      for (const part of parts) {
        const [left, top, width, height] = scaled(part, this.#stride);
        const rect = frame.rect(x * span + left, y * span + top, width, height);
        ctx.drawImage(plate.ctx.canvas, ...part, ...rect);
      }
    }
    if (isNear) this.#drawSurfaces(ctx, frame);
  }

  /**
   * Take in the chunks that have changed in view, by turns if time runs out. Returns the cells that now look different.
   * @param {Frame} frame @param {Allowance} allowance
   */
  catchUp(frame, allowance) {
    const { changed, stride } = this.#cells;
    /** @type {Box[]} */
    const different = [];
    if (stride !== this.#stride) {
      for (const held of [this.#plates, this.#painted, this.#surfaces, this.#alight]) held.clear();
      this.glow.clear(stride);
      different.push(EVERYWHERE);
    }
    [this.#stride, this.isBehind, this.hasGaps] = [stride, false, false];
    const near = squaresUnder(grown(frame.visible, Math.max(this.glow.reach, SURFACE_REACH)), CHUNK);
    /** @type {Set<Plate>} */
    const touched = new Set();
    for (const [key, [x, y]] of changed) {
      const samples = this.#cells.shown(x, y);
      if (samples && !contains(near, x, y)) continue;
      if (!allowance.allowsChunk(different.length)) {
        [this.isBehind, this.hasGaps] = [true, Boolean(samples) && !this.#painted.has(key)];
        break;
      }
      changed.delete(key);
      const { box, isLit } = this.#compare(key, samples);
      if (!box[2]) continue;
      this.#alight.delete(key);
      const plate = this.#paintChunk(x, y, samples);
      if (plate) touched.add(plate);
      if (isLit) this.glow.update(x, y, samples, this.#cells.side);
      this.#surfaces.delete(key);
      this.#surfaces.delete(placeKey(x, y + 1));
      const [left, top, width, height] = scaled(box, stride);
      const reach = Math.max(isLit ? this.glow.reach : 0, SURFACE_REACH);
      different.push(grown([x * CHUNK + left, y * CHUNK + top, width, height], reach));
    }
    for (const { ctx, image } of touched) ctx.putImageData(image, 0, 0);
    return different;
  }

  /**
   * Which of a chunk's samples differ from those painted, and whether its light does. The new ones count as painted.
   * @param {number} key @param {Uint8Array | undefined} samples @returns {{box: Box, isLit: boolean}}
   */
  #compare(key, samples) {
    const [before, after, { side }, { lights }] = [
      this.#painted.get(key) ?? DRY,
      samples ?? DRY,
      this.#cells,
      this.glow,
    ];
    let [left, top, right, bottom, isLit] = [side, side, 0, 0, false];
    for (let row = 0, i = 0; row < side; row++) {
      for (let column = 0; column < side; column++, i++) {
        if (before[i] === after[i]) continue;
        left = Math.min(left, column);
        right = Math.max(right, column + 1);
        top = Math.min(top, row);
        bottom = row + 1;
        isLit ||= lights[before[i]] !== lights[after[i]];
      }
    }
    if (!samples) this.#painted.delete(key);
    else if (before === DRY) this.#painted.set(key, samples.slice());
    else before.set(samples);
    if (this.#alight.has(key)) return { box: [0, 0, side, side], isLit };
    return { box: [left, top, Math.max(0, right - left), bottom - top], isLit };
  }

  /** @param {number} x @param {number} y @param {Uint8Array | undefined} samples */
  #paintChunk(x, y, samples) {
    const [side, inks] = [this.#cells.side, this.#inks];
    const across = PLATE_SAMPLES / side;
    const key = placeKey(Math.floor(x / across), Math.floor(y / across));
    const plate = this.#plates.get(key) ?? (samples && newPlate());
    if (!plate) return null;
    const [pixels, left, top] = [
      new Uint32Array(plate.image.data.buffer),
      (x % across) * side,
      (y % across) * side,
    ];
    let [first, last] = [side, -1];
    for (let row = 0, from = 0; row < side; row++) {
      let [to, ids] = [(top + row) * PLATE_SAMPLES + left, 0];
      for (const end = from + side; from < end; from++) {
        const id = samples ? samples[from] : 0;
        pixels[to++] = inks[id * GRAINS + GRAIN_AT[from]];
        ids |= id;
      }
      if (ids) [first, last] = [Math.min(first, row), row];
    }
    if (samples && this.#paintFlames(samples, pixels.subarray(top * PLATE_SAMPLES + left)))
      this.#alight.set(placeKey(x, y), [x, y]);
    if (last < 0) plate.wet.delete(placeKey(x, y));
    else plate.wet.set(placeKey(x, y), [left, top + first, side, last - first + 1]);
    if (plate.wet.size) this.#plates.set(key, plate);
    else this.#plates.delete(key);
    return plate;
  }

  /** Returns whether there were any. @param {Uint8Array} samples @param {Uint32Array} pixels */
  #paintFlames(samples, pixels) {
    const [flickering, { side }] = [this.#flickers, this.#cells];
    if (!flickering) return false;
    const shift = (this.#step % GRAIN_AT.length) * FLICKER_STRIDE;
    let found = false;
    for (let i = 0; i < samples.length; i++) {
      if (!flickering[samples[i]]) continue;
      const ink = this.#inks[samples[i] * GRAINS + GRAIN_AT[(i + shift) % GRAIN_AT.length]];
      pixels[Math.floor(i / side) * PLATE_SAMPLES + (i % side)] = ink;
      found = true;
    }
    return found;
  }

  /** The line lies just above the liquid, so where there is a roof the block hides it. @param {CanvasRenderingContext2D} ctx @param {Frame} frame */
  #drawSurfaces(ctx, frame) {
    const thickness = Math.max(1, Math.round(frame.scale / 8));
    let ink = 0;
    const [x0, y0, width, height] = frame.visible;
    for (const [x, y] of positions(squaresUnder([x0, y0, width, height + 1], CHUNK))) {
      const runs = x < 0 ? [] : this.#surfaceOf(x, y);
      for (let i = 0; i < runs.length && runs[i + 1] <= y0 + height + 1; i += 4) {
        if (runs[i + 1] < y0 || runs[i] > x0 + width || runs[i] + runs[i + 2] < x0) continue;
        if (ink !== runs[i + 3]) ctx.fillStyle = this.#surfaceColours[runs[i + 3]];
        ink = runs[i + 3];
        const left = frame.x(runs[i]);
        ctx.fillRect(
          left,
          frame.y(runs[i + 1]) - thickness,
          frame.x(runs[i] + runs[i + 2]) - left,
          thickness,
        );
      }
    }
  }

  /** @param {number} x @param {number} y */
  #surfaceOf(x, y) {
    const known = this.#surfaces.get(placeKey(x, y));
    const cells = known ? null : this.#cells.shown(x, y);
    if (!cells) return known ?? [];
    const above = this.#cells.shown(x, y - 1)?.subarray(CHUNK * (CHUNK - 1));
    const runs = [];
    for (let i = 0, previous = -2; i < cells.length; i++) {
      if (!cells[i] || !this.#airy[i < CHUNK ? (above?.[i] ?? 0) : cells[i - CHUNK]]) continue;
      const isDrop = !cells[i - 1] && !cells[i + 1] && (cells[i + CHUNK] === 0 || cells[i + 2 * CHUNK] === 0);
      if (isDrop || !this.#surfaceColours[cells[i]]) continue;
      if (previous === i - 1 && i % CHUNK && cells[previous] === cells[i]) runs[runs.length - 2]++;
      else runs.push(x * CHUNK + (i % CHUNK), y * CHUNK + Math.floor(i / CHUNK), 1, cells[i]);
      previous = i;
    }
    this.#surfaces.set(placeKey(x, y), runs);
    return runs;
  }
}

/** @returns {Plate} */
function newPlate() {
  return {
    ctx: newPicture(PLATE_SAMPLES),
    image: new ImageData(PLATE_SAMPLES, PLATE_SAMPLES),
    wet: new Map(),
  };
}
