/** A box that falls, floats, and slides among the world's cells. Lengths are in cells, and times in seconds. */
import { placesIn } from "../cenote/chunks.js";
import { STEPS_PER_SECOND } from "../cenote/world.js";

/** @import { Figure } from "../cenote/view/renderer.js" */
/** @import { World } from "../cenote/world.js" */

export const TICK = 1 / STEPS_PER_SECOND;
export const GRAVITY = 60;
const MAX_FALL = 60;
/** A box that overlaps a cell by less than this only touches it. */
const SKIN = 1e-6;

/** Blocks, powder and still materials are ground. @param {World} world @param {number} x @param {number} y */
export function isGround(world, x, y) {
  const moves = world.materialAt(x, y)?.moves;
  return world.blockAt(x, y) !== 0 || moves === "powder" || moves === "still";
}

export class Body {
  vx = 0;
  vy = 0;
  frame = 0;
  isGrounded = false;

  /** @param {World} world @param {Figure} figure */
  constructor(world, { kind, x, y, width, height, facing }) {
    this.world = world;
    this.kind = kind;
    /** Its centre, now and a tick ago. */
    this.x = x;
    this.y = y;
    this.before = { x, y };
    this.width = width;
    this.height = height;
    this.facing = facing;
  }

  /** A plain body stays where it is. @param {Body} _player */
  tick(_player) {}

  /** @param {number} share Of the way from the tick before to the last. @returns {Figure} */
  figure(share) {
    const { kind, width, height, facing, frame, before } = this;
    const [x, y] = [before.x + share * (this.x - before.x), before.y + share * (this.y - before.y)];
    return { kind, x, y, width, height, facing, frame };
  }

  /** @param {number} x @param {number} y */
  boxAt(x = this.x, y = this.y) {
    const [width, height] = [this.width - 2 * SKIN, this.height - 2 * SKIN];
    return { x: x - width / 2, y: y - height / 2, width, height };
  }

  forces() {
    const { x, y, width, height } = this.boxAt();
    return this.world.forcesOn(x, y, width, height);
  }

  /**
   * One tick of gravity, lift, drag and motion. Returns whether a wall stopped it.
   * @param {number} weight Gravity's factor. @param {boolean} climbs Whether it steps up single cells.
   */
  move(weight = 1, climbs = false) {
    const { buoyancy, kept } = this.forces();
    this.before = { x: this.x, y: this.y };
    this.vx *= kept;
    this.vy = Math.min((this.vy + GRAVITY * TICK * (weight - buoyancy)) * kept, MAX_FALL);
    const isBlocked = this.#slide("x", this.vx * TICK) && !(climbs && this.#stepUp(Math.sign(this.vx)));
    if (isBlocked) this.vx = 0;
    const hasHit = this.#slide("y", this.vy * TICK);
    this.isGrounded = hasHit && this.vy > 0;
    if (hasHit) this.vy = 0;
    return isBlocked;
  }

  /** @param {number} x @param {number} y */
  fits(x, y) {
    return !this.#touches(this.boxAt(x, y));
  }

  /** @param {import("../cenote/chunks.js").Box} box */
  #touches(box) {
    for (const [x, y] of placesIn(box))
      if (!this.world.contains(x, y) || isGround(this.world, x, y)) return true;
    return false;
  }

  /**
   * Tests each line of cells that the leading edge enters, so no speed carries it through a wall.
   * @param {"x" | "y"} axis @param {number} distance @returns {boolean} Whether it met ground.
   */
  #slide(axis, distance) {
    const way = Math.sign(distance);
    const side = axis === "x" ? "width" : "height";
    const edge = this[axis] + way * (this[side] / 2 - SKIN);
    for (let line = Math.floor(edge); line !== Math.floor(edge + distance); ) {
      line += way;
      if (!this.#touches({ ...this.boxAt(), [axis]: line, [side]: 1 })) continue;
      this[axis] = line + Number(way < 0) - (way * this[side]) / 2;
      return true;
    }
    this[axis] += distance;
    return false;
  }

  /** @param {number} way */
  #stepUp(way) {
    const [x, y] = [this.x + way / 8, Math.floor(this.y + this.height / 2 - SKIN) - this.height / 2];
    if (!this.fits(this.x, y) || !this.fits(x, y)) return false;
    [this.x, this.y] = [x, y];
    return true;
  }
}
