/** The `classic` model's own rule: liquid that cannot fall steps to a free side. */
import { FREE } from "./board.js";
import { LIQUID } from "./materials.js";
import { chooseSides } from "./sides.js";

/** @param {import("./step.js").Stepper} stepper */
export function spread(stepper) {
  const { board } = stepper;
  chooseSides(
    stepper,
    LIQUID,
    (spot, side) => board.at(side) === FREE && !board.isMarked(spot) && board.at(board.below(spot)) !== FREE,
    (spot, side) => stepper.trySwap(spot, side),
  );
}
