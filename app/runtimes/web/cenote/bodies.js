/** Bodies of liquid in the `level` model: which cells rest, and which are joined to which. */
import { FREE } from "./board.js";
import { LIQUID } from "./materials.js";

/** @import { Board } from "./board.js" */
/** @import { Stepper } from "./step.js" */

/** Notes on the board. */
const [RESTING, LOOSE, GATHERED] = [1, 2, 3];

/** All the liquid that is joined to an awake drop, since a body acts as one. @param {Stepper} stepper */
export function stirredLiquid(stepper) {
  const { board, materials } = stepper;
  const isLiquid = materials.moves.map((moves) => Number(moves === LIQUID));
  const spots = gather(board, board.awake, isLiquid, GATHERED);
  board.eraseNotes(spots);
  return spots;
}

/** Liquid of a rank and more, the *mass*, which levels against what is lighter, the *room*. */
export class Bodies {
  /** The cells of each body. @type {number[][]} */
  all = [];
  #spots;
  #isRoom;

  /**
   * It leaves notes on the board until `release`.
   * @param {Stepper} stepper @param {number[]} spots Of liquid.
   * @param {number} rank With 1, all liquid is mass and the free cells are room.
   */
  constructor({ board, materials }, spots, rank) {
    const { moves, rank: ranks } = materials;
    const isMass = moves.map((kind, cell) => Number(kind === LIQUID && ranks[cell] >= rank));
    this.#isRoom = moves.map((kind, cell) =>
      Number(rank > 1 ? kind === LIQUID && !isMass[cell] : cell === FREE),
    );
    this.#spots = spots;
    this.board = board;
    for (const foot of spots) {
      const below = board.at(board.below(foot));
      if (below !== FREE && !this.#isRoom[below]) continue;
      for (let spot = foot; isMass[board.at(spot)]; spot = board.above(spot)) board.note(spot, LOOSE);
    }
    for (const spot of spots) {
      if (isMass[board.at(spot)] && !board.noteAt(spot))
        this.all.push(gather(board, [spot], isMass, RESTING));
    }
  }

  /** @param {number} spot */
  isRoom(spot) {
    return this.#isRoom[this.board.at(spot)] === 1;
  }

  /** @param {number} spot */
  isResting(spot) {
    return this.board.noteAt(spot) === RESTING;
  }

  /** Whether it is mass that is falling or sinking. @param {number} spot */
  isLoose(spot) {
    return this.board.noteAt(spot) === LOOSE;
  }

  release() {
    this.board.eraseNotes(this.#spots);
  }
}

/**
 * Floods out from some cells, through those that belong and have no note, and leaves one on each.
 * @param {Board} board @param {number[]} starts @param {Uint8Array} belongs By cell. @param {number} note
 */
function gather(board, starts, belongs, note) {
  /** @type {number[]} */
  const found = [];
  /** @param {number} spot */
  const visit = (spot) => {
    if (board.noteAt(spot) || !belongs[board.at(spot)]) return;
    board.note(spot, note);
    found.push(spot);
  };
  starts.forEach(visit);
  for (const spot of found) {
    visit(board.left(spot));
    visit(board.right(spot));
    visit(board.above(spot));
    visit(board.below(spot));
  }
  return found;
}
