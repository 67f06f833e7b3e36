/** The table of liquids: their names, looks and figures. */
import { mirrored } from "../lab/mirrored.js";
import { button, checkbox, iconButton, numberInput } from "../ui/controls.js";
import { count, h } from "../ui/dom.js";
import { toast } from "../ui/toast.js";
import { keyedRows } from "./rows.js";

/** @import { Liquid, Spec } from "../types.js" */
/** @import { Value } from "../ui/value.js" */
/** @import { Send } from "./index.js" */

const FIGURES = /** @type {const} */ ([
  { field: "opacity", title: "Opacity", min: 0, max: 1, tip: "0 is clear, and 1 hides what is behind it" },
  {
    field: "density",
    title: "Density",
    min: 0.001,
    max: 1000,
    tip: "Under the level model, the denser sinks",
  },
  { field: "buoyancy", title: "Buoyancy", min: 0, max: 100, tip: "Bodies sink below 1, and rise above it" },
  {
    field: "velocity_kept",
    title: "Velocity kept",
    min: 0,
    max: 1,
    tip: "The share of its velocity that a body keeps each tick",
  },
]);
const NEW_COLOURS = [
  "#b6f23c",
  "#f05fa8",
  "#7fd4e8",
  "#e8e4d8",
  "#c2334d",
  "#9a7bff",
  "#f2e35c",
  "#2bb5a0",
  "#b9c2cf",
];

/** @param {Value<Spec>} spec @param {Send} send */
export function liquidsSection(spec, send) {
  const body = h("tbody");
  const show = keyedRows(
    body,
    (/** @type {Liquid} */ { id }) => id,
    (liquid) => liquidRow(liquid, send),
  );
  spec.watch(({ liquids }) => show(liquids));

  async function add() {
    const { liquids } = spec.value;
    let number = liquids.length + 1;
    while (liquids.some(({ name }) => name.toLowerCase() === `liquid ${number}`)) number++;
    const name = `liquid ${number}`;
    if (!(await send("add_liquid", { name, colour: NEW_COLOURS[number % NEW_COLOURS.length] }))) return;
    let isFocused = false;
    spec.watch(() => {
      const input = !isFocused && [...body.querySelectorAll("input")].find(({ value }) => value === name);
      if (!input) return;
      isFocused = true;
      input.focus();
      input.select();
    });
  }

  const heading = (/** @type {string} */ title, tip = title) =>
    h("th", { scope: "col", "data-tip": tip }, title);
  const headings = h(
    "tr",
    {},
    ...["Id", "Colour", "Name", "Glow"].map((title) => heading(title)),
    ...FIGURES.map(({ title, tip }) => heading(title, tip)),
    h("td"),
  );
  return h(
    "section",
    { class: "liquid-table" },
    h("table", { class: "liquid-rows", "aria-label": "Liquids" }, h("thead", {}, headings), body),
    button({ label: "Add a liquid", icon: "plus", onclick: add }),
  );
}

/** @param {Value<Liquid>} liquid @param {Send} send */
function liquidRow(liquid, send) {
  const { id } = liquid.value;
  /** @template {keyof Liquid} Field @param {Field} field */
  const edited = (field) =>
    mirrored(
      liquid,
      (whole) => whole[field],
      (value) => send("set_liquid", { liquid: id, [field]: value }),
    );

  async function remove() {
    const { name } = liquid.value;
    const ack = await send("remove_liquid", { liquid: id });
    if (ack?.erased)
      toast(`Removed ${name}, and erased its ${count(ack.erased, "cell")}. Undo brings them back.`);
  }

  const cells = [
    h("span", { class: "dim number" }, String(id)),
    committedInput(edited("colour"), "color", "Colour"),
    committedInput(edited("name"), "text", "Name"),
    checkbox(edited("glow"), { label: "Glows" }),
    ...FIGURES.map(({ field, title, min, max }) =>
      numberInput(edited(field), { label: title, min, max, step: 0.001 }),
    ),
    iconButton({ label: "Remove the liquid", icon: "trash", onclick: remove }),
  ];
  const row = h("tr", {}, ...cells.map((cell) => h("td", {}, cell)));
  liquid.watch(({ name }) => row.setAttribute("aria-label", name));
  return row;
}

/** The value changes once the user has finished. @param {Value<string>} value @param {string} type @param {string} label */
function committedInput(value, type, label) {
  const input = h("input", { type, spellcheck: false, "aria-label": label, "data-tip": label });
  input.addEventListener("change", () => value.set(input.value.trim()));
  value.watch((text) => Object.assign(input, { value: text }));
  return input;
}
