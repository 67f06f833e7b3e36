/** The table of reactions, and the row that adds one. */
import { mirrored } from "../lab/mirrored.js";
import { checkbox, iconButton, select } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { Value } from "../ui/value.js";
import { keyedRows } from "./rows.js";

/** @import { Reaction, Spec } from "../types.js" */
/** @import { Send } from "./index.js" */
/** @typedef {{value: number, label: string}[]} Options */

/** In a menu, a result is a liquid's id or minus a block's. @param {Reaction} reaction */
const resultOf = ({ gives_liquid, gives_block }) => gives_liquid ?? -Number(gives_block);
/** @param {number} result */
const gives = (result) => (result > 0 ? { gives_liquid: result } : { gives_block: -result });

/** @param {Value<Spec>} spec @param {Send} send */
export function reactionsSection(spec, send) {
  const table = h("table", { class: "reaction-rows", "aria-label": "Reactions" });
  let named = "";
  let show = (/** @type {Reaction[]} */ _) => {};

  spec.watch((now) => {
    const liquids = now.liquids.map(({ id, name }) => ({ value: id, label: name }));
    const results = [
      ...liquids,
      ...now.blocks.map(({ id, name }) => ({ value: -id, label: `${name} (block)` })),
    ];
    if (named !== JSON.stringify(results)) {
      named = JSON.stringify(results);
      const body = h("tbody");
      const titles = ["On", "Liquid", "Directly above or below", "Becomes"];
      const headings = h("tr", {}, ...titles.map((title) => h("th", { scope: "col" }, title)), h("td"));
      table.replaceChildren(
        h("thead", {}, headings),
        body,
        h("tfoot", {}, draftRow(spec, liquids, results, send)),
      );
      show = keyedRows(
        body,
        ({ liquid, touching }) => `${liquid} ${touching}`,
        (reaction) => reactionRow(reaction, results, send),
      );
    }
    show(now.reactions);
  });
  return h("section", { class: "liquid-table" }, h("h3", {}, "Reactions"), table);
}

/** @param {Value<Reaction>} reaction @param {Options} results @param {Send} send */
function reactionRow(reaction, results, send) {
  const { liquid, touching } = reaction.value;
  const names = [liquid, touching].map((id) => results.find(({ value }) => value === id)?.label ?? "");
  const set = (/** @type {object} */ fields) => send("set_reaction", { liquid, touching, ...fields });
  const isOn = mirrored(
    reaction,
    ({ enabled }) => enabled,
    (enabled) => set({ enabled }),
  );
  const result = mirrored(reaction, resultOf, (chosen) => set({ ...gives(chosen), enabled: isOn.value }));
  const remove = () => send("remove_reaction", { liquid, touching });
  const row = tableRow(names.join(" touching "), [
    checkbox(isOn, { label: "Switched on" }),
    ...names,
    select(result, { label: "Becomes", options: results }),
    iconButton({ label: "Remove the reaction", icon: "trash", onclick: remove }),
  ]);
  isOn.watch((on) => row.classList.toggle("dim", !on));
  return row;
}

/** @param {Value<Spec>} spec @param {Options} liquids @param {Options} results @param {Send} send */
function draftRow(spec, liquids, results, send) {
  const choices = [new Value(0), new Value(0), new Value(0)];
  const [liquid, touching, result] = choices;
  const menu = (
    /** @type {Value<number>} */ value,
    /** @type {string} */ label,
    /** @type {Options} */ options,
  ) => select(value, { label, options: [{ value: 0, label: "Choose…" }, ...options] });

  async function add() {
    const fields = { liquid: liquid.value, touching: touching.value, ...gives(result.value) };
    if (await send("set_reaction", fields)) for (const choice of choices) choice.value = 0;
  }
  const adder = iconButton({ label: "Add the reaction", icon: "plus", kind: "primary", onclick: add });
  for (const choice of choices) {
    choice.watch(() => {
      adder.disabled = choices.some(({ value }) => !value);
      const isKnown = spec.value.reactions.some(
        (each) => each.liquid === liquid.value && each.touching === touching.value,
      );
      adder.dataset.tip = isKnown ? "Replace the reaction of these two liquids" : "Add the reaction";
    });
  }
  return tableRow("New reaction", [
    "",
    menu(liquid, "Liquid", liquids),
    menu(touching, "Directly above or below", liquids),
    menu(result, "Becomes", results),
    adder,
  ]);
}

/** @param {string} label @param {(Node | string)[]} cells */
const tableRow = (label, cells) =>
  h("tr", { "aria-label": label }, ...cells.map((cell) => h("td", {}, cell)));
