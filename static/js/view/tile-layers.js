/** The tile layers: which tiles a frame needs, and what stands in for one that has not come yet. */
import { remembered } from "../ui/value.js";
import { CHUNK, contains, grown, overlap, placeKey, positions, squaresUnder } from "./boxes.js";
import { gradeAt, gradesFor } from "./grades.js";
import { decodePatch, PATCH_TYPE } from "./patch.js";
import { MAX_BYTES, TileStore } from "./tile-store.js";

/** @import { Connection } from "../net/connection.js" */
/** @import { Box, Cell, Frame, Layer, Spec } from "../types.js" */
/** @import { Value } from "../ui/value.js" */
/** @import { Patch } from "./patch.js" */
/** @import { Tile, Want } from "./tile-store.js" */

const STAND_IN_GRADES = 3;
const NEARBY_PIXELS = 256;
const SHRINKS_A_FRAME = 4;

/** @param {number} plane @param {number} grade @param {number} x @param {number} y */
const keyOf = (plane, grade, x, y) => `${plane}/${grade}/${x}/${y}`;

export class TileLayers {
  /** Rises whenever the layers may look different, other than in `replaced`. */
  version = 0;
  /** The cells of the tiles replaced since whoever draws last took them. @type {Box[]} */
  replaced = [];
  animates = remembered("view.animations", true);
  /** The animated tiles that the last frame drew, with their cells. @type {Map<Tile, Box>} */
  #moving = new Map();
  #nextMove = 0;
  #grades = gradesFor(8);
  #grade = 0;
  /** Which tiles are worth asking for, as the server last said. */
  #filled = {
    level: -1,
    area: /** @type {Box} */ ([0, 0, 0, 0]),
    planes: /** @type {Map<number, Set<number>>} */ (new Map()),
  };
  /** @type {(Want & {distance: number})[]} */
  #wanted = [];
  /** The tiles and boxes that the coming news of dirty cells need not outdate. @type {Set<string>} */
  #patched = new Set();
  #changes = 0;
  #scale = 0;
  #shrinksLeft = 0;
  /** The first change that this frame fails to show. */
  #lacking = 0;
  /** @type {{change: number, resolve(): void}[]} */
  #waiting = [];
  /** @type {Box} */
  #world = [0, 0, 0, 0];
  #base;
  #redraw;

  /** @param {string} base @param {Connection} net @param {Value<Spec>} spec @param {() => void} redraw */
  constructor(base, net, spec, redraw) {
    this.#base = base;
    this.#redraw = redraw;
    this.store = new TileStore((replaced) => {
      if (replaced) this.replaced.push(replaced);
      else this.version++;
      redraw();
    });
    this.animates.watch((isOn) => {
      this.store.clock = () => (isOn ? performance.now() : 0);
      for (const tile of this.store.tiles.values()) this.store.advance(tile);
      this.version++;
      redraw();
    });
    /** @type {Spec | undefined} */
    let before;
    spec.watch((now) => {
      if (now.cell_size !== before?.cell_size) {
        this.#grades = gradesFor(now.cell_size);
        for (const key of this.store.tiles.keys()) this.store.drop(key);
      }
      if (now.look !== before?.look || now.width !== before.width || now.height !== before.height) {
        this.#outdateAll();
      }
      this.#world = [0, 0, now.width, now.height];
      before = now;
    });
    net.on("hello", () => this.#outdateAll());
    net.on(PATCH_TYPE, (message) => this.#patch(decodePatch(message)));
    net.on("dirty", ({ layer, cells }) => this.#outdate(layer, cells));
    net.on("filled", ({ level, area, tiles }) => {
      const places = (/** @type {Cell[]} */ list) => new Set(list.map(([x, y]) => placeKey(x, y)));
      const planes = Object.entries(tiles).map(
        ([plane, list]) => /** @type {const} */ ([+plane, places(list)]),
      );
      this.#filled = { level, area, planes: new Map(planes) };
      this.version++;
      redraw();
    });
  }

  /** What the server needs to know of the grade being drawn. */
  get wishes() {
    const { level, pixels } = this.#grades[this.#grade];
    // At a pixel a cell or less, tiles are not made of sprites.
    return { level, cell_pixels: pixels > 1 ? pixels : 0 };
  }

  /** Resolves after the first frame that shows every change heard of so far. @returns {Promise<void>} */
  current() {
    this.#redrawUnlessLoading();
    return new Promise((resolve) => this.#waiting.push({ change: this.#changes, resolve }));
  }

  /** @param {Frame} frame @param {boolean} isZooming The grades that a zoom passes through are not fetched. */
  beginFrame(frame, isZooming) {
    const grade = gradeAt(this.#grades, frame.scale);
    if (isZooming || grade !== this.#grade) this.version++;
    if (!isZooming || grade > this.#grade + 1) this.#grade = grade;
    this.#shrinksLeft = frame.scale === this.#scale ? SHRINKS_A_FRAME : 0;
    this.#scale = frame.scale;
    this.#wanted = [];
    this.#lacking = isZooming ? 0 : Infinity;
    for (const [tile, box] of this.#moving) {
      const isDue = (tile.motion?.dueAt ?? Infinity) <= this.store.clock();
      if (isDue && this.store.advance(tile)) this.replaced.push(box);
    }
    this.#moving.clear();
  }

  /** @param {CanvasRenderingContext2D} ctx @param {Frame} frame @param {Layer} layer @param {boolean} isMoved It may show tiles beyond those that the server has told of. */
  draw(ctx, frame, layer, isMoved) {
    const { span, path } = this.#grades[this.#grade];
    const [left, top, width, height] = frame.visible;
    const inView = squaresUnder(overlap(frame.visible, this.#world), span);
    ctx.imageSmoothingEnabled = false;
    const margin = this.store.bytes < MAX_BYTES ? NEARBY_PIXELS / frame.scale : 0;
    for (const [x, y] of positions(squaresUnder(overlap(grown(frame.visible, margin), this.#world), span))) {
      const [key, isSeen, isFilled] = [
        keyOf(layer.id, this.#grade, x, y),
        contains(inView, x, y),
        this.#isFilled(layer.id, x, y) ?? (isMoved || undefined),
      ];
      if (isFilled === false) {
        this.store.drop(key);
        continue;
      }
      /** @type {Box} */
      const box = [x * span, y * span, span, span];
      const tile = this.store.use(key);
      if (isFilled && (isSeen || !tile.image)) {
        const distance = Math.hypot((x + 0.5) * span - left - width / 2, (y + 0.5) * span - top - height / 2);
        const url = `${this.#base}/${path(encodeURIComponent(layer.name), x, y)}`;
        this.#wanted.push({ tile, url, box, distance: distance + (isSeen ? 0 : 1e6) });
      }
      if (!isSeen) continue;
      this.#lacking = Math.min(this.#lacking, tile.staleSince);
      if (tile.motion) this.#moving.set(tile, box);
      const rect = frame.rect(...box);
      if (tile.image) ctx.drawImage(this.#sized(tile, tile.image, rect), ...rect);
      else this.#standIn(ctx, frame, layer.id, box);
    }
  }

  endFrame() {
    clearTimeout(this.#nextMove);
    const dueAt = Math.min(...[...this.#moving.keys()].map(({ motion }) => motion?.dueAt ?? Infinity));
    if (dueAt < Infinity && this.animates.value)
      this.#nextMove = setTimeout(this.#redraw, dueAt - performance.now());
    this.store.endFrame(this.#wanted.sort((one, other) => one.distance - other.distance));
    for (const { change, resolve } of this.#waiting) if (change < this.#lacking) resolve();
    this.#waiting = this.#waiting.filter(({ change }) => change >= this.#lacking);
  }

  /**
   * Without a GPU, smoothing a screenful takes half a frame. So a tile is smoothed once, when the zoom rests.
   * @param {Tile} tile @param {ImageBitmap} image @param {Box} rect
   */
  #sized(tile, image, [, , width, height]) {
    if (width >= image.width) return image;
    if (tile.shrunk?.width === width && tile.shrunk.height === height) return tile.shrunk;
    if (this.#shrinksLeft-- > 0) {
      this.store.shrink(tile, width, height);
      return tile.shrunk ?? image;
    }
    this.#lacking = 0;
    this.version++;
    this.#redraw();
    return image;
  }

  /** Draw a box of cells from the one tile of a grade that holds it, if that is at hand.
   * @param {CanvasRenderingContext2D} ctx @param {Frame} frame @param {number} plane @param {number} grade @param {Box} box */
  #paint(ctx, frame, plane, grade, [x, y, width, height]) {
    const { span } = this.#grades[grade];
    const tile = this.store.tiles.get(keyOf(plane, grade, Math.floor(x / span), Math.floor(y / span)));
    if (!tile?.image) return false;
    const pixels = tile.image.width / span;
    const [left, top] = [(x % span) * pixels, (y % span) * pixels];
    ctx.drawImage(tile.image, left, top, width * pixels, height * pixels, ...frame.rect(x, y, width, height));
    return true;
  }

  /** @param {CanvasRenderingContext2D} ctx @param {Frame} frame @param {number} plane @param {Box} box */
  #standIn(ctx, frame, plane, box) {
    for (let grade = this.#grade + 1; grade < this.#grades.length; grade++) {
      if (this.#paint(ctx, frame, plane, grade, box)) return;
    }
    /** @param {number} grade @param {Box} part */
    const paintFiner = (grade, part) => {
      if (grade < Math.max(0, this.#grade - STAND_IN_GRADES)) return;
      const { span } = this.#grades[grade];
      for (const [x, y] of positions(squaresUnder(overlap(part, frame.visible), span))) {
        /** @type {Box} */
        const child = [x * span, y * span, span, span];
        if (!this.#paint(ctx, frame, plane, grade, child)) paintFiner(grade - 1, child);
      }
    };
    paintFiner(this.#grade - 1, box);
  }

  /** Undefined until the server has said. @param {number} plane @param {number} x @param {number} y */
  #isFilled(plane, x, y) {
    const { span, level } = this.#grades[this.#grade];
    const [column, row] = [x, y].map((place) => Math.floor((place * span) / (CHUNK << level)));
    const isKnown =
      level === this.#filled.level && contains(squaresUnder(this.#filled.area, 1 << level), column, row);
    return isKnown ? this.#filled.planes.get(plane)?.has(placeKey(column, row)) : undefined;
  }

  /** @param {Patch} patch */
  #patch({ plane, size, box, image }) {
    const { span, pixels } = this.#grades[this.#grade];
    for (const [x, y] of size === pixels ? positions(squaresUnder(box, span)) : []) {
      const key = keyOf(plane, this.#grade, x, y);
      const tile = this.store.tiles.get(key);
      if (!tile?.image || tile.motion?.touches([box[0] - x * span, box[1] - y * span, box[2], box[3]]))
        continue;
      // A tile that is shown shrunk is smoothed again as a whole.
      this.replaced.push(tile.shrunk ? [x * span, y * span, span, span] : grown(box, 1));
      this.store.patch(tile, image, (box[0] - x * span) * size, (box[1] - y * span) * size);
      // An answer that is on its way may be older than this.
      if (!tile.request) this.#patched.add(`${key} ${box}`);
      this.#redraw();
    }
  }

  /** @param {number} plane @param {Box[]} boxes Each lies within one chunk. */
  #outdate(plane, boxes) {
    this.#changes++;
    const side = CHUNK << Math.max(0, this.#filled.level);
    for (const box of boxes) {
      this.#filled.planes.get(plane)?.add(placeKey(Math.floor(box[0] / side), Math.floor(box[1] / side)));
      for (const [grade, { span }] of this.#grades.entries()) {
        for (const [x, y] of positions(squaresUnder(box, span))) {
          const key = keyOf(plane, grade, x, y);
          if (!this.#patched.has(`${key} ${box}`)) this.store.tiles.get(key)?.outdate(this.#changes);
        }
      }
    }
    this.#patched.clear();
    this.store.fetchWanted();
    this.#redrawUnlessLoading();
  }

  /** A tile that arrives brings a frame anyway, and one before that would only hold it up. */
  #redrawUnlessLoading() {
    if (!this.store.isLoading) this.#redraw();
  }

  #outdateAll() {
    this.#changes++;
    for (const tile of this.store.tiles.values()) tile.outdate(this.#changes);
    this.#redraw();
  }
}
