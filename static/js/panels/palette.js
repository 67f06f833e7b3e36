/** The blocks and liquids to paint with. */
import { textInput } from "../ui/controls.js";
import { count, h } from "../ui/dom.js";
import { arrowsMoveFocus } from "../ui/keys.js";
import { Value } from "../ui/value.js";

/** @import { App } from "../app.js" */
/** @import { Block, Liquid } from "../types.js" */

const MAX_SHOWN = 3000;
const LIQUID_TOOLS = ["liquid-brush", "pour"];
const PAINT_GROUP = 1;
/** The built-in blocks that nobody wants solid. */
const BACKDROP_GROUPS = ["Walls", "Decoration"];

/** @param {Liquid} liquid */
export function liquidSwatch({ colour }) {
  const element = h("span", { class: "sprite liquid" });
  element.style.setProperty("--colour", colour);
  return element;
}

/** Choose a block, and a layer and tool that can paint it. @param {App} app @param {number} id */
export function chooseBlock(app, id) {
  const { blocks, layers } = app.spec.value;
  const [before, now] = [app.block.value, id].map((wanted) => {
    const isBackdrop = BACKDROP_GROUPS.includes(blocks.find((block) => block.id === wanted)?.group ?? "");
    return isBackdrop && layers.some(({ name }) => name === "walls") ? "walls" : "blocks";
  });
  // A layer that the user has chosen for themselves is left alone.
  if ([before, "liquids"].includes(app.layer.value)) app.layer.value = now;
  app.block.value = id;
  if (!paints(app)) app.tools.current.value = "brush";
}

/** @param {App} app @param {number} id */
export function chooseLiquid(app, id) {
  app.liquid.value = id;
  if (LIQUID_TOOLS.includes(app.tools.current.value)) return;
  if (paints(app)) app.layer.value = "liquids";
  else app.tools.current.value = "liquid-brush";
}

/** @param {App} app */
function paints({ tools }) {
  const tool = tools.all.get(tools.current.value);
  return tool?.group === PAINT_GROUP && !["eraser", "picker"].includes(tool.id);
}

/** Call once the actions of its buttons have been added. @param {App} app */
export function installPalette(app) {
  const query = new Value("");
  const chosen = h("div", { class: "palette-chosen row" });
  const groups = h("div", { class: "palette-groups" });
  const search = textInput(query, { label: "Find a block or liquid", placeholder: "Find" });
  arrowsMoveFocus(groups);
  let listed = "";

  function showAll() {
    const { blocks, liquids } = app.spec.value;
    const wanted = JSON.stringify([query.value, blocks, liquids]);
    if (wanted !== listed) groups.replaceChildren(...groupElements(app, query.value.trim().toLowerCase()));
    listed = wanted;
    showChoice();
  }
  function showChoice() {
    const { blocks, liquids } = app.spec.value;
    const isLiquid = app.layer.value === "liquids" || LIQUID_TOOLS.includes(app.tools.current.value);
    const liquid = isLiquid ? liquids.find(({ id }) => id === app.liquid.value) : undefined;
    const row = liquid ?? blocks.find(({ id }) => id === app.block.value);
    const picture = liquid ? liquidSwatch(liquid) : app.sprites.icon(app.block.value);
    chosen.replaceChildren(picture, h("span", { class: "ellipsis" }, row?.name));
    const [before, now] = [
      "[aria-pressed=true]",
      `[data-choice="${liquid ? "liquid" : "block"} ${row?.id}"]`,
    ].map((selector) => groups.querySelector(/** @type {"button"} */ (selector)));
    if (before === now) return;
    // Only the chosen one is a tab stop; the arrows reach the others.
    if (before) Object.assign(before, { ariaPressed: "false", tabIndex: -1 });
    if (now) Object.assign(now, { ariaPressed: "true", tabIndex: 0 }).scrollIntoView({ block: "nearest" });
  }

  const buttons = ["tilesets.add", "tilesets.rules", "liquids.table"].map((id) => app.actions.button(id));
  const element = h("div", { class: "palette" }, h("div", { class: "row" }, chosen, search), groups);
  app.panels.add({ id: "palette", tab: "paint", title: "Palette", order: 10, element, buttons, grows: true });
  for (const value of [app.spec, query]) value.watch(showAll);
  for (const value of [app.block, app.liquid, app.layer, app.tools.current]) value.watch(showChoice);
}

/** @param {App} app @param {string} query */
function groupElements(app, query) {
  const matches = (/** @type {string} */ text) => text.toLowerCase().includes(query);
  const liquids = app.spec.value.liquids.filter(({ name }) => matches(name));
  const blocks = app.spec.value.blocks.filter(
    ({ id, name, group }) => matches(`${name} ${group}`) || String(id) === query,
  );
  /** @param {string} kind @param {Block | Liquid} row @param {Node} picture @param {() => void} onclick */
  const choice = (kind, { id, name }, picture, onclick) =>
    h(
      "button",
      {
        tabIndex: -1,
        "aria-label": name,
        "aria-pressed": false,
        "data-tip": `${name} · ${kind} ${id}`,
        "data-choice": `${kind} ${id}`,
        onclick,
      },
      picture,
    );
  /** @param {string} title @param {Node[]} choices */
  const group = (title, choices) => [
    h("h4", { class: "ellipsis" }, title),
    h("div", { class: "swatches" }, ...choices),
  ];
  const liquidChoices = liquids.map((liquid) =>
    choice("liquid", liquid, liquidSwatch(liquid), () => chooseLiquid(app, liquid.id)),
  );
  const blockChoice = (/** @type {Block} */ block) =>
    choice("block", block, app.sprites.icon(block.id), () => chooseBlock(app, block.id));
  const byGroup = Map.groupBy(blocks.slice(0, MAX_SHOWN), (block) => block.group || "Blocks");
  const more = blocks.length - MAX_SHOWN;
  const note =
    more > 0
      ? `Type a name or an id to find ${count(more, "more block")}.`
      : blocks.length + liquids.length
        ? ""
        : "Nothing has that name.";
  return [
    ...(liquids.length ? group("Liquids", liquidChoices) : []),
    ...[...byGroup].flatMap(([title, members]) => group(title, members.map(blockChoice))),
    h("p", { class: "note" }, note),
  ];
}
