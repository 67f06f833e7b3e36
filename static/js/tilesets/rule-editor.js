/** The rule editor. It floats beside the world, which is redrawn at every change. */
import { iconButton, segmented, textInput } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { Value } from "../ui/value.js";
import { connectsView } from "./connects-view.js";
import { Draft, NO_RULE } from "./draft.js";
import { rulesView } from "./rules-view.js";
import { spritesView } from "./sprites-view.js";

/** @import { App } from "../app.js" */

const TABS = [
  { value: "rules", label: "Rules", tip: "The first rule that fits a cell's neighbours gives its sprite" },
  { value: "connects", label: "Connects to", tip: "The blocks that its rules count as this one" },
];

/** @type {ReturnType<typeof build> | null} */
let open = null;

/** Edit the block that is chosen in the palette. @param {App} app @param {number} [rule] One to bring into view. */
export async function openRuleEditor(app, rule) {
  open ??= build(app);
  if (rule !== undefined) await open.reveal(rule);
}

/** @param {App} app */
function build(app) {
  const draft = new Draft(app);
  const tab = new Value("rules");
  /** The rule whose sprites are being chosen. */
  const picking = new Value(/** @type {number | null} */ (null));
  const rules = rulesView(app, draft, picking);
  const [sprites, connects] = [spritesView(app, draft, picking), connectsView(app, draft)];
  const tabs = segmented(tab, { label: "What to edit", options: TABS });
  const dialog = openDialog({
    title: "Rule editor",
    body: [heading(app, draft), tabs, rules.element, sprites, connects],
    width: 420,
    modal: false,
  });
  dialog.element.classList.add("rule-editor");
  // Keys still reach the editor, so that Ctrl+Z undoes a change to a rule.
  dialog.element.focus();

  function showView() {
    const isPicking = picking.value !== null;
    [tabs.hidden, sprites.hidden] = [isPicking, !isPicking];
    rules.element.hidden = isPicking || tab.value !== "rules";
    connects.hidden = isPicking || tab.value !== "connects";
  }
  for (const value of [tab, picking]) value.watch(showView);
  let edited = 0;
  draft.block.watch(({ id, rules: all }) => {
    if (id !== edited || (picking.value ?? NO_RULE) >= all.length) picking.value = null;
    edited = id;
  });
  const stop = app.block.watch((id) => id || dialog.close());
  dialog.closed.then(() => {
    for (const end of [stop, ...draft.stops]) end();
    open = null;
  });
  return {
    /** @param {number} rule */
    async reveal(rule) {
      await draft.refresh();
      [tab.value, picking.value] = ["rules", null];
      rules.reveal(rule);
    },
  };
}

/** @param {App} app @param {Draft} draft */
function heading(app, draft) {
  const [picture, name] = [h("span", { class: "row" }), new Value("")];
  const input = textInput(name, { label: "The block's name" });
  input.classList.add("grow");
  input.addEventListener("change", () => {
    if (name.value.trim()) draft.change({ name: name.value.trim() });
    else name.value = draft.block.value.name;
  });
  let shown = "";
  draft.block.watch((block) => {
    if (shown === `${block.id} ${block.name}`) return;
    shown = `${block.id} ${block.name}`;
    name.value = block.name;
    picture.replaceChildren(app.sprites.icon(block.id));
  });
  async function duplicate() {
    const ack = await app.do("copy_block", { block: draft.block.value.id });
    if (ack) app.block.value = ack.block;
  }
  const remove = () => app.do("remove_block", { block: draft.block.value.id });
  return h(
    "div",
    { class: "row rule-heading" },
    picture,
    input,
    iconButton({ label: "Duplicate the block", icon: "copy", onclick: duplicate }),
    iconButton({ label: "Remove the block", icon: "trash", onclick: remove }),
  );
}
