/** Which liquid comes out of an opening: a hole in a tank lets out the water beside it, and not the oil on top. */
import { LIQUID } from "./materials.js";

/** @import { Bodies } from "./bodies.js" */
/** @import { Pair } from "./pressure.js" */
/** @import { Stepper } from "./step.js" */

const WAITS = 0;

/** Sets the pairs' outlets, and returns those that need not wait. @param {Stepper} stepper @param {Bodies} bodies @param {Pair[]} pairs */
export function withOutlets(stepper, bodies, pairs) {
  const { board } = stepper;
  return [...grouped(pairs, ({ body }) => body)].flatMap((ofBody) => {
    const unlike = ofBody.filter(({ isNatural }) => !isNatural);
    for (const group of grouped(unlike, ({ opening }) => board.at(opening.feeder))) {
      if (!shareOut(stepper, bodies, group, (spot) => board.above(spot))) {
        shareOut(stepper, bodies, group, (spot) => board.below(spot));
      }
    }
    const natural = ofBody.filter(({ isNatural }) => isNatural);
    return natural.length ? natural : ofBody.filter(({ outlet }) => outlet !== WAITS);
  });
}

/**
 * Gives each pair a cell at an edge of the liquid that they all want. Returns whether it has such an edge.
 * @param {Stepper} stepper @param {Bodies} bodies @param {Pair[]} pairs @param {(spot: number) => number} beyond
 */
function shareOut(stepper, bodies, pairs, beyond) {
  const { board } = stepper;
  const wanted = board.at(pairs[0].opening.feeder);
  /** @param {number} one @param {number} other */
  const byPlace = (one, other) => board.x(one) - board.x(other) || board.y(one) - board.y(other);
  const offers = pairs[0].body
    .filter((spot) => board.at(spot) === wanted && board.at(beyond(spot)) !== wanted)
    .filter((spot) => stepper.movesAt(beyond(spot)) === LIQUID && bodies.isResting(board.above(spot)))
    .sort(byPlace);
  if (!offers.length) return false;
  pairs.sort((one, other) => byPlace(one.source, other.source));
  const nearest = offers.filter((spot) => byPlace(spot, pairs[0].source) < 0).length;
  for (const [place, pair] of pairs.entries()) {
    pair.outlet = place < offers.length ? offers[(nearest + place) % offers.length] : WAITS;
    pair.isNatural = pair.outlet !== WAITS && board.at(beyond(pair.outlet)) === board.at(pair.source);
  }
  return true;
}

/** @param {Pair[]} pairs @param {(pair: Pair) => unknown} keyOf */
function grouped(pairs, keyOf) {
  /** @type {Map<unknown, Pair[]>} */
  const groups = new Map();
  for (const pair of pairs) {
    const key = keyOf(pair);
    if (!groups.get(key)?.push(pair)) groups.set(key, [pair]);
  }
  return groups.values();
}
