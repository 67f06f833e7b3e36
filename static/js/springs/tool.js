/** The tool that places, selects, moves and removes springs and sinks. */
import { option } from "../tools/options.js";
import { Value } from "../ui/value.js";
import { contains, overlap } from "../view/boxes.js";
import { kindChoice, MAX_SIDE, materialChoice, rateInput } from "./fields.js";
import { drawSpring, springAt } from "./marks.js";

/** @import { App } from "../app.js" */
/** @import { Cell, Pointer, Spring } from "../types.js" */

const DELETE_KEYS = ["Delete", "Backspace"];

/** @param {number} number @param {number} low @param {number} high */
const within = (number, low, high) => Math.max(low, Math.min(high, number));

/** @param {App} app @param {Value<number | null>} selected @param {Value<Spring | null>} carried */
export function addSpringTool(app, selected, carried) {
  const [takes, rate, taken] = [new Value(false), new Value(0.5), new Value(0)];
  const [giving, taking] = [app.liquid, taken].map((liquid, isSink) =>
    option(isSink ? "Takes" : "Gives", materialChoice(app.spec, liquid, new Value(Boolean(isSink)))),
  );
  takes.watch((isSink) => {
    [giving.hidden, taking.hidden] = [isSink, !isSink];
  });
  app.spec.watch(({ liquids }) => liquids.some(({ id }) => id === taken.value) || taken.set(0));
  const options = [kindChoice(takes), giving, taking, option("Rate", rateInput(rate))];
  /** Where a drag began, and on which spring. @type {{from: Cell, spring?: Spring} | null} */
  let grip = null;
  /** So that a double click does not place a second on top of the first. */
  let isPlacing = false;
  let releaseKeys = () => {};

  /** @param {Cell} from @param {Cell} to @returns {Spring} */
  function fresh(from, to) {
    const [across, down] = to.map((end, axis) => within(end - from[axis], 1 - MAX_SIDE, MAX_SIDE - 1));
    const [x, y, width, height] = overlap(app.bounds, [
      from[0] + Math.min(0, across),
      from[1] + Math.min(0, down),
      Math.abs(across) + 1,
      Math.abs(down) + 1,
    ]);
    const liquid = takes.value ? taken.value : app.liquid.value;
    return { id: 0, x, y, width, height, liquid, rate: rate.value, takes: takes.value, enabled: true };
  }

  /** @param {Spring} spring */
  async function place({ x, y, width, height, liquid, rate, takes }) {
    isPlacing = true;
    const ack = await app.do("add_spring", { at: [x, y], size: [width, height], liquid, rate, takes });
    isPlacing = false;
    if (ack) selected.value = ack.spring;
  }

  /** @param {Spring} spring */
  async function drop(spring) {
    await app.do("set_spring", { spring: spring.id, at: [spring.x, spring.y] });
    if (carried.value === spring) carried.value = null;
  }

  /** @param {Pointer} pointer */
  function down({ x, y, cell, button }) {
    const spring = springAt(app, x, y);
    if (button === 2) return spring && app.do("remove_spring", { spring: spring.id });
    if (!spring && (isPlacing || !contains(app.bounds, ...cell))) return;
    grip = { from: cell, spring };
    selected.value = spring?.id ?? null;
    if (spring) app.panels.current.value = "inspect";
  }

  /** @param {Pointer} pointer */
  function move({ cell }) {
    if (!grip?.spring) return;
    const { spring, from } = grip;
    const { width, height } = app.spec.value;
    const x = within(spring.x + cell[0] - from[0], 0, width - spring.width);
    const y = within(spring.y + cell[1] - from[1], 0, height - spring.height);
    carried.value = String(cell) === String(from) ? null : { ...spring, x, y };
  }

  app.tools.add({
    id: "spring",
    label: "Springs and sinks",
    key: "T",
    icon: "M4 6h9a5 5 0 0 1 5 5v1h-4v-1a1 1 0 0 0-1-1H4M4 4v8M9 6V3M7 3h4M16 15.5c1 1.3 1.8 2.3 1.8 3.4a1.8 1.8 0 0 1-3.6 0c0-1.1.8-2.1 1.8-3.4z",
    group: 3,
    order: 30,
    hint: "Click to place one, or drag for a wide one · Click one to change it, drag to move it · Right button removes",
    cursor: ({ x, y }) => ((grip ? grip.spring : springAt(app, x, y)) ? "move" : "crosshair"),
    options: () => options,
    activate() {
      // With this tool in hand, Delete means the spring even while cells are selected too.
      releaseKeys = app.actions.capture(({ type, key }) => {
        const spring = selected.value;
        if (type !== "keydown" || !DELETE_KEYS.includes(key) || spring === null) return false;
        selected.value = null;
        app.do("remove_spring", { spring });
        return true;
      });
    },
    deactivate: () => releaseKeys(),
    down,
    move,
    up({ cell }) {
      if (grip && !grip.spring) app.track(place(fresh(grip.from, cell)));
      else if (grip && carried.value) app.track(drop(carried.value));
      grip = null;
    },
    cancel() {
      const wasBusy = grip !== null || selected.value !== null;
      if (!grip) selected.value = null;
      grip = carried.value = null;
      return wasBusy;
    },
    draw(ctx, frame) {
      const cell = app.pointer.value;
      if (!cell || grip?.spring || (!grip && springAt(app, cell[0] + 0.5, cell[1] + 0.5))) return;
      ctx.globalAlpha = grip ? 1 : 0.6;
      drawSpring(app, ctx, frame, fresh(grip?.from ?? cell, cell));
    },
  });
}
