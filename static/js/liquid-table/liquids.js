/** The table of liquids: their names, looks and figures. */
import { mirrored } from "../lab/mirrored.js";
import { button, checkbox, iconButton, select } from "../ui/controls.js";
import { count, h } from "../ui/dom.js";
import { numberInput } from "../ui/numbers.js";
import { toast } from "../ui/toast.js";
import { heading, keyedRows } from "./rows.js";

/** @import { SetLiquid } from "../net/commands.js" */
/** @import { Liquid, Spec } from "../types.js" */
/** @import { Value } from "../ui/value.js" */
/** @import { Send } from "./index.js" */

const MOVES = /** @type {const} */ (["liquid", "powder", "gas", "still"]).map((value) => ({
  value,
  label: value,
}));
const FIGURES = /** @type {const} */ ({
  opacity: { label: "Opacity", min: 0, max: 1 },
  density: { label: "Density", min: 0.001, max: 1000 },
  viscosity: { label: "Viscosity", min: 0, max: 0.99 },
  fades: { label: "Fades", min: 0, max: 1 },
  buoyancy: { label: "Buoyancy", min: 0, max: 100 },
  velocity_kept: { label: "Velocity kept", min: 0, max: 1 },
});
const HEADINGS = {
  Id: "Id",
  Colour: "Colour",
  Name: "Name",
  Moves: "Powder heaps up, gas rises, and what is still stays put",
  Glow: "What glows and fades also flickers",
  Opacity: "0 is clear, and 1 hides what is behind it",
  Density: "Powder sinks through lighter liquid. Under the level model, so does liquid",
  Viscosity: "The share of steps in which it does not move",
  Fades: "Its chance in each step to fade",
  Into: "What it fades into",
  Buoyancy: "Bodies sink below 1, and rise above it",
  "Velocity kept": "The share of its velocity that a body keeps each tick",
};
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

/** @param {Value<Spec>} spec @param {Send} send @param {() => unknown} openLibrary */
export function liquidsSection(spec, send, openLibrary) {
  const body = h("tbody");
  const show = keyedRows(
    body,
    (/** @type {Liquid} */ { id }) => id,
    (liquid) => liquidRow(liquid, spec, send),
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

  const titles = Object.entries(HEADINGS).map(([title, tip]) => heading(title, tip));
  const headings = h("tr", {}, ...titles, h("td"));
  return h(
    "section",
    { class: "liquid-table" },
    h(
      "div",
      { class: "row" },
      button({
        label: "Add from library",
        icon: "plus",
        tip: "Sand, steam, fire, acid and more",
        onclick: openLibrary,
      }),
      button({ label: "Add a liquid", icon: "plus", tip: "Or a powder or gas of your own", onclick: add }),
    ),
    h("table", { class: "liquid-rows", "aria-label": "Liquids" }, h("thead", {}, headings), body),
  );
}

/** @param {Value<Liquid>} liquid @param {Value<Spec>} spec @param {Send} send */
function liquidRow(liquid, spec, send) {
  const { id } = liquid.value;
  /** @template {keyof Liquid & keyof SetLiquid} Field @param {Field} field */
  const edited = (field) =>
    mirrored(
      liquid,
      (whole) => whole[field],
      (value) => send("set_liquid", /** @type {SetLiquid} */ ({ liquid: id, [field]: value })),
    );

  async function remove() {
    const { name } = liquid.value;
    const ack = await send("remove_liquid", { liquid: id });
    if (ack?.erased)
      toast(`Removed ${name}, and erased its ${count(ack.erased, "cell")}. Undo brings them back.`);
  }

  const figure = (/** @type {keyof typeof FIGURES} */ field) =>
    numberInput(edited(field), { ...FIGURES[field], step: 0.001 });
  const [viscosity, buoyancy, kept] = [figure("viscosity"), figure("buoyancy"), figure("velocity_kept")];
  const result = h("span");
  const fadesTo = mirrored(
    liquid,
    ({ fades_to }) => fades_to ?? 0,
    (other) => send("set_liquid", { liquid: id, fades_to: other }),
  );
  /** Only a material that fades has the menu, since a long table would need so many. */
  function listResults() {
    const others = spec.value.liquids.filter((other) => other.id !== id);
    const options = [
      { value: 0, label: "nothing" },
      ...others.map(({ id, name }) => ({ value: id, label: name })),
    ];
    const wanted = liquid.value.fades ? JSON.stringify(options) : "";
    if (wanted === listed) return;
    listed = wanted;
    result.replaceChildren(wanted && select(fadesTo, { label: "Fades into", options }));
  }
  let listed = "";
  liquid.watch(({ moves }) => {
    viscosity.disabled = moves === "still";
    buoyancy.disabled = kept.disabled = moves !== "liquid";
    listResults();
  });

  const cells = [
    h("span", { class: "dim number" }, String(id)),
    committedInput(edited("colour"), "color", "Colour"),
    committedInput(edited("name"), "text", "Name"),
    select(edited("moves"), { label: "Moves as", options: MOVES }),
    checkbox(edited("glow"), { label: "Glows" }),
    figure("opacity"),
    figure("density"),
    viscosity,
    figure("fades"),
    result,
    buoyancy,
    kept,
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
