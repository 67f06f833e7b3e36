/** The table of reactions, and the row that adds one. */
import { mirrored } from "../lab/mirrored.js";
import { checkbox, iconButton, select } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { numberInput } from "../ui/numbers.js";
import { Value } from "../ui/value.js";
import { heading, keyedRows } from "./rows.js";

/** @import { RemoveReaction, SetReaction } from "../net/commands.js" */
/** @import { Reaction, Spec } from "../types.js" */
/** @import { Send } from "./index.js" */
/** @typedef {{value: number, label: string}[]} Options A liquid's id, minus a block's, or 0 for nothing. */

const UNCHOSEN = Infinity;
const NOTHING = { value: 0, label: "nothing" };
const HEADINGS = {
  On: "On",
  This: "What changes. To use up both, add the reaction the other way round too",
  "Next to": "What makes it change",
  Becomes: "Becomes",
  Sideways: "Also to the left and right, and not only directly above or below",
  Chance: "Its chance in each step: 1 is at once",
};

/** @param {Reaction} reaction @returns {[subject: number, cause: number, result: number]} */
const partsOf = (reaction) => [
  reaction.liquid ?? -Number(reaction.block),
  reaction.touching ?? -Number(reaction.touching_block),
  reaction.gives_liquid ?? 0 - Number(reaction.gives_block),
];
/** @param {number} subject @param {number} cause @returns {RemoveReaction} */
const between = (subject, cause) => ({
  liquid: subject > 0 ? subject : undefined,
  block: subject > 0 ? undefined : -subject,
  touching: cause > 0 ? cause : undefined,
  touching_block: cause > 0 ? undefined : -cause,
});
/** @param {number} result @returns {SetReaction} */
const gives = (result) =>
  result > 0 ? { gives_liquid: result } : result ? { gives_block: -result } : { gives_nothing: true };
/** @param {boolean} isSideways @returns {Reaction["sides"]} */
const sidesOf = (isSideways) => (isSideways ? "any" : "vertical");
const chanceInput = (/** @type {Value<number>} */ chance) =>
  numberInput(chance, { label: "Chance", min: 0.0001, max: 1, step: 0.01 });

/** @param {Value<Spec>} spec @param {Send} send */
export function reactionsSection(spec, send) {
  const table = h("table", { class: "reaction-rows", "aria-label": "Reactions" });
  const [only, filter] = [new Value(0), h("span")];
  let named = "";
  let show = (/** @type {Reaction[]} */ _) => {};
  const showChosen = () =>
    show(spec.value.reactions.filter((each) => !only.value || partsOf(each).includes(only.value)));

  spec.watch((now) => {
    const liquids = now.liquids.map(({ id, name }) => ({ value: id, label: name }));
    const things = [
      ...liquids,
      ...now.blocks.map(({ id, name }) => ({ value: -id, label: `${name} (block)` })),
    ];
    if (named !== JSON.stringify(things)) {
      named = JSON.stringify(things);
      const body = h("tbody");
      const titles = Object.entries(HEADINGS).map(([title, tip]) => heading(title, tip));
      const draft = draftRow(spec, things, send, () => only.set(0));
      table.replaceChildren(h("thead", {}, h("tr", {}, ...titles, h("td")), draft), body);
      show = keyedRows(
        body,
        (reaction) => String(partsOf(reaction).slice(0, 2)),
        (reaction) => reactionRow(reaction, things, send),
      );
      if (!liquids.some(({ value }) => value === only.value)) only.value = 0;
      const options = [{ value: 0, label: "Of everything" }, ...liquids];
      filter.replaceChildren(select(only, { label: "Show only the reactions of", options }));
    }
    showChosen();
  });
  only.watch(showChosen);
  const title = h("div", { class: "row" }, h("h3", {}, "Reactions"), filter);
  return h("section", { class: "liquid-table" }, title, table);
}

/** @param {Value<Reaction>} reaction @param {Options} things @param {Send} send */
function reactionRow(reaction, things, send) {
  const [subject, cause] = partsOf(reaction.value);
  const names = [subject, cause].map((id) => things.find(({ value }) => value === id)?.label ?? "");
  /** @template T @param {(whole: Reaction) => T} part @param {(chosen: T) => SetReaction} fields */
  const edited = (part, fields) =>
    mirrored(reaction, part, (chosen) =>
      send("set_reaction", { ...between(subject, cause), ...fields(chosen) }),
    );
  const isOn = edited(
    ({ enabled }) => enabled,
    (enabled) => ({ enabled }),
  );
  const result = edited(
    (whole) => partsOf(whole)[2],
    (chosen) => ({ ...gives(chosen), enabled: isOn.value }),
  );
  const isSideways = edited(
    ({ sides }) => sides === "any",
    (chosen) => ({ sides: sidesOf(chosen) }),
  );
  const chance = edited(
    ({ chance }) => chance,
    (chance) => ({ chance }),
  );
  const remove = () => send("remove_reaction", between(subject, cause));
  const row = tableRow(names.join(" touching "), [
    checkbox(isOn, { label: "Switched on" }),
    ...names,
    select(result, { label: "Becomes", options: [NOTHING, ...things] }),
    checkbox(isSideways, { label: "Sideways too" }),
    chanceInput(chance),
    iconButton({ label: "Remove the reaction", icon: "trash", onclick: remove }),
  ]);
  isOn.watch((on) => row.classList.toggle("dim", !on));
  return row;
}

/** @param {Value<Spec>} spec @param {Options} things @param {Send} send @param {() => void} onAdded */
function draftRow(spec, things, send, onAdded) {
  const choices = [new Value(UNCHOSEN), new Value(UNCHOSEN), new Value(UNCHOSEN)];
  const [[subject, cause, result], isSideways, chance] = [choices, new Value(false), new Value(1)];
  /** @param {Value<number>} value @param {string} label @param {Options} options */
  const menu = (value, label, options) =>
    select(value, { label, options: [{ value: UNCHOSEN, label: "Choose…" }, ...options] });

  async function add() {
    const how = { sides: sidesOf(isSideways.value), chance: chance.value };
    const fields = { ...between(subject.value, cause.value), ...gives(result.value), ...how };
    if (!(await send("set_reaction", fields))) return;
    const label = [subject, cause].map(({ value }) => things.find((each) => each.value === value)?.label);
    for (const choice of choices) choice.value = UNCHOSEN;
    onAdded();
    const rows = [...(row.closest("table")?.rows ?? [])];
    rows
      .find(({ ariaLabel }) => ariaLabel === label.join(" touching "))
      ?.scrollIntoView({ block: "nearest" });
  }
  const adder = iconButton({ label: "Add the reaction", icon: "plus", kind: "primary", onclick: add });
  for (const choice of choices) {
    choice.watch(() => {
      adder.disabled = choices.some(({ value }) => value === UNCHOSEN);
      const isKnown = spec.value.reactions
        .map(partsOf)
        .some(([one, other]) => one === subject.value && other === cause.value);
      adder.dataset.tip = isKnown ? "Replace the reaction of these two" : "Add the reaction";
    });
  }
  const row = tableRow("New reaction", [
    "",
    menu(subject, "What changes", things),
    menu(cause, "Next to", things),
    menu(result, "Becomes", [NOTHING, ...things]),
    checkbox(isSideways, { label: "Sideways too" }),
    chanceInput(chance),
    adder,
  ]);
  return row;
}

/** @param {string} label @param {(Node | string)[]} cells */
const tableRow = (label, cells) =>
  h("tr", { "aria-label": label }, ...cells.map((cell) => h("td", {}, cell)));
