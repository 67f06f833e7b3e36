/** A rule layer's groups, and the rules of each in order. */
import { keptRows, refiller } from "../tilesets/rows.js";
import { button, checkbox, iconButton, textInput } from "../ui/controls.js";
import { count, h } from "../ui/dom.js";
import { openMenu } from "../ui/menu.js";
import { Value } from "../ui/value.js";
import { newSeed, PLAIN_RULE } from "./draft.js";
import { patternPicture } from "./pattern.js";
import { variantPicture } from "./variants.js";

/** @import { Draft, Group, Place, Rule } from "./draft.js" */

const MAX_VARIANTS_SHOWN = 3;
const ON_THE_GROUND = [
  { x: 0, y: 0 },
  { x: 0, y: 1, negated: true },
];

/** @param {Draft} draft @param {Value<Place | null>} editing */
export function groupsView(draft, editing) {
  const [list, empty] = [
    h("div"),
    "No rules yet. A rule draws a tile wherever its pattern fits the source's cells.",
  ];
  const advice = h("p", { class: "note rule-advice" }, empty);
  const showGroups = keptRows(list, (place) => groupSection(draft, place, editing));
  function addGroup() {
    const { groups } = draft.rules.value;
    draft.change({ groups: [{ name: `Group ${groups.length + 1}`, on: true, rules: [] }, ...groups] });
  }
  function addFirstRule() {
    if (!draft.rules.value.groups.length) addGroup();
    addRule(draft, 0, editing);
  }
  const bar = h(
    "div",
    { class: "row" },
    button({ label: "Add a rule", icon: "plus", tip: "Add a rule at the top", onclick: addFirstRule }),
    button({
      label: "Add a group",
      kind: "quiet",
      tip: "A group's rules are switched together",
      onclick: addGroup,
    }),
    h("span", { class: "note grow rule-order" }, "Earlier rules lie on top"),
  );
  return {
    element: h("div", { class: "rule-view column" }, bar, h("div", { class: "rule-scroll" }, list, advice)),
    show() {
      showGroups(draft.rules.value.groups);
      advice.hidden = draft.rules.value.groups.length > 0;
    },
  };
}

/** @param {Draft} draft @param {number} group @param {Value<Place | null>} editing */
function addRule(draft, group, editing) {
  const rule = { ...PLAIN_RULE, pattern: ON_THE_GROUND, seed: newSeed() };
  draft.changeGroup(group, { rules: [rule, ...draft.rules.value.groups[group].rules] });
  editing.value = [group, 0];
}

/** @param {Value<boolean>} on @param {string} label @param {() => void} onchange */
function switcher(on, label, onchange) {
  const box = checkbox(on, { label: "", tip: label });
  Object.assign(box.querySelector("input") ?? {}, { ariaLabel: label });
  box.addEventListener("change", onchange);
  return box;
}

/** @param {Draft} draft @param {number} place @param {Value<Place | null>} editing */
function groupSection(draft, place, editing) {
  const [name, on, list, where] = [new Value(""), new Value(true), h("div"), h("span", { class: "note" })];
  const showRules = keptRows(list, (at) => ruleRow(draft, [place, at], editing));
  const input = textInput(name, { label: "The group's name" });
  input.classList.add("grow");
  input.addEventListener("change", () => {
    if (name.value.trim()) draft.changeGroup(place, { name: name.value.trim() });
    else name.value = draft.rules.value.groups[place].name;
  });
  function menu() {
    const { groups } = draft.rules.value;
    const move = (/** @type {number} */ to) => () =>
      draft.change({ groups: groups.toSpliced(place, 1).toSpliced(to, 0, groups[place]) });
    const everywhere = () => draft.changeGroup(place, { only_in: null });
    openMenu(more, [
      { label: "Move up", icon: "up", disabled: place === 0, run: move(place - 1) },
      { label: "Move down", icon: "down", disabled: place === groups.length - 1, run: move(place + 1) },
      ...(groups[place].only_in ? [{ label: "Use it in every level", icon: "grid", run: everywhere }] : []),
      null,
      {
        label: "Delete the group",
        icon: "trash",
        danger: true,
        run: () => draft.change({ groups: groups.toSpliced(place, 1) }),
      },
    ]);
  }
  const more = iconButton({ label: "More for the group", icon: "more", onclick: menu });
  const heading = h(
    "div",
    { class: "row rule-group" },
    switcher(on, "The group is on", () => draft.changeGroup(place, { on: on.value })),
    input,
    where,
    iconButton({
      label: "Add a rule to the group",
      icon: "plus",
      onclick: () => addRule(draft, place, editing),
    }),
    more,
  );
  const element = h("div", { role: "group" }, heading, list);
  return {
    element,
    /** @param {Group} group */
    show(group) {
      if (element.ariaLabel !== group.name) element.ariaLabel = name.value = group.name;
      on.value = group.on;
      where.textContent = group.only_in ? `in ${count(group.only_in.length, "level")}` : "";
      where.dataset.tip = group.only_in?.map((area) => draft.rules.value.areas[area]?.name).join(", ");
      list.classList.toggle("rule-off", !group.on);
      showRules(group.rules);
    },
  };
}

/** @param {Rule} rule */
function summary({ chance, noise, every, flip_x, flip_y, stops, variants }) {
  const notes = [
    !variants.length && "draws nothing",
    chance < 1 && `${Math.round(100 * chance)}%`,
    noise && "in patches",
    every.some((period) => period > 1) && `every ${every.join(" × ")}`,
    (flip_x || flip_y) && "mirrored",
    !stops && "stacks",
  ];
  return notes.filter(Boolean).join(", ");
}

/** @param {Draft} draft @param {Place} place @param {Value<Place | null>} editing */
function ruleRow(draft, place, editing) {
  const [[group, at], on] = [place, new Value(true)];
  const opener = h("button", {
    class: "quiet grow",
    "aria-label": "Edit the rule",
    onclick: () => editing.set([...place]),
  });
  const refill = refiller(opener);
  function menu() {
    const { groups } = draft.rules.value;
    const { rules } = groups[group];
    /** Past either end of its group, it goes into the next. @param {number} way */
    function mover(way) {
      const to = rules[at + way] ? group : group + way;
      function run() {
        const lifted = groups.with(group, { ...groups[group], rules: rules.toSpliced(at, 1) });
        const spot = to === group ? at + way : way < 0 ? lifted[to].rules.length : 0;
        draft.change({
          groups: lifted.with(to, { ...lifted[to], rules: lifted[to].rules.toSpliced(spot, 0, rules[at]) }),
        });
      }
      return { disabled: !groups[to], run };
    }
    const copy = { ...rules[at], seed: newSeed() };
    openMenu(more, [
      { label: "Move up", icon: "up", ...mover(-1) },
      { label: "Move down", icon: "down", ...mover(1) },
      {
        label: "Duplicate",
        icon: "copy",
        run: () => draft.changeGroup(group, { rules: rules.toSpliced(at + 1, 0, copy) }),
      },
      null,
      {
        label: "Delete the rule",
        icon: "trash",
        danger: true,
        run: () => draft.changeGroup(group, { rules: rules.toSpliced(at, 1) }),
      },
    ]);
  }
  const more = iconButton({ label: "More for the rule", icon: "more", onclick: menu });
  const box = switcher(on, "The rule is on", () => draft.changeRule(place, { on: on.value }));
  return {
    element: h(
      "div",
      { class: "row layer-rule", role: "group", "aria-label": `Rule ${at + 1}` },
      box,
      opener,
      more,
    ),
    /** @param {Rule} rule */
    show(rule) {
      on.value = rule.on;
      opener.classList.toggle("rule-off", !rule.on);
      const hidden = rule.variants.length - MAX_VARIANTS_SHOWN;
      refill([rule, draft.app.spec.value.sheets], () => [
        patternPicture(draft.app, rule.pattern),
        ...rule.variants.slice(0, MAX_VARIANTS_SHOWN).map((variant) => variantPicture(draft, variant)),
        hidden > 0 ? `+${hidden}` : "",
        h("span", { class: "note grow ellipsis" }, summary(rule)),
      ]);
    },
  };
}
