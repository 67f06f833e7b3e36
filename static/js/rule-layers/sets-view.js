/** Sets of blocks, any of which a pattern's cell can ask for. */
import { keptRows, refiller } from "../tilesets/rows.js";
import { button, iconButton, textInput } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { Value } from "../ui/value.js";

/** @import { BlockSet, Draft } from "./draft.js" */

/** @param {Draft} draft */
export function setsView(draft) {
  const list = h("div");
  const showSets = keptRows(list, (place) => setRow(draft, place));
  function add() {
    const { sets } = draft.rules.value;
    let number = sets.length + 1;
    while (sets.some(({ name }) => name === `set ${number}`)) number++;
    draft.change({ sets: [...sets, { name: `set ${number}`, blocks: [] }] });
  }
  const advice = h("span", { class: "note grow rule-order" }, "Choose blocks in the palette, and add them");
  const bar = h("div", { class: "row" }, button({ label: "Add a set", icon: "plus", onclick: add }), advice);
  return {
    element: h("div", { class: "rule-view column" }, bar, h("div", { class: "rule-scroll" }, list)),
    show: () => showSets(draft.rules.value.sets),
  };
}

/** The patterns that ask for it follow. @param {Draft} draft @param {number} place @param {string} name */
function rename(draft, place, name) {
  const { sets, groups } = draft.rules.value;
  const renamed = groups.map((group) => ({
    ...group,
    rules: group.rules.map((rule) => ({
      ...rule,
      pattern: rule.pattern.map((test) => (test.set === sets[place].name ? { ...test, set: name } : test)),
    })),
  }));
  draft.change({ sets: sets.with(place, { ...sets[place], name }), groups: renamed });
}

/** @param {Draft} draft @param {number} place */
function setRow(draft, place) {
  const [{ app }, name, members, adders] = [
    draft,
    new Value(""),
    h("div", { class: "set-members" }),
    h("div", { class: "row" }),
  ];
  const [refillMembers, refillAdders] = [refiller(members), refiller(adders)];
  const own = () => draft.rules.value.sets[place];
  const hold = (/** @type {number[]} */ blocks) =>
    draft.change({ sets: draft.rules.value.sets.with(place, { ...own(), blocks: [...new Set(blocks)] }) });
  const input = textInput(name, { label: "The set's name" });
  input.classList.add("grow");
  input.addEventListener("change", () => {
    if (name.value.trim()) rename(draft, place, name.value.trim());
    else name.value = own().name;
  });
  const remove = () => draft.change({ sets: draft.rules.value.sets.toSpliced(place, 1) });
  const heading = h(
    "div",
    { class: "row" },
    input,
    iconButton({ label: "Delete the set", icon: "trash", onclick: remove }),
  );
  const element = h("div", { class: "column block-set", role: "group" }, heading, members, adders);

  /** @param {number} id */
  function member(id) {
    const label = `Take out ${app.spec.value.blocks.find((block) => block.id === id)?.name ?? "empty"}`;
    const onclick = () => hold(own().blocks.filter((other) => other !== id));
    return h("button", { "aria-label": label, "data-tip": label, onclick }, app.sprites.icon(id));
  }
  /** @param {string} label @param {{id: number}[]} blocks */
  const adder = (label, blocks) =>
    button({
      label,
      icon: "plus",
      kind: "quiet",
      onclick: () => hold([...own().blocks, ...blocks.map(({ id }) => id)]),
    });
  return {
    element,
    /** @param {BlockSet} set */
    show(set) {
      if (element.ariaLabel !== set.name) element.ariaLabel = name.value = set.name;
      refillMembers(set.blocks, () => set.blocks.map(member));
      const chosen = app.spec.value.blocks.find(({ id }) => id === app.block.value);
      const fellows = app.spec.value.blocks.filter(({ group }) => group && group === chosen?.group);
      refillAdders([chosen, fellows.length], () =>
        chosen
          ? [adder(chosen.name, [chosen]), fellows.length > 1 ? adder(`All of ${chosen.group}`, fellows) : ""]
          : [],
      );
    },
  };
}
