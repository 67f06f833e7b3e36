/** Pressure in the `level` model: pairing a body's highest cells with the lowest places next to it. */
import { openingsOf } from "./openings.js";

/** @import { Bodies } from "./bodies.js" */
/** @import { Opening } from "./openings.js" */
/** @import { Stepper } from "./step.js" */

/**
 * @typedef {object} Pair
 * @property {number[]} body
 * @property {number} source The cell that leaves.
 * @property {Opening} opening
 * @property {number} outlet The cell whose liquid comes out of the opening.
 * @property {boolean} isNatural Whether no drop would be seen to jump into another liquid's midst.
 */

const LEAST_MOVES = 4;

/**
 * This step's moves, each strictly down. A body makes its jets, its steepest few, and 1 in `slowness` of the rest.
 * @param {Stepper} stepper @param {Bodies} bodies @param {(spot: number) => boolean} isSource @param {number} slowness
 */
export function pairsOf(stepper, bodies, isSource, slowness) {
  const { board, coins } = stepper;
  /** @param {Pair} pair */
  const lotOf = ({ source }) => {
    const [high, low] = coins.ties.at(board.x(source), board.y(source));
    return (BigInt(high) << 32n) | BigInt(low);
  };
  /** By the opening's spot, which two bodies may have picked. @type {Map<number, Pair>} */
  const pairs = new Map();
  for (const body of bodies.all) {
    for (const pair of pairsIn(stepper, bodies, body, body.filter(isSource), slowness)) {
      board.wake(pair.source);
      const rival = pairs.get(pair.opening.spot);
      if (!rival || lotOf(pair) < lotOf(rival)) pairs.set(pair.opening.spot, pair);
    }
  }
  return [...pairs.values()];
}

/**
 * @param {Stepper} stepper @param {Bodies} bodies @param {number[]} body @param {number[]} sources
 * @param {number} slowness @returns {Pair[]}
 */
function pairsIn(stepper, bodies, body, sources, slowness) {
  const { board } = stepper;
  if (!sources.length) return [];
  const highest = sources.reduce((y, spot) => Math.min(y, board.y(spot)), Infinity);
  const openings = openingsOf(bodies, body, highest);
  if (!openings.length) return [];
  const lowest = openings.reduce((y, { spot }) => Math.max(y, board.y(spot)), 0);
  const tops = sources.filter((spot) => board.y(spot) < lowest).map((spot) => ({ spot }));
  // Within a row, liquid leaves far from where it arrives and arrives near where it leaves, so that a thin film
  // moves as one piece.
  const highs = lowestFirst(stepper, tops, openings).reverse();
  const lows = lowestFirst(stepper, openings, tops);
  /** @param {Opening} low @param {number} place */
  const isDownhill = (low, place) => place < highs.length && board.y(highs[place].spot) < board.y(low.spot);
  const possible = lows.filter(isDownhill).length;
  return lows
    .filter((low, place) => low.isJet || slowness * (place - LEAST_MOVES) < possible)
    .filter(isDownhill) // Once one is not, none after it is, so the places stay.
    .map((opening, place) => {
      const source = highs[place].spot;
      return {
        body,
        source,
        opening,
        outlet: source,
        isNatural: board.at(source) === board.at(opening.feeder),
      };
    });
}

/**
 * By row, and then nearest to the middle of `others` first. A coin says which side goes first.
 * @template {{spot: number}} End
 * @param {Stepper} stepper @param {End[]} ends @param {{spot: number}[]} others
 */
function lowestFirst({ board, coins }, ends, others) {
  const mean = others.reduce((sum, { spot }) => sum + board.x(spot), 0) / others.length;
  const middle = mean % 2 === 0.5 ? mean - 0.5 : Math.round(mean); // A half goes to the even number.
  return ends
    .map((end) => {
      const offset = board.x(end.spot) - middle;
      const y = board.y(end.spot);
      const side = Number(offset > 0) ^ (coins.ties.at(0, y)[1] & 1);
      return { end, y, far: 2 * Math.abs(offset) + side };
    })
    .sort((one, other) => other.y - one.y || one.far - other.far)
    .map(({ end }) => end);
}
