/**
 * A world in a Phaser 3 or 4 scene: its layers and liquids, and Arcade bodies for the blocks of the chunks that run.
 * Lengths here are in Phaser's pixels, of which a cell has `cellWidth` by `cellHeight`.
 */
import { CHUNK, grown, scaled } from "../chunks.js";
import { STEPS_PER_SECOND } from "../world.js";
import { Art } from "./art.js";
import { LayerPicture } from "./layer-picture.js";
import { LiquidPicture } from "./liquid-picture.js";
import { newTexture, PhaserLayer } from "./phaser-layer.js";

/** @import { Box } from "../chunks.js" */
/** @import { Polygon } from "../tables.js" */
/** @import { Place, World } from "../world.js" */

const STEP_MS = 1000 / STEPS_PER_SECOND;
const MOST_STEPS_A_FRAME = 3;
/** The camera moves after the update, so this many cells are drawn beyond its view. */
const MARGIN = 6;

export class PhaserView {
  /** What the window follows, such as the player. Without one, it follows the camera. @type {{x: number, y: number} | null} */
  target = null;
  /** The bodies of each chunk that runs, by its place. @type {Map<string, {destroy(): void}[]>} */
  #chunks = new Map();
  /** @type {Map<string, Place>} */
  #stale = new Map();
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

  get cellWidth() {
    return this.#world.file.tables.cell_pixels[0];
  }

  get cellHeight() {
    return this.#world.file.tables.cell_pixels[1];
  }

  /** Buoyancy and drag on an Arcade body. @param {{x: number, y: number, width: number, height: number}} body */
  forcesOn(body) {
    const { x, y, width, height } = this.#inCells(body);
    return this.#world.forcesOn(x, y, width, height);
  }

  /** @param {Box} box */
  #inCells({ x, y, width, height }) {
    const [across, down] = [this.cellWidth, this.cellHeight];
    return { x: x / across, y: y / down, width: width / across, height: height / down };
  }

  /** @param {number} ms @param {number} deltaMs */
  #update(ms, deltaMs) {
    const world = this.#world;
    const { x, y } = this.target ?? this.#scene.cameras.main.midPoint;
    world.setFocus(x / this.cellWidth, y / this.cellHeight);
    this.#owedMs = Math.min(this.#owedMs + deltaMs, MOST_STEPS_A_FRAME * STEP_MS);
    for (; this.#owedMs >= STEP_MS; this.#owedMs -= STEP_MS) world.step();
    if (world.file !== this.#look.file) return;
    for (const [key, place] of this.#stale) {
      this.#remove(key);
      this.#chunks.set(key, this.#solidsOf(place));
    }
    this.#look.show(grown(this.#inCells(this.#scene.cameras.main.worldView), MARGIN), ms);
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
    const [width, height] = [box.width * this.cellWidth, box.height * this.cellHeight];
    const [x, y] = [box.x * this.cellWidth + width / 2, box.y * this.cellHeight + height / 2];
    const zone = this.#scene.make.zone({ x, y, width, height }, false);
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

  /** What shows one data file. Layers get the depths -1, -2 ... from `blocks` back, and 1, 2 ... in front. @param {Art} art */
  #newLook(art) {
    const [scene, world] = [this.#scene, this.#world];
    const { layers, cell_pixels } = art.file.tables;
    const blocks = layers.findIndex(({ name }) => name === "blocks");
    const shown = layers.map(
      (layer, at) =>
        new PhaserLayer(scene, new LayerPicture(world, art, layer), at - blocks - Number(at <= blocks)),
    );
    const box = { x: 0, y: 0, width: 5 * CHUNK, height: 5 * CHUNK };
    const liquids = new LiquidPicture(world);
    liquids.paint(box);
    const texture = newTexture(scene, liquids.canvas);
    const image = scene.add
      .image(0, 0, texture.key)
      .setOrigin(0)
      .setScale(...cell_pixels)
      .setDepth(-1.5);
    return {
      file: art.file,
      /** @param {Box} view @param {number} ms */
      show(view, ms) {
        for (const layer of shown) layer.show(view, cell_pixels, ms);
        const { x, y } = scaled(world.running, CHUNK);
        liquids.paint({ ...box, x, y });
        texture.refresh();
        image.setPosition(x * cell_pixels[0], y * cell_pixels[1]);
      },
      destroy() {
        for (const made of [...shown, image]) made.destroy();
        scene.textures.remove(texture.key);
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
