/** How the player changes the world: digging, pouring, building and bombs. */
import { contains, placesIn } from "../cenote/chunks.js";
import { Body } from "./body.js";
import { isFirm } from "./ground.js";
import { notify } from "./hud.js";

/** @import { Box } from "../cenote/chunks.js" */
/** @import { Game } from "./game.js" */

const REACH = 12;
const DIG_TICKS = 4;
const LARGEST_HOLLOW = 4000;
const THROW_SPEED = 34;
const FUSE_TICKS = 70;
const FLASH_TICKS = 14;
const BLAST_RADIUS = 6.5;

export class Tools {
  /** A fuse below 0 counts the ticks since the blast. @type {{body: Body, fuse: number}[]} */
  #bombs = [];
  #restTicks = 0;
  #game;

  /** @param {Game} game */
  constructor(game) {
    this.#game = game;
  }

  tick() {
    const { input } = this.#game;
    const isByKey = input.isDown("KeyX");
    this.#restTicks--;
    if (input.isDown("MouseRight") || input.isDown("KeyE")) this.#put();
    else if ((isByKey || input.isDown("MouseLeft")) && this.#restTicks <= 0) {
      this.#restTicks = DIG_TICKS;
      for (const [x, y] of placesIn(isByKey ? this.#holeAhead() : this.#holeAimedAt())) this.#dig(x, y, 3);
    }
    for (const bomb of this.#bombs) this.#burn(bomb);
    this.#bombs = this.#bombs.filter(({ fuse }) => fuse > -FLASH_TICKS);
  }

  fillHollow() {
    const { world, belt } = this.#game;
    const { x, y } = this.#aim();
    if (!belt.chosen.liquid) return notify("Choose a liquid to fill a hollow with.");
    const count = world.pour(x, y, belt.chosen.liquid, LARGEST_HOLLOW);
    if (!count) notify("Point inside a dry hollow that is not too large.");
  }

  throwBomb() {
    const { world, player } = this.#game;
    const aim = this.#aim();
    const body = new Body(world, { ...player.figure(1), width: 0.75, height: 0.75 });
    body.vx = (THROW_SPEED * (aim.x - player.x)) / REACH + player.vx / 2;
    body.vy = (THROW_SPEED * (aim.y - player.y)) / REACH - 10;
    this.#bombs.push({ body, fuse: FUSE_TICKS });
  }

  lights() {
    return this.#bombs.map(({ body: { x, y }, fuse }) => ({
      x,
      y,
      power: fuse > 0 ? 0.7 : 5 * (1 + fuse / FLASH_TICKS),
    }));
  }

  /** @param {number} share */
  draw(share) {
    const { renderer, input } = this.#game;
    const { ctx } = renderer;
    for (const { body, fuse } of this.#bombs) {
      const radius = fuse > 0 ? 0.5 : BLAST_RADIUS * (0.8 - (0.4 * fuse) / FLASH_TICKS);
      const [x, y, pixels] = renderer.rectOf({ ...body.figure(share), width: radius });
      if (fuse > 0) ctx.fillStyle = fuse % 16 < 8 ? "#f0623c" : "#f4f1e8";
      else ctx.fillStyle = `rgb(255 226 150 / ${(1 + fuse / FLASH_TICKS) ** 3})`;
      ctx.beginPath();
      ctx.arc(x, y, pixels, 0, 2 * Math.PI);
      ctx.fill();
    }
    if (!input.pointer) return;
    const [x, y, width, height] = renderer.rectOf(this.#holeAimedAt());
    ctx.strokeStyle = "#fff6";
    ctx.strokeRect(x + 0.5, y + 0.5, width - 1, height - 1);
  }

  /** Where the pointer is, or as near as the player can reach. */
  #aim() {
    const { input, renderer, player } = this.#game;
    if (!input.pointer) return { x: player.x + 4 * player.facing, y: player.y - 1 };
    const { x, y } = renderer.placeUnder(input.pointer);
    const share = Math.min(1, REACH / Math.hypot(x - player.x, y - player.y));
    return { x: player.x + share * (x - player.x), y: player.y + share * (y - player.y) };
  }

  /** @returns {Box} */
  #holeAimedAt() {
    const { x, y } = this.#aim();
    return { x: Math.floor(x) - 1, y: Math.floor(y) - 1, width: 3, height: 3 };
  }

  /** The cells in the way of where the keys lead. */
  #holeAhead() {
    const { input, player } = this.#game;
    const box = player.boxAt();
    if (input.isDown("KeyS")) return { ...box, height: box.height + 1 };
    const ahead = { x: box.x + Math.min(0, 2 * player.facing), width: box.width + 2 };
    return { ...(input.isDown("Space") ? box : ahead), y: box.y - 1, height: box.height + 1 };
  }

  /** @param {number} x @param {number} y @param {number} crumbs */
  #dig(x, y, crumbs) {
    const { world, particles, belt } = this.#game;
    const firm = isFirm(world, x, y) ? world.materialAt(x, y) : undefined;
    if (!firm && !world.blockAt(x, y)) return;
    const colour = firm?.colour ?? belt.colourOf(world.blockAt(x, y));
    particles.burst(crumbs, { x: x + 0.5, y: y + 0.5, vy: -6, colour }, 9);
    world.setBlock(x, y, 0);
    if (firm) world.setLiquid(x, y, 0);
  }

  #put() {
    const { world, player, belt } = this.#game;
    const { liquid, block } = belt.chosen;
    const taken = [...placesIn(player.boxAt())];
    const isFluid = ["liquid", "gas"].includes(world.file.liquids.get(liquid)?.moves ?? "");
    for (const [x, y] of placesIn(this.#holeAimedAt())) {
      const cell = { x, y, width: 1, height: 1 };
      if ((block && world.blockAt(x, y)) || (!isFluid && taken.some(([x, y]) => contains(cell, x, y))))
        continue;
      if (block) world.setBlock(x, y, block);
      else if (!world.liquidAt(x, y)) world.setLiquid(x, y, liquid);
    }
  }

  /** @param {{body: Body, fuse: number}} bomb */
  #burn(bomb) {
    const { body } = bomb;
    if (--bomb.fuse === 0) this.#blast(body);
    if (bomb.fuse <= 0) return;
    const { vx, vy } = body;
    if (body.move()) body.vx = -0.4 * vx;
    if (body.isGrounded) [body.vx, body.vy] = [0.7 * body.vx, -0.35 * vy];
    this.#game.particles.burst(1, { x: body.x, y: body.y - 0.5, colour: "#ffe27a", weight: 0, ticks: 8 }, 5);
  }

  /** @param {Body} bomb */
  #blast(bomb) {
    const { particles, camera, player, entities } = this.#game;
    const side = 2 * BLAST_RADIUS;
    for (const [x, y] of placesIn({
      x: bomb.x - side / 2,
      y: bomb.y - side / 2,
      width: side,
      height: side,
    })) {
      if (Math.hypot(x + 0.5 - bomb.x, y + 0.5 - bomb.y) < BLAST_RADIUS) this.#dig(x, y, 1);
    }
    for (const body of [player, ...entities.values()]) {
      const [dx, dy] = [body.x - bomb.x, body.y - bomb.y - 2];
      const distance = Math.hypot(dx, dy) + 0.1;
      const push = (55 * Math.max(0, 1 - distance / side)) / distance;
      body.vx += push * dx;
      body.vy += push * dy;
    }
    particles.burst(60, { x: bomb.x, y: bomb.y, colour: "#ffb347", weight: 0.3, ticks: 22 }, 36);
    bomb.before = { x: bomb.x, y: bomb.y };
    camera.shake();
  }
}
