/**
 * A world in a Phaser 3 or 4 scene: a tilemap for each chunk, Arcade bodies for its blocks, and the liquids.
 * Lengths here are in Phaser's pixels, of which a cell has `cellSize`.
 */
import { CHUNK, scaled } from "../chunks.js";
import { STEPS_PER_SECOND } from "../world.js";
import { Art, newPicture } from "./art.js";
import { LiquidPicture } from "./liquid-picture.js";

/** @import { Box } from "../chunks.js" */
/** @import { Polygon } from "../tables.js" */
/** @import { Place, World } from "../world.js" */

const STEP_MS = 1000 / STEPS_PER_SECOND;
const MOST_STEPS_A_FRAME = 3;
let views = 0;

export class PhaserView {
  /** What the window follows, such as the player. Without one, it follows the camera. @type {{x: number, y: number} | null} */
  target = null;
  /** What was made for each chunk that runs, by its place. @type {Map<string, {destroy(): void}[]>} */
  #chunks = new Map();
  /** @type {Map<string, Place>} */
  #stale = new Map();
  #key = `cenote-${views++}`;
  #owedMs = 0;
  #scene;
  #world;
  #look;

  /** @param {any} scene A Phaser.Scene with Arcade physics. @param {World} world @param {Art} art */
  constructor(scene, world, art) {
    this.#scene = scene;
    this.#world = world;
    /** Give this to `physics.add.collider`. */
    this.solids = scene.physics.add.staticGroup();
    this.#look = this.#newLook(art);
    /** @param {Place} place */
    const rebuild = (place) => this.#stale.set(keyOf(place), place);
    world.clearFocus();
    const stops = [
      world.on("chunkEntered", rebuild),
      world.on("chunkUpdated", (place) => this.#chunks.has(keyOf(place)) && rebuild(place)),
      world.on("chunkLeft", (place) => this.#remove(keyOf(place))),
      world.on("reloaded", () => this.#reloadArt()),
    ];
    scene.events.on("update", this.#update, this);
    scene.events.once("shutdown", () => {
      for (const stop of stops) stop();
      scene.events.off("update", this.#update, this);
      this.#look.destroy();
    });
  }

  get cellSize() {
    return this.#world.file.tables.cell_size;
  }

  /** Buoyancy and drag on an Arcade body. @param {{x: number, y: number, width: number, height: number}} body */
  forcesOn(body) {
    const { x, y, width, height } = scaled(body, 1 / this.cellSize);
    return this.#world.forcesOn(x, y, width, height);
  }

  /** @param {number} _time @param {number} deltaMs */
  #update(_time, deltaMs) {
    const world = this.#world;
    const { x, y } = this.target ?? this.#scene.cameras.main.midPoint;
    world.setFocus(x / this.cellSize, y / this.cellSize);
    this.#owedMs = Math.min(this.#owedMs + deltaMs, MOST_STEPS_A_FRAME * STEP_MS);
    for (; this.#owedMs >= STEP_MS; this.#owedMs -= STEP_MS) world.step();
    if (world.file !== this.#look.file) return;
    for (const [key, place] of this.#stale) {
      this.#remove(key);
      this.#chunks.set(key, [...this.#tilemapsOf(place), ...this.#solidsOf(place)]);
    }
    this.#look.paintLiquids();
  }

  /** Layers get the depths -1, -2 ... from `blocks` back, and 1, 2 ... in front of it. @param {Place} place */
  *#tilemapsOf({ chunkX, chunkY }) {
    const size = this.cellSize;
    const { layers } = this.#world.file.tables;
    for (const [order, { name, visible, opacity }] of layers.entries()) {
      const sprites = this.#world.spritesOf(chunkX, chunkY, name);
      if (!visible || !sprites.some(Boolean)) continue;
      const data = Array.from({ length: CHUNK }, (_, row) =>
        Array.from(sprites.subarray(row * CHUNK, (row + 1) * CHUNK), (sprite) => sprite || -1),
      );
      const map = this.#scene.make.tilemap({ data, tileWidth: size, tileHeight: size, insertNull: true });
      const tileset = map.addTilesetImage(`${this.#key}-atlas`);
      const ahead = order - layers.findIndex((layer) => layer.name === "blocks");
      const layer = map.createLayer(0, tileset, chunkX * CHUNK * size, chunkY * CHUNK * size);
      layer.setAlpha(opacity).setDepth(ahead > 0 ? ahead : ahead - 1);
      yield map;
    }
  }

  /** Arcade physics has only boxes, so a slope stops all of the box around it. @param {Place} place */
  #solidsOf({ chunkX, chunkY }) {
    const world = this.#world;
    const boxes = [...world.collidersOf(chunkX, chunkY), ...world.polygonsOf(chunkX, chunkY).map(boxAround)];
    const platforms = world.platformsOf(chunkX, chunkY).map((box) => this.#addSolid(box));
    for (const { body } of platforms)
      Object.assign(body.checkCollision, { down: false, left: false, right: false });
    return [...boxes.map((box) => this.#addSolid(box)), ...platforms];
  }

  /** @param {Box} box */
  #addSolid(box) {
    const { x, y, width, height } = scaled(box, this.cellSize);
    const zone = this.#scene.make.zone({ x: x + width / 2, y: y + height / 2, width, height }, false);
    this.solids.add(zone);
    return zone;
  }

  /** @param {string} key */
  #remove(key) {
    for (const made of this.#chunks.get(key) ?? []) made.destroy();
    this.#chunks.delete(key);
    this.#stale.delete(key);
  }

  async #reloadArt() {
    const art = await Art.load(this.#world.file);
    if (art.file !== this.#world.file || art.file === this.#look.file) return;
    this.#look.destroy();
    this.#look = this.#newLook(art);
  }

  /** The textures of one data file. @param {Art} art */
  #newLook(art) {
    const { textures, add } = this.#scene;
    const atlas = newPicture(art.atlas.width, art.atlas.height);
    atlas.drawImage(art.atlas, 0, 0);
    textures.addCanvas(`${this.#key}-atlas`, atlas.canvas);
    const box = { x: 0, y: 0, width: 5 * CHUNK, height: 5 * CHUNK };
    const picture = new LiquidPicture(this.#world);
    picture.paint(box);
    const texture = textures.addCanvas(`${this.#key}-liquids`, picture.canvas);
    const image = add.image(0, 0, texture.key).setOrigin(0).setScale(this.cellSize).setDepth(-1.5);
    return {
      file: art.file,
      paintLiquids: () => {
        const { x, y } = scaled(this.#world.running, CHUNK);
        picture.paint({ ...box, x, y });
        texture.refresh();
        image.setPosition(x * this.cellSize, y * this.cellSize);
      },
      destroy: () => {
        image.destroy();
        textures.remove(texture.key).remove(`${this.#key}-atlas`);
      },
    };
  }
}

/** @param {Polygon} polygon @returns {Box} */
function boxAround(polygon) {
  const [xs, ys] = [0, 1].map((axis) => polygon.map((corner) => corner[axis]));
  const [x, y] = [Math.min(...xs), Math.min(...ys)];
  return { x, y, width: Math.max(...xs) - x, height: Math.max(...ys) - y };
}

/** @param {Place} place */
function keyOf({ chunkX, chunkY }) {
  return `${chunkX} ${chunkY}`;
}
