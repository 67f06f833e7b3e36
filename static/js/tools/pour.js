/** Pouring: the cavity fill, with the cavity shown on hover. */

import { count } from "../ui/dom.js";
import { numberInput } from "../ui/numbers.js";
import { Value } from "../ui/value.js";
import { Area } from "./area.js";
import { fillArea, outlineArea, WARNING } from "./drawing.js";
import { newStrokeId } from "./kit.js";
import { option } from "./options.js";
import { pick } from "./picker.js";
import { Probe } from "./probe.js";

/** @import { Box, Cell } from "../types.js" */
/** @import { Kit } from "./kit.js" */

/** @param {Kit} kit */
export function addPour(kit) {
  const { app } = kit;
  const limit = new Value(5000);
  const options = [
    option(
      "At most",
      numberInput(limit, {
        label: "Most cells that one pour may fill (max_fill)",
        name: "The limit",
        min: 1,
        max: 4096 ** 2,
      }),
    ),
  ];
  /** @param {Cell} at */
  const ask = async (at) => {
    const { cells, over, runs } = await app.net.send("preview_pour", { at, max_fill: limit.value });
    /** @type {Box[]} */
    const boxes = [];
    for (let i = 0; i < runs.length; i += 3) boxes.push([runs[i + 1], runs[i], runs[i + 2], 1]);
    return { cells, over, cavity: Area.of(boxes) };
  };
  const probe = new Probe(app, "pour", ask, [limit]);

  kit.add({
    id: "pour",
    label: "Pour",
    key: "D",
    group: 3,
    order: 20,
    icon: "M4 9v7a4 4 0 0 0 4 4h8a4 4 0 0 0 4-4V9M4 14c2.7-1.6 5.3-1.6 8 0s5.3 1.6 8 0M12 3v6M9.5 6.5L12 9l2.5-2.5",
    hint: "Click to fill a cavity up to the pointer with the chosen liquid · Right button drains a pool",
    cursor: "crosshair",
    options: () => options,
    down({ cell: at, alt, button }) {
      if (alt) pick(app, at);
      else if (button === 2) app.do("fill", { at, layer: "liquids", value: 0, stroke: newStrokeId() });
      else app.do("pour", { at, value: app.liquid.value, max_fill: limit.value });
    },
    draw(ctx, frame) {
      if (!probe.answer) return;
      const { cavity, over } = probe.answer;
      const liquid = app.spec.value.liquids.find(({ id }) => id === app.liquid.value);
      fillArea(ctx, frame, cavity, over || !liquid ? WARNING : liquid.colour, over ? 0.25 : 0.5);
      outlineArea(ctx, frame, cavity, over ? WARNING : undefined);
    },
    caption() {
      if (!probe.answer?.cells) return null;
      const { cells, over } = probe.answer;
      return {
        text: over ? `Over the limit of ${count(limit.value, "cell")}` : count(cells, "cell"),
        warning: over,
      };
    },
  });
}
