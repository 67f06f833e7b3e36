/** One step: its rules in order, and those that all worlds share. Cenote's docs/simulation.md specifies them. */
import { Board, FREE, isWet } from "./board.js";
import { CHUNK, overlap, placesIn, scaled } from "./chunks.js";
import { spread } from "./classic.js";
import { Coins } from "./coins.js";
import { level, ROUND, sort } from "./level.js";
import { drift, GAS, LIQUID, Materials, POWDER, rise, runSprings, sink, slide } from "./materials.js";
import { change } from "./reactions.js";

/** @import { Box, Chunks } from "./chunks.js" */
/** @import { Tables } from "./tables.js" */
/** @typedef {(x: number, y: number, block: number) => void} SetBlock */

/** Steps the chunks in a box. Each rule finds all that it will do, and only then does it. */
export class Stepper {
  #tables;

  /**
   * @param {Tables} tables @param {Chunks} chunks @param {Box} running In chunks.
   * @param {SetBlock} setBlock How a reaction changes a block. It must tell the board.
   */
  constructor(tables, chunks, running, setBlock) {
    this.#tables = tables;
    this.setBlock = setBlock;
    this.materials = new Materials(tables);
    this.board = new Board(chunks, running, tables.model === "level" ? ROUND : 1);
    this.coins = new Coins(0n, 0);
    const cells = overlap(scaled(running, CHUNK), chunks.bounds);
    /** Each with the part of it that runs. */
    this.springs = tables.springs
      .map((spring) => ({ spring, part: overlap(spring, cells) }))
      .filter(({ part }) => part.width && part.height);
    for (const { part } of this.springs) {
      for (const [x, y] of placesIn(scaled(part, 1 / CHUNK))) this.board.include(x * CHUNK, y * CHUNK);
    }
  }

  /** @param {number} number */
  step(number) {
    const { model, seed, height, drain_depth } = this.#tables;
    const { board, materials } = this;
    if (!board.awake.length && !this.springs.length) return;
    this.coins = new Coins(BigInt(seed), number);
    board.beginStep();

    this.#fall();
    if (materials.has(POWDER)) sink(this);
    if (materials.has(GAS)) rise(this);
    if (model === "level") sort(this);

    this.#drain(height - drain_depth);
    runSprings(this);
    change(this);

    if (materials.has(POWDER)) slide(this);
    if (materials.has(GAS)) drift(this);
    if (model === "level") level(this);
    else spread(this);
    board.endStep();
  }

  /** Whether viscosity keeps a drop where it is in this step. @param {number} spot */
  isHeld(spot) {
    const viscosity = this.materials.viscosity[this.board.at(spot)];
    return viscosity > 0 && this.coins.holds(this.board.x(spot), viscosity);
  }

  /** Swaps two cells, unless either holds a drop that is held. @param {number} one @param {number} other */
  trySwap(one, other) {
    if (this.isHeld(one) || this.isHeld(other)) return false;
    this.board.swap(one, other);
    return true;
  }

  /** @param {number} spot */
  movesAt(spot) {
    return this.materials.moves[this.board.at(spot)];
  }

  #fall() {
    const { board } = this;
    /** @param {number} spot */
    const isHeavy = (spot) => this.movesAt(spot) & (LIQUID | POWDER);
    const stacks = [];
    for (const foot of board.awake) {
      if (board.at(board.below(foot)) !== FREE || !isHeavy(foot)) continue;
      board.wake(foot);
      let height = 0;
      for (let spot = foot; isHeavy(spot) && !this.isHeld(spot); spot = board.above(spot)) height++;
      if (height) stacks.push(foot, height);
    }
    for (let at = 0; at < stacks.length; at += 2) board.lower(stacks[at], stacks[at + 1]);
  }

  /** @param {number} top */
  #drain(top) {
    const { board } = this;
    if ((board.running.y + board.running.height) * CHUNK <= top) return;
    for (const spot of board.awake) {
      if (board.y(spot) >= top && isWet(board.at(spot))) board.put(spot, FREE);
    }
  }
}
