/** Reactions and fades. A drop that a change fits, but that chance holds back, keeps itself awake. */
import { WALL } from "./board.js";

/** @import { Board } from "./board.js" */
/** @import { Stepper } from "./step.js" */
/** @import { Change } from "./tables.js" */

/** @param {Stepper} stepper */
export function change(stepper) {
  const { board, materials } = stepper;
  /** @type {Map<number, Change>} */
  const taken = new Map();
  /** @param {number} spot @param {number} drop The one that must stay awake while a change fits the spot. */
  const consider = (spot, drop) => {
    for (const change of materials.changesOf[board.at(spot)]) {
      if (!fits(board, spot, change)) continue;
      board.wake(drop);
      if (!stepper.coins.succeeds(board.x(spot), board.y(spot), change.place, change.chance)) continue;
      taken.set(spot, change);
      return;
    }
  };
  for (const spot of board.awake) {
    const cell = board.at(spot);
    if (materials.changesOf[cell].length && cell !== WALL) consider(spot, spot);
    if (!materials.attacks[cell]) continue;
    for (const next of [board.above(spot), board.below(spot), board.left(spot), board.right(spot)]) {
      if (board.at(next) === WALL) consider(next, spot);
    }
  }
  for (const [spot, { block, gives_block, gives_liquid }] of taken) {
    if (block || gives_block) stepper.setBlock(board.x(spot), board.y(spot), gives_block);
    if (!gives_block) board.put(spot, gives_liquid);
  }
}

/** @param {Board} board @param {number} spot @param {Change} change */
function fits(board, spot, change) {
  if (change.sides === "none") return true;
  if (change.block && board.blockAt(spot) !== change.block) return false;
  if (isCause(board, board.above(spot), change) || isCause(board, board.below(spot), change)) return true;
  if (change.sides === "vertical") return false;
  return isCause(board, board.left(spot), change) || isCause(board, board.right(spot), change);
}

/** @param {Board} board @param {number} spot @param {Change} change */
function isCause(board, spot, { touching, touching_block }) {
  return touching ? board.at(spot) === touching : board.blockAt(spot) === touching_block;
}
