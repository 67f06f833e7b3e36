/** One rule: its pattern, its tiles and its options. */
import { button, segmented } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { Value } from "../ui/value.js";
import { optionsEditor } from "./options.js";
import { patternEditor } from "./pattern.js";
import { variantsEditor } from "./variants.js";

/** @import { Draft, Place, Rule } from "./draft.js" */

const TABS = [
  { value: "tiles", label: "Tiles" },
  { value: "options", label: "Scatter" },
];

/** @param {Draft} draft @param {Value<Place | null>} editing */
export function ruleView(draft, editing) {
  const change = (/** @type {Partial<Rule>} */ fields) =>
    editing.value && draft.changeRule(editing.value, fields);
  const pattern = patternEditor(draft, (tests) => change({ pattern: tests }));
  const variants = variantsEditor(draft, (all) => change({ variants: all }));
  const options = optionsEditor(draft, change);
  const [tab, title] = [new Value("tiles"), h("strong", { class: "grow ellipsis" })];
  tab.watch((now) => {
    [variants.element.hidden, options.element.hidden] = [now !== "tiles", now !== "options"];
  });
  const back = button({
    label: "Rules",
    icon: "left",
    tip: "Back to the rules",
    onclick: () => editing.set(null),
  });
  const bar = h(
    "div",
    { class: "row" },
    back,
    title,
    segmented(tab, { label: "What to set", options: TABS }),
  );
  /** @type {Place | null} */
  let shown = null;
  return {
    element: h(
      "div",
      { class: "rule-view column" },
      bar,
      pattern.element,
      options.switches,
      variants.element,
      options.element,
    ),
    show() {
      const [place, rule] = [editing.value, draft.ruleAt(editing.value)];
      if (!place || !rule) return;
      title.textContent = `${draft.rules.value.groups[place[0]].name}, rule ${place[1] + 1}`;
      pattern.show(rule.pattern, place !== shown);
      variants.show(rule.variants);
      options.show(rule);
      shown = place;
    },
  };
}
