/** The `level` model's own rules: heavy liquid sinks, and a body moves its highest cells to lower places. */
import { FREE } from "./board.js";
import { Bodies, stirredLiquid } from "./bodies.js";
import { LIQUID } from "./materials.js";
import { withOutlets } from "./outlets.js";
import { pairsOf } from "./pressure.js";

/** @import { Stepper } from "./step.js" */

/** Layers take turns to level, and each has had one after this many steps. */
export const ROUND = 5;
/** Slow enough that a surface is seen to flow. */
const SURFACE_SLOWNESS = 3;

/** Liquid swaps with a lighter one beneath it. @param {Stepper} stepper */
export function sort(stepper) {
  const { board, coins, materials } = stepper;
  const due = board.awake.filter((spot) => {
    if (!materials.isLighterLiquid(board.at(board.below(spot)), board.at(spot))) return false;
    if (stepper.movesAt(spot) !== LIQUID) return false;
    board.wake(spot);
    return !board.isMarked(spot) && coins.hasTurn(board.x(spot), board.y(spot));
  });
  for (const spot of due) board.note(spot, 1);
  for (const spot of due) if (!board.noteAt(board.above(spot))) stepper.trySwap(spot, board.below(spot));
  board.eraseNotes(due);
}

/** Levels some layers against the lighter ones, and then each body against the air. @param {Stepper} stepper */
export function level(stepper) {
  const spots = stirredLiquid(stepper);
  for (const rank of ranksToLevel(stepper, spots)) levelLayer(stepper, spots, rank);
  levelSurfaces(stepper, spots);
}

/** Those whose turn it is, of the liquids that are here with a lighter one. @param {Stepper} stepper @param {number[]} spots */
function ranksToLevel({ board, coins, materials }, spots) {
  const isHere = new Uint8Array(256);
  for (const spot of spots) isHere[materials.rank[board.at(spot)]] = 1;
  const ranks = [...isHere.keys()].filter((rank) => isHere[rank]);
  return ranks.slice(1).filter((rank) => rank % ROUND === coins.step % ROUND);
}

/** @param {Stepper} stepper @param {number[]} spots @param {number} rank */
function levelLayer(stepper, spots, rank) {
  const { board, materials } = stepper;
  const bodies = new Bodies(stepper, spots, rank);
  /** @param {number} spot */
  const isSource = (spot) =>
    materials.rank[board.at(spot)] === rank &&
    (bodies.isRoom(board.above(spot)) || bodies.isRoom(board.left(spot)) || bodies.isRoom(board.right(spot)));
  const pairs = pairsOf(stepper, bodies, isSource, 1);
  bodies.release();
  for (const { source, opening } of pairs) stepper.trySwap(source, opening.spot);
}

/** @param {Stepper} stepper @param {number[]} spots */
function levelSurfaces(stepper, spots) {
  const { board } = stepper;
  const bodies = new Bodies(stepper, spots, 1);
  /** @param {number} spot */
  const isSource = (spot) => !bodies.isResting(board.above(spot));
  const pairs = withOutlets(stepper, bodies, pairsOf(stepper, bodies, isSource, SURFACE_SLOWNESS));
  bodies.release();
  for (const { source, outlet, opening } of pairs) {
    if (stepper.isHeld(source) || stepper.isHeld(outlet)) continue;
    board.put(opening.spot, board.at(outlet));
    board.put(outlet, board.at(source));
    board.put(source, FREE);
  }
}
