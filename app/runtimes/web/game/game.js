/** What happens in a tick, and what a frame shows. */
import { contains, scaled } from "../cenote/chunks.js";
import { CHUNK } from "../cenote/world.js";
import { Belt } from "./belt.js";
import { Camera } from "./camera.js";
import { bodyOf } from "./entities.js";
import { notify, toggleKeys } from "./hud.js";
import { Input } from "./input.js";
import { Lighting } from "./lighting.js";
import { Particles } from "./particles.js";
import { Player } from "./player.js";
import { download, load, save } from "./saves.js";
import { Tools } from "./tools.js";
import { Touching } from "./touching.js";

/** @import { Renderer } from "../cenote/view/renderer.js" */
/** @import { World } from "../cenote/world.js" */
/** @import { Body } from "./body.js" */

export class Game {
  /** The entities of the chunks that run, by id. @type {Map<number, Body>} */
  entities = new Map();

  /** @param {World} world @param {Renderer} renderer */
  constructor(world, renderer) {
    this.world = world;
    this.renderer = renderer;
    this.input = new Input(renderer.ctx.canvas);
    this.camera = new Camera(world, renderer.ctx.canvas);
    this.lighting = new Lighting(world);
    this.particles = new Particles(world);
    this.belt = new Belt(world, renderer.art);
    this.player = new Player(world, this.input, this.particles);
    this.tools = new Tools(this);
    this.touching = new Touching(this);
    world.on("chunkEntered", ({ entities }) => {
      for (const entity of entities) this.entities.set(entity.id, bodyOf(world, entity));
    });
    world.on("chunkLeft", ({ entities }) => {
      for (const { id } of entities) this.entities.delete(id);
    });
    this.#bindKeys();
    this.#goHome();
  }

  tick() {
    const { world, player } = this;
    if (!world.contains(player.x, player.y)) this.#goHome(); // The live link may have shrunk the world.
    world.setFocus(player.x, player.y);
    this.tools.tick();
    world.step();
    player.tick();
    const running = scaled(world.running, CHUNK);
    for (const body of this.entities.values()) if (contains(running, body.x, body.y)) body.tick(player);
    this.touching.tick();
    this.particles.tick();
    this.input.endTick();
  }

  /** @param {number} share How far it is from the last tick to the next. @param {number} seconds Since the last frame. */
  draw(share, seconds) {
    const { renderer, tools } = this;
    const player = this.player.figure(share);
    const others = this.touching.figures(share);
    this.camera.follow(player, seconds);
    if (!renderer.draw(this.camera.shot(), [...others, player])) return;
    this.lighting.draw(renderer, [{ ...player, power: 1.5 }, ...tools.lights()]);
    this.particles.draw(renderer, share);
    tools.draw(share);
  }

  /** @param {{x: number, y: number}} place */
  moveTo({ x, y }) {
    this.player.placeNear(x, y);
    this.camera.jumpTo(this.player);
    this.world.setFocus(this.player.x, this.player.y);
  }

  #goHome() {
    const [x, y] = this.world.file.tables.home;
    this.moveTo(this.world.entities().find(({ kind }) => kind === "spawn") ?? { x, y });
  }

  #bindKeys() {
    /** @param {(game: Game) => Promise<string>} act */
    const reported = (act) => () => act(this).then(notify, (error) => notify(error.message));
    /** @type {Record<string, () => void>} */
    const actions = {
      KeyF: () => this.tools.fillHollow(),
      KeyQ: () => this.tools.throwBomb(),
      KeyR: () => this.#goHome(),
      KeyK: reported(save),
      KeyL: reported(load),
      KeyP: reported(download),
      KeyH: toggleKeys,
      KeyN: () => this.lighting.toggle(),
      Minus: () => this.camera.zoom(-1),
      Equal: () => this.camera.zoom(1),
    };
    this.input.onPress = (key) => {
      if (key.startsWith("Digit")) this.belt.choose((Number(key.at(-1)) + 9) % 10);
      else actions[key]?.();
    };
    this.input.onWheel = (way) => this.belt.turn(way);
  }
}
