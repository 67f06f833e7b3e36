/** How a sheet is cut. A field that is left empty is guessed, and shows the guess. */
import { button, field, select } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { download } from "../ui/http.js";
import { numberInput } from "../ui/numbers.js";
import { Value } from "../ui/value.js";

/** @typedef {import("../net/messages.js").Cutting} Cutting */

/** @type {Record<string, string>} */
export const TERRAINS = { blob: "47-tile blob", edge: "16-tile edge", "3x3": "3 × 3" };
/** @type {Record<string, string>} */
const LAYOUTS = { plain: "Plain tiles", ...TERRAINS };
const [MIN_CELL, MAX_CELL, MAX_GAP] = [4, 128, 64];
const NUMBERS = /** @type {const} */ ([
  ["cell_size", "Cell size", MIN_CELL, MAX_CELL],
  ["cell_height", "Cell height", MIN_CELL, MAX_CELL],
  ["margin", "Margin", 0, MAX_GAP],
  ["spacing", "Spacing", 0, MAX_GAP],
]);

/** @param {() => void} onchange */
export function cuttingForm(onchange) {
  const layout = new Value("");
  const options = Object.entries(LAYOUTS).map(([value, label]) => ({ value, label }));
  const layouts = select(layout, { label: "Layout", options: [{ value: "", label: "Detect" }, ...options] });
  layouts.addEventListener("change", onchange);
  const numbers = NUMBERS.map(() => new Value(Number.NaN));
  const inputs = NUMBERS.map(([, label, min, max], place) => {
    const input = numberInput(numbers[place], { label, min, max, optional: true });
    input.dataset.tip = `${label} in pixels, ${min} to ${max}. Leave it empty to have it guessed`;
    input.addEventListener("change", onchange);
    return input;
  });
  const [size, height, margin, spacing] = inputs;
  height.dataset.tip = "The height in pixels of a cell that is not square. Give its width too";
  const caption = (/** @type {string} */ text) => h("span", { class: "dim" }, text);
  /** @returns {Cutting} */
  const typed = () =>
    Object.fromEntries(
      NUMBERS.flatMap(([name], place) =>
        Number.isNaN(numbers[place].value) ? [] : [[name, numbers[place].value]],
      ),
    );
  return {
    layoutField: field("Layout", layouts),
    gridField: field(
      "Cell size",
      h(
        "div",
        { class: "row cutting" },
        size,
        caption("×"),
        height,
        caption("Margin"),
        margin,
        caption("Spacing"),
        spacing,
      ),
    ),
    typed,
    /** What the user has said. @returns {Cutting} */
    given: () => ({ ...typed(), layout: /** @type {Cutting["layout"]} */ (layout.value || undefined) }),
    /** @param {Cutting} guess */
    showGuess(guess) {
      for (const [place, [name]] of NUMBERS.entries())
        inputs[place].placeholder = String(
          guess[name] ?? (name === "cell_height" ? guess.cell_size : null) ?? "auto",
        );
      layouts.options[0].text = guess.layout && !layout.value ? `Detect: ${LAYOUTS[guess.layout]}` : "Detect";
    },
    clear() {
      for (const number of numbers) number.value = Number.NaN;
      layout.value = "";
    },
    /** Buttons that download a sheet to draw over. @param {number} worldCell */
    templates(worldCell) {
      const save = (/** @type {string} */ name) => {
        const wanted = numbers[0].value || Number(size.placeholder) || worldCell;
        const cell = Math.min(MAX_CELL, Math.max(MIN_CELL, wanted));
        download(`/templates/${name}.png?cell_size=${cell}`, `${name}-${cell}px.png`);
      };
      const buttons = Object.entries(TERRAINS).map(([name, label]) => {
        const tip = `Download a ${label} sheet to draw over, with the cell size above`;
        return button({ label, icon: "download", tip, onclick: () => save(name) });
      });
      return field("Templates", h("div", { class: "row" }, ...buttons));
    },
  };
}
