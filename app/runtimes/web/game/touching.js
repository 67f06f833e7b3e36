/**
 * What happens when the player touches something. It goes by what the maker has set in the editor:
 *
 * - a block with the property `damage` sends the player back to where it last stood safely;
 * - an entity's field `says` is shown, one with a `worth` is collected, and the blocks under the entity that it
 *   `opens` are removed.
 */
import { overlap } from "../cenote/chunks.js";
import { element, notify } from "./hud.js";

/** @import { Entity } from "../cenote/world.js" */
/** @import { Body } from "./body.js" */
/** @import { Game } from "./game.js" */

/** How near harm must be to hurt, and how far off it must be for a place to be safe. */
const [HURTS_WITHIN, SAFE_BEYOND] = [0.01, 3];

export class Touching {
  /** The ids of the entities that have been collected or pulled, each with its worth. @type {Map<number, number>} */
  used = new Map();
  /** @type {Set<number>} */
  #touched = new Set();
  /** @type {{x: number, y: number} | null} */
  #safePlace = null;
  #game;

  /** @param {Game} game */
  constructor(game) {
    this.#game = game;
  }

  tick() {
    const { player, entities } = this.#game;
    const before = this.#touched;
    this.#touched = new Set();
    for (const [id, body] of entities) {
      const { width, height } = overlap(body.boxAt(), player.boxAt());
      if (!(width && height)) continue;
      this.#touched.add(id);
      if (!before.has(id) && !this.used.has(id)) this.#meet(id, body);
    }
    this.#checkHarm();
  }

  /** The entities to draw: not those that are collected, and a pulled one faces the other way. @param {number} share */
  figures(share) {
    return [...this.#game.entities].flatMap(([id, body]) => {
      const figure = body.figure(share);
      return this.used.get(id)
        ? []
        : { ...figure, facing: this.used.has(id) ? -figure.facing : figure.facing };
    });
  }

  showScore() {
    const score = [...this.used.values()].reduce((sum, worth) => sum + worth, 0);
    Object.assign(element("#score"), { hidden: !score, textContent: `◆ ${score}` });
  }

  /** @param {number} id @param {Body} body */
  #meet(id, body) {
    const { world, particles, camera } = this.#game;
    const { says, worth, opens } = world.fieldsOf(/** @type {Entity} */ (body.placed));
    if (says) notify(String(says));
    if (opens?.id) {
      const { x, y, width, height } = opens;
      world.fillBlocks({ x: x - width / 2, y: y - height / 2, width, height }, 0);
      camera.shake();
    } else if (!(worth > 0)) return;
    particles.burst(16, { x: body.x, y: body.y, colour: "#fff2b0", weight: 0.2, ticks: 20 }, 10);
    this.used.set(id, Number(worth) || 0);
    this.showScore();
  }

  #checkHarm() {
    const { player, particles, camera } = this.#game;
    /** @param {number} margin */
    const isHarmWithin = (margin) =>
      player.blocksNear(margin).some(({ properties }) => properties.damage > 0);
    if (player.isGrounded && !isHarmWithin(SAFE_BEYOND)) this.#safePlace = { x: player.x, y: player.y };
    if (!this.#safePlace || !isHarmWithin(HURTS_WITHIN)) return;
    particles.burst(24, { x: player.x, y: player.y, colour: "#f0623c" }, 16);
    camera.shake();
    player.placeNear(this.#safePlace.x, this.#safePlace.y);
  }
}
