/** The rule editor for a layer. It floats beside the world, which is redrawn at every change. */
import { refiller } from "../tilesets/rows.js";
import { button, iconButton, segmented, select } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { count, h } from "../ui/dom.js";
import { toast } from "../ui/toast.js";
import { Value } from "../ui/value.js";
import { Draft, newSeed } from "./draft.js";
import { groupsView } from "./groups-view.js";
import { ruleView } from "./rule-view.js";
import { setsView } from "./sets-view.js";

/** @import { App } from "../app.js" */
/** @import { Layer } from "../types.js" */
/** @import { Place } from "./draft.js" */

const TABS = [
  { value: "rules", label: "Rules" },
  { value: "sets", label: "Sets of blocks", tip: "A pattern's cell can ask for any block of a set" },
];

/** @type {{id: number, close(): void} | null} */
let open = null;

/** @param {App} app @param {Layer} layer */
export function openLayerRules(app, layer) {
  if (open?.id === layer.id) return;
  open?.close();
  const draft = new Draft(app, layer.id);
  const [tab, editing] = [new Value("rules"), new Value(/** @type {Place | null} */ (null))];
  const [top, groups, sets, rule] = [
    heading(draft, tab),
    groupsView(draft, editing),
    setsView(draft),
    ruleView(draft, editing),
  ];
  const body = [top, groups, sets, rule].map(({ element }) => element);
  const dialog = openDialog({ title: `Rules of ${layer.name}`, body, width: 420, modal: false });
  dialog.element.classList.add("rule-editor", "layer-rules");
  // Keys still reach the editor, so that Ctrl+Z undoes a change to a rule.
  dialog.element.focus();

  function show() {
    if (!draft.layer?.rules) return dialog.close();
    if (!draft.ruleAt(editing.value)) editing.value = null;
    const shown = editing.value ? [rule] : [top, tab.value === "sets" ? sets : groups];
    for (const view of [top, groups, sets, rule]) view.element.hidden = !shown.includes(view);
    for (const view of shown) view.show();
  }
  const stops = [
    draft.stop,
    ...[draft.rules, tab, editing, app.block, app.spec].map((value) => value.watch(show)),
  ];
  const own = { id: layer.id, close: dialog.close };
  open = own;
  dialog.closed.then(() => {
    for (const stop of stops) stop();
    if (open === own) open = null;
  });
}

/** @param {Draft} draft @param {Value<string>} tab */
function heading(draft, tab) {
  const [{ app }, source, sources] = [draft, new Value(""), h("span", { class: "row grow" })];
  const refillSources = refiller(sources);
  sources.addEventListener("change", () => app.do("set_rules", { layer: draft.name, source: source.value }));
  function shuffle() {
    const areas = draft.rules.value.areas.map((area) => ({ ...area, seed: newSeed() }));
    draft.change({ seed: newSeed(), areas });
  }
  async function bake() {
    const { name } = draft;
    if (await app.do("bake_layer", { layer: name }))
      toast(`“${name}” is now plain tiles. Undo brings its rules back.`);
  }
  function widen() {
    const groups = draft.rules.value.groups.map((group) => ({ ...group, only_in: null }));
    draft.change({ areas: [], groups });
  }
  const limit = h("span", { class: "note grow" });
  const limited = h(
    "div",
    { class: "row" },
    limit,
    button({ label: "Draw everywhere", kind: "quiet", onclick: widen }),
  );
  const bar = h(
    "div",
    { class: "row" },
    h("span", { class: "dim" }, "Drawn from"),
    sources,
    iconButton({ label: "Shuffle the scatter", icon: "dice", repeats: true, onclick: shuffle }),
    button({
      label: "Bake",
      kind: "quiet",
      tip: "Turn it into plain tiles, to touch up by hand",
      onclick: bake,
    }),
  );
  return {
    element: h(
      "div",
      { class: "column" },
      bar,
      limited,
      segmented(tab, { label: "What to edit", options: TABS }),
    ),
    show() {
      const [{ layers }, { areas, source: id }] = [app.spec.value, draft.rules.value];
      const options = layers
        .filter(({ rules, image }) => !rules && !image)
        .map(({ name }) => ({ value: name, label: name }));
      source.value = layers.find((layer) => layer.id === id)?.name ?? "";
      refillSources(options, () => [select(source, { label: "Source", options })]);
      limit.textContent = `It draws only in ${count(areas.length, "imported level")}.`;
      limited.hidden = !areas.length;
    },
  };
}
