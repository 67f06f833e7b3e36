/** Decoded tiles: fetched a few at a time, replaced only once the new one is ready, and kept under a bound. */
import { fetchTile } from "../net/tiles.js";
import { Motion } from "./motion.js";
import { newPicture } from "./offscreen.js";

/** @typedef {{tile: Tile, url: string}} Want */

export const MAX_BYTES = 192 * 2 ** 20;
const MAX_TILES = 4096;
const MAX_REQUESTS = 4;
const RETRY_MS = 1000;
const FRESH = Infinity;

export class Tile {
  /** @type {ImageBitmap | null} */
  image = null;
  /** The image smoothly shrunk to its size on screen. @type {ImageBitmap | null} */
  shrunk = null;
  /** Its animated cells. @type {Motion | null} */
  motion = null;
  /** The number of the first change that the image lacks. */
  staleSince = 0;
  /** While it is loading: the number of the first change since the request was made. */
  staleAgainSince = FRESH;
  /** @type {AbortController | null} */
  request = null;
  retryAt = 0;
  lastFrame = 0;

  get isStale() {
    return this.staleSince !== FRESH;
  }

  /** What there is to draw. */
  get picture() {
    return this.shrunk ?? this.image;
  }

  /** @param {number} change */
  outdate(change) {
    this.staleSince = Math.min(this.staleSince, change);
    this.staleAgainSince = Math.min(this.staleAgainSince, change);
  }
}

export class TileStore {
  /** @type {Map<string, Tile>} */
  tiles = new Map();
  bytes = 0;
  frame = 0;
  /** The time that animations are at. */
  clock = () => 0;
  /** @type {Set<Tile>} */
  #loading = new Set();
  /** @type {Want[]} */
  #wanted = [];
  #onChange;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  get isLoading() {
    return this.#loading.size > 0;
  }

  /** The tile, which is made if need be and counts as in use in this frame. @param {string} key */
  use(key) {
    const tile = this.tiles.get(key) ?? new Tile();
    this.tiles.set(key, tile);
    tile.lastFrame = this.frame;
    return tile;
  }

  /** Fetch what a frame lacked, and let go of what it did not use. @param {Want[]} wanted Most urgent first. */
  endFrame(wanted) {
    for (const tile of this.#loading) if (tile.lastFrame < this.frame) tile.request?.abort();
    if (this.bytes > MAX_BYTES || this.tiles.size > MAX_TILES) this.#trim();
    this.frame++;
    this.#wanted = wanted;
    this.fetchWanted();
  }

  /** Called between frames too, so that a tile that has just gone stale need not wait for the next. */
  fetchWanted() {
    for (const want of this.#wanted) {
      const { tile } = want;
      const mayStart = this.#loading.size < MAX_REQUESTS && tile.retryAt <= performance.now();
      if (mayStart && tile.isStale && !tile.request) this.#load(want);
    }
  }

  /** @param {Tile} tile @param {ImageData} pixels @param {number} left @param {number} top */
  touchUp(tile, pixels, left, top) {
    if (!tile.image) return;
    const ctx = newPicture(tile.image.width);
    ctx.drawImage(tile.image, 0, 0);
    ctx.putImageData(pixels, left, top);
    this.#setImage(tile, ctx.canvas.transferToImageBitmap());
  }

  /** Show a tile's animations as they are now. Returns whether that changed it. @param {Tile} tile */
  advance(tile) {
    const image = tile.image && tile.motion?.advance(tile.image, this.clock());
    if (!image) return false;
    const { width, height } = tile.shrunk ?? {};
    this.#setImage(tile, image);
    if (width && height) this.shrink(tile, width, height);
    return true;
  }

  /** @param {Tile} tile @param {number} width @param {number} height */
  shrink(tile, width, height) {
    const ctx = newPicture(width, height);
    if (tile.image) ctx.drawImage(tile.image, 0, 0, width, height);
    this.#replace(tile, "shrunk", ctx.canvas.transferToImageBitmap());
  }

  /** @param {string} key */
  drop(key) {
    const tile = this.tiles.get(key);
    if (!tile) return;
    tile.request?.abort();
    this.#setImage(tile, null);
    this.tiles.delete(key);
    tile.retryAt = Infinity;
  }

  /** @param {Want} want */
  async #load({ tile, url }) {
    const hadImage = tile.image !== null;
    tile.request = new AbortController();
    const { signal } = tile.request;
    tile.staleAgainSince = FRESH;
    this.#loading.add(tile);
    // One that is being replaced is known to differ, so the browser's cache could only slow it.
    const { image, motion } = await fetchTile(url, { signal, cache: hadImage ? "no-store" : "no-cache" });
    if (signal.aborted) image?.close();
    else if (image) {
      this.#setImage(tile, image);
      tile.motion = motion ? new Motion(motion) : null;
      this.advance(tile);
      tile.staleSince = tile.staleAgainSince;
    } else {
      tile.retryAt = performance.now() + RETRY_MS;
      setTimeout(this.#onChange, RETRY_MS + 10);
    }
    tile.request = null;
    this.#loading.delete(tile);
    this.fetchWanted();
    this.#onChange();
  }

  /** @param {Tile} tile @param {ImageBitmap | null} image */
  #setImage(tile, image) {
    this.#replace(tile, "image", image);
    this.#replace(tile, "shrunk", null);
  }

  /** @param {Tile} tile @param {"image" | "shrunk"} which @param {ImageBitmap | null} image */
  #replace(tile, which, image) {
    this.bytes += bytesOf(image) - bytesOf(tile[which]);
    tile[which]?.close();
    tile[which] = image;
  }

  #trim() {
    const unused = [...this.tiles].filter(([, tile]) => tile.lastFrame < this.frame);
    for (const [key, tile] of unused.sort((one, other) => one[1].lastFrame - other[1].lastFrame)) {
      if (!tile.image || this.bytes > 0.85 * MAX_BYTES) this.drop(key);
    }
  }
}

/** @param {ImageBitmap | null} image */
const bytesOf = (image) => (image ? 4 * image.width * image.height : 0);
