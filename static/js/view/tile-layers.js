/** The tile layers: which tiles a frame needs, and what stands in for one that has not come yet. */
import { remembered } from "../ui/value.js";
import { CHUNK, contains, grown, overlap, placeKey, positions, squaresUnder } from "./boxes.js";
import { gradeAt, gradesFor } from "./grades.js";
import { MAX_BYTES, TileStore } from "./tile-store.js";
import { decodeTouchUp, TOUCH_UP_TYPE } from "./touch-up.js";

/** @import { Connection } from "../net/connection.js" */
/** @import { Box, Cell, Frame, Layer, Spec } from "../types.js" */
/** @import { Value } from "../ui/value.js" */
/** @import { TouchUp } from "./touch-up.js" */
/** @import { Tile, Want } from "./tile-store.js" */
/** @typedef {Map<string, ImageBitmap | null | false>} Looks */

const STAND_IN_GRADES = 3;
const NEARBY_PIXELS = 256;
const SHRINKS_A_FRAME = 4;

/** @param {number} plane @param {number} grade @param {number} x @param {number} y */
const keyOf = (plane, grade, x, y) => `${plane}/${grade}/${x}/${y}`;

/** @param {ImageBitmap} picture @param {Box} rect */
const fills = (picture, [, , width, height]) => picture.width === width && picture.height === height;

export class TileLayers {
  animates = remembered("view.animations", true);
  /** What each tile in view looks like: its picture, null for a stand-in, or false if it is empty. @type {Looks} */
  #looks = new Map();
  /** The same in the last frame. @type {Looks} */
  #lastLooks = new Map();
  /** By tile, the cells that have been touched up since then. @type {Map<string, Box[]>} */
  #touchedUp = new Map();
  /** When an animated tile in view next changes. */
  #dueAt = Infinity;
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
  #shownAlready = new Set();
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
    this.store = new TileStore(redraw);
    this.animates.watch((isOn) => {
      this.store.clock = () => (isOn ? performance.now() : 0);
      for (const tile of this.store.tiles.values()) this.store.advance(tile);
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
    net.on(TOUCH_UP_TYPE, (message) => this.#touchUp(decodeTouchUp(message)));
    net.on("dirty", ({ layer, cells }) => this.#outdate(layer, cells));
    net.on("filled", ({ level, area, tiles }) => {
      const places = (/** @type {Cell[]} */ list) => new Set(list.map(([x, y]) => placeKey(x, y)));
      const planes = Object.entries(tiles).map(
        ([plane, list]) => /** @type {const} */ ([+plane, places(list)]),
      );
      this.#filled = { level, area, planes: new Map(planes) };
      redraw();
    });
  }

  /** What the server needs to know of the grade being drawn. */
  get gradeReport() {
    const { level, pixels } = this.#grades[this.#grade];
    // At a pixel a cell or less, tiles are not made of sprites.
    return { level, cell_pixels: pixels > 1 ? pixels : 0 };
  }

  /**
   * Resolves after the first frame that shows every change heard of so far.
   * @param {() => void} [inFrame] Called within that frame, before its overlays. @returns {Promise<void>}
   */
  current(inFrame) {
    this.#redrawUnlessLoading();
    return new Promise((done) =>
      this.#waiting.push({ change: this.#changes, resolve: () => done(inFrame?.()) }),
    );
  }

  /**
   * @param {Frame} frame @param {boolean} isGliding The grades that a zoom passes through are not fetched.
   * @param {boolean} isAtRest Whether the zoom is.
   */
  beginFrame(frame, isGliding, isAtRest) {
    const grade = gradeAt(this.#grades, frame.scale);
    if (!isGliding || grade > this.#grade + 1) this.#grade = grade;
    this.#shrinksLeft = isAtRest && frame.scale === this.#scale ? SHRINKS_A_FRAME : 0;
    this.#scale = frame.scale;
    this.#wanted = [];
    this.#lacking = isGliding ? 0 : Infinity;
    [this.#lastLooks, this.#looks, this.#dueAt] = [this.#looks, new Map(), Infinity];
  }

  /**
   * Note which tiles a frame needs of a layer. Returns the cells that look different from the last frame.
   * @param {Frame} frame @param {Layer} layer @param {boolean} isMoved It may show tiles beyond those that the server has told of.
   */
  survey(frame, layer, isMoved) {
    const { span, path } = this.#grades[this.#grade];
    const [left, top, width, height] = frame.visible;
    const inView = squaresUnder(overlap(frame.visible, this.#world), span);
    const margin = this.store.bytes < MAX_BYTES ? NEARBY_PIXELS / frame.scale : 0;
    /** @type {{replaced: Box[], touchedUp: Box[]}} */
    const changed = { replaced: [], touchedUp: [] };
    for (const [x, y] of positions(squaresUnder(overlap(grown(frame.visible, margin), this.#world), span))) {
      const [key, isSeen, isFilled] = [
        keyOf(layer.id, this.#grade, x, y),
        contains(inView, x, y),
        this.#isFilled(layer.id, x, y) ?? (isMoved || undefined),
      ];
      if (isFilled === false) this.store.drop(key);
      const tile = isFilled !== false && this.store.use(key);
      if (tile && isFilled && (isSeen || !tile.image)) {
        const distance = Math.hypot((x + 0.5) * span - left - width / 2, (y + 0.5) * span - top - height / 2);
        const url = `${this.#base}/${path(encodeURIComponent(layer.name), x, y)}`;
        this.#wanted.push({ tile, url, distance: distance + (isSeen ? 0 : 1e6) });
      }
      if (!isSeen) continue;
      /** @type {Box} */
      const box = [x * span, y * span, span, span];
      if (tile) this.#ready(tile, frame.rect(...box));
      const look = tile ? tile.picture : false;
      this.#looks.set(key, look);
      if (look === this.#lastLooks.get(key)) changed.touchedUp.push(...(this.#touchedUp.get(key) ?? []));
      else changed.replaced.push(box);
    }
    return changed;
  }

  /** @param {CanvasRenderingContext2D} ctx @param {Frame} frame Any part of one that was surveyed. @param {Layer} layer */
  draw(ctx, frame, layer) {
    const { span } = this.#grades[this.#grade];
    ctx.imageSmoothingEnabled = false;
    for (const [x, y] of positions(squaresUnder(overlap(frame.visible, this.#world), span))) {
      const key = keyOf(layer.id, this.#grade, x, y);
      /** @type {Box} */
      const box = [x * span, y * span, span, span];
      const [{ image, shrunk } = {}, rect] = [this.store.tiles.get(key), frame.rect(...box)];
      if (image) ctx.drawImage(shrunk && fills(shrunk, rect) ? shrunk : image, ...rect);
      else if (this.#looks.get(key) !== false) this.#standIn(ctx, frame, layer.id, box);
    }
  }

  /** @param {boolean} isWhole Whether it shows all that its surveys found. */
  endFrame(isWhole) {
    if (!isWhole) this.#lacking = 0;
    this.#touchedUp.clear();
    clearTimeout(this.#nextMove);
    if (this.#dueAt < Infinity && this.animates.value)
      this.#nextMove = setTimeout(this.#redraw, this.#dueAt - performance.now());
    this.store.endFrame(this.#wanted.sort((one, other) => one.distance - other.distance));
    for (const { change, resolve } of this.#waiting) if (change < this.#lacking) resolve();
    this.#waiting = this.#waiting.filter(({ change }) => change >= this.#lacking);
  }

  /** Make a tile that is in view ready to draw. @param {Tile} tile @param {Box} rect Where, in pixels. */
  #ready(tile, rect) {
    this.#lacking = Math.min(this.#lacking, tile.staleSince);
    if ((tile.motion?.dueAt ?? Infinity) <= this.store.clock()) this.store.advance(tile);
    this.#dueAt = Math.min(this.#dueAt, tile.motion?.dueAt ?? Infinity);
    if (!tile.image || rect[2] >= tile.image.width || (tile.shrunk && fills(tile.shrunk, rect))) return;
    // Without a GPU, smoothing a screenful takes half a frame. So a tile is smoothed once, when the zoom rests.
    if (this.#shrinksLeft-- > 0) return this.store.shrink(tile, rect[2], rect[3]);
    this.#lacking = 0;
    this.#redraw();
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

  /** @param {TouchUp} touchUp */
  #touchUp({ plane, size, box, image }) {
    const { span, pixels } = this.#grades[this.#grade];
    for (const [x, y] of size === pixels ? positions(squaresUnder(box, span)) : []) {
      const key = keyOf(plane, this.#grade, x, y);
      const tile = this.store.tiles.get(key);
      if (!tile?.image || tile.motion?.touches([box[0] - x * span, box[1] - y * span, box[2], box[3]]))
        continue;
      // A tile that is shown shrunk is smoothed again as a whole.
      const isOnlyChange = this.#looks.get(key) === tile.image;
      this.store.touchUp(tile, image, (box[0] - x * span) * size, (box[1] - y * span) * size);
      if (isOnlyChange) {
        this.#looks.set(key, tile.image);
        this.#touchedUp.set(key, [...(this.#touchedUp.get(key) ?? []), grown(box, 1)]);
      }
      // An answer that is on its way may be older than this.
      if (!tile.request) this.#shownAlready.add(`${key} ${box}`);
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
          if (!this.#shownAlready.has(`${key} ${box}`)) this.store.tiles.get(key)?.outdate(this.#changes);
        }
      }
    }
    this.#shownAlready.clear();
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
