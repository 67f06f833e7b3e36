/** A box that falls, floats, and slides among the world's cells. Lengths are in cells, and times in seconds. */
import { placesIn } from "../cenote/chunks.js";
import { STEPS_PER_SECOND } from "../cenote/world.js";
import { isClear, reach, SKIN } from "./ground.js";

/** @import { Figure } from "../cenote/view/renderer.js" */
/** @import { World } from "../cenote/world.js" */

export const TICK = 1 / STEPS_PER_SECOND;
export const GRAVITY = 60;
const MAX_FALL = 60;
/** The steepest slope that can be walked, in cells up for one across. */
const STEEPEST = 2;

export class Body {
  vx = 0;
  vy = 0;
  frame = 0;
  isGrounded = false;
  /** Whether platforms let it fall. */
  dropsThrough = false;

  /** @param {World} world @param {Figure} figure */
  constructor(world, figure) {
    const { kind, x, y, width, height, facing } = figure;
    /** As it was placed. */
    this.placed = figure;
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
    return { ...this.placed, kind, x, y, width, height, facing, frame };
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
    this.vx *= kept;
    this.vy = Math.min((this.vy + GRAVITY * TICK * (weight - buoyancy)) * kept, MAX_FALL);
    return this.travel(climbs);
  }

  /** One tick of motion at its velocity. Returns whether a wall stopped it. @param {boolean} climbs */
  travel(climbs) {
    this.before = { x: this.x, y: this.y };
    const isBlocked = this.#walk(this.vx * TICK) && !(climbs && this.#stepUp(Math.sign(this.vx)));
    if (isBlocked) this.vx = 0;
    const hasHit = this.#slide("y", this.vy * TICK);
    this.isGrounded = hasHit && this.vy > 0;
    if (hasHit) this.vy = 0;
    return isBlocked;
  }

  /** @param {number} x @param {number} y */
  fits(x, y) {
    return isClear(this.world, this.boxAt(x, y));
  }

  /** The table's rows for the blocks that it is in, or this near to. */
  blocksNear(margin = 0) {
    const { x, y, width, height } = this.boxAt();
    const box = { x: x - margin, y: y - margin, width: width + 2 * margin, height: height + 2 * margin };
    return [...placesIn(box)].flatMap(([x, y]) => this.world.blockInfo(x, y) ?? []);
  }

  /** @param {"x" | "y"} axis @param {number} distance @returns {boolean} Whether it met ground. */
  #slide(axis, distance) {
    const lands = axis === "y" && distance > 0 && !this.dropsThrough;
    const gone = reach(this.world, this.boxAt(), axis === "x" ? 0 : 1, distance, lands);
    this[axis] += gone;
    return gone !== distance;
  }

  /** Slides sideways, and follows a slope up or down. @param {number} distance */
  #walk(distance) {
    const [goal, level, rise] = [this.x + distance, this.y, Math.abs(distance) * STEEPEST + 4 * SKIN];
    const isSloped = this.blocksNear(rise).some(({ polygons }) => polygons.length);
    let isBlocked = this.#slide("x", distance);
    if (isSloped && isBlocked) {
      this.#slide("y", -rise);
      isBlocked = this.#slide("x", goal - this.x);
      this.#slide("y", level - this.y);
    } else if (isSloped && this.isGrounded && this.vy >= 0 && !this.#slide("y", rise)) this.y = level;
    return isBlocked;
  }

  /** @param {number} way */
  #stepUp(way) {
    const [x, y] = [this.x + way / 8, Math.floor(this.y + this.height / 2 - SKIN) - this.height / 2];
    if (!this.fits(this.x, y) || !this.fits(x, y)) return false;
    [this.x, this.y] = [x, y];
    this.#slide("y", 1);
    return true;
  }
}
