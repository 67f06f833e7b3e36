/** How a body is moving, and what the liquid around it does to it. */
import { h, setText } from "../ui/dom.js";

/** @import { App } from "../app.js" */
/** @typedef {import("../net/messages.js").CharacterReport["forces"]} Forces */

/** Without the minus of a number that rounds to nothing. @param {number} number */
const figure = (number) => (Number(number.toFixed(2)) || 0).toFixed(2);

/** @param {App} app */
export function bodyReadings({ spec }) {
  const rows = { Velocity: h("dd"), Liquid: h("dd"), Lift: h("dd"), Drag: h("dd") };
  const parts = Object.entries(rows).flatMap(([name, value]) => [h("dt", {}, name), value]);
  const element = h("dl", { class: "facts body-readings" }, ...parts);

  /** @param {{vx: number, vy: number}} body @param {Forces} forces */
  function show({ vx, vy }, { liquid, gravity, lift, drag, kept }) {
    setText(rows.Velocity, `${figure(vx)}, ${figure(vy)} cells/s`);
    setText(rows.Liquid, spec.value.liquids.find(({ id }) => id === liquid)?.name ?? "none");
    setText(rows.Lift, `${figure(lift)} cells/s² (${figure(lift / gravity)} g)`);
    setText(rows.Drag, `${figure(drag)} cells/s² (× ${Number(kept.toFixed(3))})`);
  }
  rows.Velocity.dataset.tip = "To the right, and down";
  rows.Lift.dataset.tip = "Upward acceleration, and its share of gravity";
  rows.Drag.dataset.tip = "Deceleration, and the share of its velocity that it keeps each tick";
  return { element, show };
}
