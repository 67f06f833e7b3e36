/** Crumbs, splashes, bubbles and sparks. They are only for show. */
import { GRAVITY, TICK } from "./body.js";
import { isGround } from "./ground.js";

/** @import { Renderer } from "../cenote/view/renderer.js" */
/** @import { World } from "../cenote/world.js" */
/** @typedef {{x: number, y: number, vx: number, vy: number, colour: string, weight: number, ticks: number}} Particle */

const SIDE = 0.25;
const FADING_TICKS = 10;

export class Particles {
  /** @type {Particle[]} */
  #all = [];
  #world;

  /** @param {World} world */
  constructor(world) {
    this.#world = world;
  }

  /**
   * @param {number} count @param {Pick<Particle, "x" | "y" | "colour"> & Partial<Particle>} like
   * @param {number} scatter The most speed that chance adds.
   */
  burst(count, { x, y, colour, vx = 0, vy = 0, weight = 1, ticks = 30 }, scatter) {
    for (let made = 0; made < count; made++) {
      const [angle, speed] = [2 * Math.PI * Math.random(), scatter * Math.sqrt(Math.random())];
      this.#all.push({
        x,
        y,
        colour,
        weight,
        ticks,
        vx: vx + speed * Math.cos(angle),
        vy: vy + speed * Math.sin(angle),
      });
    }
  }

  tick() {
    for (const each of this.#all) {
      each.vy += each.weight * GRAVITY * TICK;
      each.x += each.vx * TICK;
      each.y += each.vy * TICK;
      each.ticks--;
    }
    this.#all = this.#all.filter(({ x, y, ticks }) => ticks > 0 && !isGround(this.#world, x, y));
  }

  /** @param {Renderer} renderer @param {number} share */
  draw(renderer, share) {
    const { ctx } = renderer;
    const ago = (1 - share) * TICK;
    for (const { x, y, vx, vy, colour, ticks } of this.#all) {
      ctx.globalAlpha = Math.min(1, ticks / FADING_TICKS);
      ctx.fillStyle = colour;
      ctx.fillRect(...renderer.rectOf({ x: x - vx * ago, y: y - vy * ago, width: SIDE, height: SIDE }));
    }
    ctx.globalAlpha = 1;
  }
}
