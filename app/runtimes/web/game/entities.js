/** What the editor's entities do in this game. Each kind has a behaviour, and a still one just shows. */
import { overlap } from "../cenote/chunks.js";
import { Body } from "./body.js";

/** @import { Entity, World } from "../cenote/world.js" */

const FRICTION = 0.8;
const WALK_SPEED = 3;

/** It falls, floats, and can be pushed. */
class Crate extends Body {
  /** @param {Body} player */
  tick(player) {
    const { width, height } = overlap(this.boxAt(), player.boxAt());
    if (width && height && player.vx * (this.x - player.x) > 0) this.vx = 1.2 * player.vx;
    else if (this.isGrounded) this.vx *= FRICTION;
    this.move(1, width * height > 0);
  }
}

/** It wanders, rests, and turns at walls. */
class Creature extends Body {
  #walks = false;

  tick() {
    if (Math.random() < 0.015) {
      this.#walks = Math.random() < 0.6;
      if (Math.random() < 0.2) this.facing *= -1;
    }
    if (this.isGrounded || this.forces().liquid) this.vx = this.#walks ? this.facing * WALK_SPEED : 0;
    if (this.move(1, true)) this.facing *= -1;
    this.frame = this.vx ? Math.floor(2 * this.x) % 2 : 0;
  }
}

/** @type {Map<string, typeof Body>} */
const BEHAVIOURS = new Map([
  ["body", Crate],
  ["creature", Creature],
]);

/** @param {World} world @param {Entity} entity */
export function bodyOf(world, entity) {
  return new (BEHAVIOURS.get(world.file.kinds.get(entity.kind)?.behaviour ?? "still") ?? Body)(world, entity);
}
