/** Choosing sides: how the drops that may go left or right settle who goes where. */

/** @import { Stepper } from "./step.js" */

/**
 * @param {Stepper} stepper @param {number} moves The kind of material that goes.
 * @param {(spot: number, side: number) => boolean} mayGo Whether a drop may ask for the cell at its side.
 * @param {(spot: number, side: number) => void} go Is called once all have chosen.
 */
export function chooseSides(stepper, moves, mayGo, go) {
  const { board, coins } = stepper;
  /** @param {number} spot */
  const isHeads = (spot) => coins.isHeads(board.x(spot), board.y(spot));
  // A cell that is asked for has a note of the drop that wins it.
  const asked = [];
  for (const spot of board.awake) {
    if (stepper.movesAt(spot) !== moves) continue;
    const left = board.left(spot);
    const right = board.right(spot);
    const mayLeft = mayGo(spot, left);
    const mayRight = mayGo(spot, right);
    if (!mayLeft && !mayRight) continue;
    board.wake(spot);
    const goesLeft = mayLeft && (!mayRight || isHeads(spot));
    const side = goesLeft ? left : right;
    if (!board.noteAt(side)) asked.push(side);
    else if (isHeads(side) === goesLeft) continue; // Heads lets in the one from the left.
    board.note(side, spot);
  }
  for (const side of asked) go(board.noteAt(side), side);
  board.eraseNotes(asked);
}
