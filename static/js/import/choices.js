/** What the user can choose about one map: its solid layer, or what a sketch's colours become. */
import { checkbox, field, select } from "../ui/controls.js";
import { count, h } from "../ui/dom.js";
import { Value } from "../ui/value.js";

/**
 * @typedef {{colour: string, cells: number, becomes: string}} SketchColour
 * @typedef {object} Choices
 * @property {string[]} maps
 * @property {string} map
 * @property {string} format
 * @property {string} name
 * @property {string} [refusal] Why this map cannot be imported; the fields below are then missing.
 * @property {string[]} [layers]
 * @property {string | null} [solid]
 * @property {SketchColour[]} [colours]
 * @property {{blocks?: string[], liquids?: string[]}} [materials]
 * @property {boolean} [has_rules]
 * @typedef {{solid?: string, colours?: Record<string, string>, live_rules?: boolean}} Options
 */

const NO_LAYER = "none";

/**
 * @param {Choices} choices
 * @param {Options} earlier What was chosen for this map before more files were added.
 * @returns {{controls: Node[], options(): Options}}
 */
export function choiceControls({ layers = [], solid, colours = [], materials = {}, has_rules }, earlier) {
  if (layers.length) {
    const chosen = solidLayer(layers, solid ?? NO_LAYER, earlier.solid);
    return has_rules ? withLiveRules(chosen, earlier.live_rules) : chosen;
  }
  if (colours.length) return colourMapping(colours, materials, earlier.colours);
  return { controls: [], options: () => ({}) };
}

/** @param {{controls: Node[], options(): Options}} others */
function withLiveRules({ controls, options }, earlier = true) {
  const live = new Value(earlier);
  const box = checkbox(live, { label: "Keep the rules alive" });
  return {
    controls: [
      ...controls,
      field("Auto layers", box, "They redraw as you paint. Otherwise they are plain tiles."),
    ],
    options: () => ({ ...options(), live_rules: live.value }),
  };
}

/**
 * @param {string[]} layers
 * @param {string} suggested
 * @param {string} earlier
 */
function solidLayer(layers, suggested, earlier = suggested) {
  const solid = new Value([...layers, NO_LAYER].includes(earlier) ? earlier : suggested);
  const options = [
    ...layers.map((name) => ({ value: name, label: name })),
    { value: NO_LAYER, label: "None: all are decoration" },
  ];
  return {
    controls: [
      field(
        "Solid layer",
        select(solid, { label: "Solid layer", options }),
        "It becomes the blocks layer, which stops liquids and bodies.",
      ),
    ],
    options: () => (solid.value === suggested ? {} : { solid: solid.value }),
  };
}

/**
 * @param {SketchColour[]} colours
 * @param {{blocks?: string[], liquids?: string[]}} materials
 * @param {Record<string, string>} earlier
 */
function colourMapping(colours, { blocks = [], liquids = [] }, earlier = {}) {
  const options = [
    { value: "empty", label: "empty" },
    ...liquids.map((name) => ({ value: name, label: `${name} (liquid)` })),
    ...blocks.map((name) => ({ value: name, label: name })),
  ];
  const rows = colours.map((each) => ({ ...each, chosen: new Value(earlier[each.colour] ?? each.becomes) }));
  const list = rows.map(({ colour, cells, chosen }) => {
    const swatch = h("span", { class: "import-swatch" });
    swatch.style.background = colour;
    return h(
      "div",
      { class: "row" },
      swatch,
      h("code", {}, colour),
      h("span", { class: "grow dim number" }, count(cells, "cell")),
      select(chosen, { label: `What ${colour} becomes`, options }),
    );
  });
  return {
    controls: [
      h("div", { class: "import-colours column", role: "group", "aria-label": "Colours" }, ...list),
      h(
        "p",
        { class: "note" },
        "Each pixel is a cell. Clear pixels are empty; rarer colours follow the nearest.",
      ),
    ],
    options: () => ({ colours: Object.fromEntries(rows.map((row) => [row.colour, row.chosen.value])) }),
  };
}
