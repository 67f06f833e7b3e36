/**
 * Powder, gas and springs.
 *
 * A drop that could act, but that chance holds back, keeps itself awake.
 */
import { FREE, isWet, WALL } from "./board.js";
import { chooseSides } from "./sides.js";

/** @import { Change, Tables } from "./tables.js" */
/** @import { Stepper } from "./step.js" */

/** How a cell's content moves, as bits that can be tested together. A wall has none. */
export const [EMPTY, LIQUID, POWDER, GAS, STILL] = [1, 2, 4, 8, 16];
const MOVES = { liquid: LIQUID, powder: POWDER, gas: GAS, still: STILL };

/** The table of materials, in arrays that a board's cells index. */
export class Materials {
  moves = new Uint8Array(WALL + 1);
  rank = new Uint8Array(WALL + 1);
  viscosity = new Uint32Array(WALL + 1);
  /** The changes to each material, with their places in the list. @type {(Change & {place: number})[][]} */
  changesOf = Array.from({ length: WALL + 1 }, () => []);
  /** 1 for a material that changes blocks. */
  attacks = new Uint8Array(WALL + 1);
  #kinds = 0;

  /** @param {Tables} tables */
  constructor({ liquids, changes }) {
    this.moves[FREE] = EMPTY;
    for (const { id, moves, rank, viscosity } of liquids) {
      this.moves[id] = MOVES[moves];
      this.rank[id] = rank;
      this.viscosity[id] = viscosity;
      this.#kinds |= MOVES[moves];
    }
    for (const [place, change] of changes.entries()) {
      this.changesOf[change.block ? WALL : change.liquid].push({ ...change, place });
      if (change.block) this.attacks[change.touching] = 1;
    }
  }

  /** @param {number} moves */
  has(moves) {
    return (this.#kinds & moves) !== 0;
  }

  /** @param {number} cell @param {number} than */
  isLighterLiquid(cell, than) {
    return this.moves[cell] === LIQUID && this.rank[cell] < this.rank[than];
  }
}

/** Powder sinks through lighter liquid. @param {Stepper} stepper */
export function sink(stepper) {
  const { board, coins, materials } = stepper;
  const sinking = board.awake.filter((spot) => {
    if (stepper.movesAt(spot) !== POWDER) return false;
    if (!materials.isLighterLiquid(board.at(board.below(spot)), board.at(spot))) return false;
    board.wake(spot);
    return !board.isMarked(spot) && coins.isLively(board.x(spot), board.y(spot));
  });
  for (const spot of sinking) if (stepper.trySwap(spot, board.below(spot))) board.mark(board.below(spot));
}

/** Gas rises through air, liquid and powder. @param {Stepper} stepper */
export function rise(stepper) {
  const { board } = stepper;
  const rising = board.awake.filter((spot) => {
    const above = board.above(spot);
    if (stepper.movesAt(spot) !== GAS || !(stepper.movesAt(above) & (EMPTY | LIQUID | POWDER))) return false;
    board.wake(spot);
    return board.at(above) === FREE || !board.isMarked(above);
  });
  for (const spot of rising) {
    if (stepper.trySwap(spot, board.above(spot)) && board.at(spot) !== FREE) board.mark(spot);
  }
}

/** Powder slides down diagonals. @param {Stepper} stepper */
export function slide(stepper) {
  const { board, materials } = stepper;
  /** @param {number} spot @param {number} powder */
  const yields = (spot, powder) =>
    (stepper.movesAt(spot) & (EMPTY | GAS)) !== 0 ||
    materials.isLighterLiquid(board.at(spot), board.at(powder));
  chooseSides(
    stepper,
    POWDER,
    (spot, side) =>
      (stepper.movesAt(side) & (EMPTY | GAS | LIQUID)) !== 0 &&
      !board.isMarked(spot) &&
      !yields(board.below(spot), spot) &&
      yields(board.below(side), spot),
    (spot, side) => stepper.trySwap(spot, board.below(side)),
  );
}

/** Gas wanders sideways. @param {Stepper} stepper */
export function drift(stepper) {
  const { board, coins } = stepper;
  /** @param {number} spot @param {number} side */
  const mayGo = (spot, side) => {
    if (!(stepper.movesAt(side) & (EMPTY | LIQUID))) return false;
    board.wake(spot);
    return coins.isLively(board.x(spot), board.y(spot));
  };
  chooseSides(stepper, GAS, mayGo, (spot, side) => stepper.trySwap(spot, side));
}

/** @param {Stepper} stepper */
export function runSprings({ board, coins, springs }) {
  for (const { spring, part } of springs) {
    const { liquid, takes } = spring;
    for (let x = part.x; x < part.x + part.width; x++) {
      if (!coins.flows(x, spring.y, spring.rate)) continue;
      for (let row = 0, spot = board.spotAt(x, part.y); row < part.height; row++, spot = board.below(spot)) {
        const cell = board.at(spot);
        if (!takes && cell === FREE) board.put(spot, liquid);
        else if (takes && isWet(cell) && (!liquid || cell === liquid)) board.put(spot, FREE);
      }
    }
  }
}
