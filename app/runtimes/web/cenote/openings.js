/** The places into which a body of liquid can push, in the `level` model. */

/** @import { Bodies } from "./bodies.js" */

/**
 * @typedef {object} Opening
 * @property {number} spot
 * @property {number} feeder The cell of the body from which it is fed.
 * @property {boolean} isJet
 * @property {number} order Of two openings in one cell, the lower counts.
 */

const [TOP, FLOOR, LEDGE, JET] = [0, 1, 2, 3];
/** How far liquid may run along a floor in one step. At 1 it would heap up like sand. */
const RUN = 3;
const JET_REACH = 24;
const WIDEST_STREAM = 12;

/** @param {Bodies} bodies @param {number[]} body @param {number} highest Only openings below this row matter. */
export function openingsOf(bodies, body, highest) {
  const { board } = bodies;
  /** @type {Map<number, Opening>} */
  const openings = new Map();
  /** @param {number} spot @param {number} feeder @param {number} kind @param {number} side */
  const add = (spot, feeder, kind, side) => {
    const order = side > 0 ? kind + JET : kind;
    if (board.y(spot) <= highest || order > (openings.get(spot)?.order ?? order)) return;
    openings.set(spot, { spot, feeder, isJet: kind === JET, order });
  };
  /** @param {number} feeder @param {number} side */
  const addBeside = (feeder, side) => {
    let next = board.beside(feeder, side);
    const isUnsupported = bodies.isRoom(next) && bodies.isRoom(board.below(next));
    if (isUnsupported && !bodies.isResting(board.below(feeder))) add(board.below(next), feeder, LEDGE, side);
    if (isUnsupported || bodies.isLoose(next)) {
      const end = jetEnd(bodies, feeder, side);
      if (end) add(end, feeder, JET, side);
    }
    for (let run = 0; run < RUN && bodies.isRoom(next) && !bodies.isRoom(board.below(next)); run++) {
      add(next, feeder, FLOOR, side);
      next = board.beside(next, side);
    }
  };
  for (const feeder of body) {
    if (bodies.isRoom(board.above(feeder))) add(board.above(feeder), feeder, TOP, 0);
    if (!bodies.isResting(board.left(feeder))) addBeside(feeder, -1);
    if (!bodies.isResting(board.right(feeder))) addBeside(feeder, 1);
  }
  return [...openings.values()];
}

/**
 * A jet passes sideways through falling liquid, and comes out on its far side.
 * @param {Bodies} bodies @param {number} feeder @param {number} side @returns {number} A spot, or 0.
 */
function jetEnd(bodies, feeder, side) {
  const { board } = bodies;
  // Every other row spouts, so that a waterfall widens by one cell in two rows.
  if (board.y(feeder) % 2 === 0) return 0;
  // A stream that has reached the ground rests too, but has no pressure behind its faces.
  let behind = feeder;
  for (let far = 0; far < WIDEST_STREAM && bodies.isResting(behind); far++)
    behind = board.beside(behind, -side);
  if (bodies.isRoom(behind) || bodies.isLoose(behind)) return 0;
  let end = board.beside(feeder, side);
  for (let far = 1; far < JET_REACH && bodies.isLoose(end); far++) end = board.beside(end, side);
  return bodies.isRoom(end) ? end : 0;
}
