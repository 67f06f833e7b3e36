/** The player runs, jumps, flies, climbs steps and ladders, and swims. */
import { placesIn } from "../cenote/chunks.js";
import { Body, GRAVITY, TICK } from "./body.js";
import { isFirm } from "./ground.js";

/** @import { World } from "../cenote/world.js" */
/** @import { Input } from "./input.js" */
/** @import { Particles } from "./particles.js" */

const RUN_SPEED = 16;
/** How fast the keys change its speed, on the ground and off it. */
const [GROUND_GRIP, AIR_GRIP] = [130, 95];
const JUMP_SPEED = 29;
const FLYING_SPEED = 22;
const CLIMBING_SPEED = 10;
/** Gravity's factor while it falls, rises with the key let go, and flies. */
const [FALL_WEIGHT, SHORT_JUMP_WEIGHT, FLYING_WEIGHT] = [1.5, 3, -1.6];
/** The push of swimming up or down, in gravities: enough to dive in magma. */
const STROKE = 2.6;
/** A jump still counts this long after leaving a ledge, or before landing. */
const GRACE_TICKS = 5;
/** How far it looks for room, before it digs some. */
const SEARCH = 24;

export class Player extends Body {
  #input;
  #particles;
  #ticksInAir = 0;
  #ticksSinceJumpKey = Infinity;
  #isFlying = false;
  #isClimbing = false;
  #liquid = 0;

  /** @param {World} world @param {Input} input @param {Particles} particles */
  constructor(world, input, particles) {
    super(world, { kind: "character", x: 0, y: 0, width: 1.5, height: 2.75, facing: 1 });
    this.#input = input;
    this.#particles = particles;
  }

  tick() {
    const input = this.#input;
    const run = Number(input.isDown("KeyD")) - Number(input.isDown("KeyA"));
    const { liquid } = this.forces();
    const isHeadDry = this.world.materialAt(this.x, this.boxAt().y)?.moves !== "liquid";
    const swims = liquid !== 0 && !(this.isGrounded && isHeadDry);
    this.facing = run || this.facing;
    const grip = (this.isGrounded || this.#isClimbing ? GROUND_GRIP : AIR_GRIP) * TICK;
    this.vx += Math.max(-grip, Math.min(run * RUN_SPEED - this.vx, grip));
    this.dropsThrough = input.isDown("KeyS");
    if (this.#climb(run)) return;
    this.#jump(swims, isHeadDry);
    this.#showEffects(liquid, isHeadDry);
    this.move(this.#weight(swims), run !== 0 && (swims || this.vy >= 0));
    this.frame = !this.isGrounded ? 1 : run ? 1 + (Math.floor(this.x / 1.5) % 2) : 0;
  }

  /** In the nearest place with room for it. @param {number} x @param {number} y */
  placeNear(x, y) {
    const { world } = this;
    const around = { x: x - SEARCH, y: y - SEARCH, width: 2 * SEARCH, height: 2 * SEARCH };
    const [nearest] = [[x, y], ...[...placesIn(around)].map(([x, y]) => [x, y - this.height / 2])]
      .filter(([x, y]) => this.fits(x, y))
      .sort((one, other) => Math.hypot(one[0] - x, one[1] - y) - Math.hypot(other[0] - x, other[1] - y));
    [this.x, this.y] = nearest ?? [Math.min(x, world.width - 1), Math.min(y, world.height - 1)];
    for (const [x, y] of nearest ? [] : placesIn(this.boxAt())) {
      world.setBlock(x, y, 0);
      if (isFirm(world, x, y)) world.setLiquid(x, y, 0);
    }
    this.before = { x: this.x, y: this.y };
    this.vx = this.vy = 0;
  }

  /** Up or down alone takes hold of a ladder, so it can run and jump past. A jump to one side lets go. @param {number} run */
  #climb(run) {
    const input = this.#input;
    const way = Number(input.isDown("KeyS")) - Number(input.isDown("Space"));
    const stays = this.#isClimbing && !this.isGrounded && !(run && input.wasPressed("Space"));
    this.#isClimbing =
      (stays || (way !== 0 && !run)) && this.blocksNear().some(({ shape }) => shape === "ladder");
    if (!this.#isClimbing) return false;
    this.#ticksInAir = 0;
    this.#ticksSinceJumpKey = Infinity;
    this.#isFlying = false;
    this.vy = way * CLIMBING_SPEED;
    this.travel(true);
    this.frame = 1 + (Math.floor(this.y) % 2);
    return true;
  }

  /** @param {boolean} swims @param {boolean} isHeadDry */
  #jump(swims, isHeadDry) {
    const [isHeld, wasPressed] = [this.#input.isDown("Space"), this.#input.wasPressed("Space")];
    this.#ticksInAir = this.isGrounded ? 0 : this.#ticksInAir + 1;
    this.#ticksSinceJumpKey = wasPressed ? 0 : this.#ticksSinceJumpKey + 1;
    const isSurfacing = swims && isHeadDry && isHeld && this.vy <= 0;
    const jumps = isSurfacing || Math.max(this.#ticksInAir, this.#ticksSinceJumpKey) <= GRACE_TICKS;
    if (jumps) {
      this.vy = -JUMP_SPEED;
      this.#ticksInAir = this.#ticksSinceJumpKey = Infinity;
    }
    this.#isFlying = isHeld && !jumps && !swims && (this.#isFlying || wasPressed);
  }

  /** @param {boolean} swims */
  #weight(swims) {
    const isHeld = this.#input.isDown("Space");
    if (swims) return 1 + STROKE * (Number(this.#input.isDown("KeyS")) - Number(isHeld));
    if (this.#isFlying) return this.vy > -FLYING_SPEED ? FLYING_WEIGHT * (this.vy > 0 ? 2 : 1) : 0;
    if (this.vy > GRAVITY * TICK) return FALL_WEIGHT;
    return this.vy < 0 && !isHeld ? SHORT_JUMP_WEIGHT : 1;
  }

  /** @param {number} liquid @param {boolean} isHeadDry */
  #showEffects(liquid, isHeadDry) {
    const { x, y, facing } = this;
    const particles = this.#particles;
    const colour = this.world.file.liquids.get(liquid || this.#liquid)?.colour;
    if (colour && !liquid !== !this.#liquid && Math.abs(this.vy) > 8) {
      particles.burst(14, { x, y: y + 1, vy: -14, colour }, 9);
    }
    if (!isHeadDry && Math.random() < 0.05) {
      particles.burst(1, { x: x + facing / 2, y: y - 1, colour: "#dff3ff", weight: -0.1, ticks: 40 }, 1);
    }
    if (this.#isFlying) {
      const flame = Math.random() < 0.5 ? "#ffe27a" : "#ff8a3c";
      particles.burst(2, { x: x - facing * 0.6, y: y + 0.6, vy: 12, colour: flame, weight: 0, ticks: 12 }, 3);
    }
    this.#liquid = liquid;
  }
}
