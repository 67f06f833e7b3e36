/** Choosing the blocks that a block's rules count as "this". */
import { button, textInput } from "../ui/controls.js";
import { count, h } from "../ui/dom.js";
import { arrowsMoveFocus } from "../ui/keys.js";
import { Value } from "../ui/value.js";
import { refiller } from "./rows.js";

/** @import { App } from "../app.js" */
/** @import { Block } from "../types.js" */
/** @import { Draft } from "./draft.js" */

const MAX_SHOWN = 1000;

/** @param {App} app @param {Draft} draft */
export function connectsView(app, draft) {
  const query = new Value("");
  const [summary, groups] = [h("p", { class: "note grow" }), h("div", { class: "rule-scroll connects" })];
  const refill = refiller(groups);
  arrowsMoveFocus(groups);

  /** Connect to all of them or, if it does already, to none. @param {Block[]} blocks */
  function toggle(blocks) {
    const connects = new Set(draft.block.value.connects);
    const way = blocks.every(({ id }) => connects.has(id)) ? "delete" : "add";
    for (const { id } of blocks) connects[way](id);
    draft.change({ connects: [...connects] });
  }
  /** @param {Block} block */
  function swatch(block) {
    const { id, name } = block;
    const properties = { "aria-label": name, "data-tip": name, "data-block": id };
    return h("button", { ...properties, onclick: () => toggle([block]) }, app.sprites.icon(id));
  }
  /** @param {[string, Block[]]} group */
  function section([title, blocks]) {
    const tip = `Connect to all of ${title}, or to none`;
    const all = button({ label: "All or none", kind: "quiet", tip, onclick: () => toggle(blocks) });
    const heading = h("div", { class: "row note" }, h("span", { class: "grow ellipsis" }, title), all);
    const swatches = h("div", { class: "swatches" }, ...blocks.map(swatch));
    return h("div", { role: "group", "aria-label": title }, heading, swatches);
  }

  function show() {
    const { id, connects } = draft.block.value;
    const wanted = query.value.trim().toLowerCase();
    const found = app.spec.value.blocks.filter(
      (block) => block.id !== id && `${block.name} ${block.group}`.toLowerCase().includes(wanted),
    );
    const more = found.length - MAX_SHOWN;
    refill(found, () => [
      ...[...Map.groupBy(found.slice(0, MAX_SHOWN), ({ group }) => group || "Blocks")].map(section),
      more > 0 ? h("p", { class: "note" }, `Type a name to find ${count(more, "more block")}.`) : "",
    ]);
    const connected = new Set(connects);
    for (const one of groups.querySelectorAll(/** @type {"button"} */ ("[data-block]"))) {
      one.ariaPressed = String(connected.has(Number(one.dataset.block)));
    }
    summary.textContent = `Its rules count itself and ${count(connects.length, "other block")} as “this”.`;
  }
  for (const value of [query, draft.block]) value.watch(show);
  const search = textInput(query, { label: "Find a block to connect to", placeholder: "Find" });
  return h("div", { class: "rule-view column" }, h("div", { class: "row" }, summary, search), groups);
}
