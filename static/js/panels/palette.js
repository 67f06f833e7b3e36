/** The blocks and liquids to paint with. */
import { shapePicture } from "../tilesets/shape-picture.js";
import { sheetPalette } from "../tilesets/sheet-palette.js";
import { iconButton, textInput } from "../ui/controls.js";
import { count, h } from "../ui/dom.js";
import { arrowsMoveFocus } from "../ui/keys.js";
import { Value } from "../ui/value.js";
import { chooseBlock, chooseLiquid, LIQUID_TOOLS } from "./choosing.js";

/** @import { App } from "../app.js" */
/** @import { Block, Liquid } from "../types.js" */

const MAX_SHOWN = 3000;

/** @param {Liquid} liquid */
export function liquidSwatch({ colour, moves }) {
  const element = h("span", { class: "sprite liquid", "data-moves": moves });
  element.style.setProperty("--colour", colour);
  return element;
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
    const { blocks, liquids, sheets } = app.spec.value;
    const wanted = JSON.stringify([query.value, blocks, liquids, sheets]);
    if (wanted !== listed) groups.replaceChildren(...groupElements(app, query.value.trim().toLowerCase()));
    listed = wanted;
    showChoice();
  }
  function showChoice() {
    const { blocks, liquids } = app.spec.value;
    const isLiquid = app.layer.value === "liquids" || LIQUID_TOOLS.includes(app.tools.current.value);
    const liquid = isLiquid ? liquids.find(({ id }) => id === app.liquid.value) : undefined;
    const row = liquid ?? blocks.find(({ id }) => id === app.block.value);
    const motif = !liquid && app.motif.value;
    const picture = liquid ? liquidSwatch(liquid) : app.sprites.icon(app.block.value);
    chosen.replaceChildren(
      picture,
      h("span", { class: "ellipsis" }, motif ? `${motif[0].length} × ${motif.length} tiles` : row?.name),
    );
    const [before, now] = [
      "[aria-pressed=true]",
      `[data-choice="${liquid ? "liquid" : "block"} ${motif ? "" : row?.id}"]`,
    ].map((selector) => groups.querySelector(/** @type {"button"} */ (selector)));
    if (before === now) return;
    // Only the chosen one is a tab stop; the arrows reach the others.
    if (before) Object.assign(before, { ariaPressed: "false", tabIndex: -1 });
    if (now) Object.assign(now, { ariaPressed: "true", tabIndex: 0 }).scrollIntoView({ block: "nearest" });
  }

  const sheet = sheetPalette(app);
  app.paletteSheet.watch((id) => {
    sheet.element.hidden = sheet.chooser.hidden = !id;
    groups.hidden = search.hidden = Boolean(id);
    app.actions.refresh();
  });
  const actions = ["tilesets.layout", "tilesets.add", "tilesets.rules", "tilesets.shape", "liquids.table"];
  const buttons = actions.map((id) => app.actions.button(id));
  const heading = h("div", { class: "row" }, chosen, search, sheet.chooser);
  const element = h("div", { class: "palette" }, heading, groups, sheet.element);
  app.panels.add({ id: "palette", tab: "paint", title: "Palette", order: 10, element, buttons, grows: true });
  for (const value of [app.spec, query]) value.watch(showAll);
  for (const value of [app.block, app.motif, app.liquid, app.layer, app.tools.current])
    value.watch(showChoice);
}

/** For a group that is named after a sheet. @param {App} app @param {string} title */
function sheetButton(app, title) {
  const sheet = app.spec.value.sheets.find(({ name }) => name === title);
  const label = "Show this sheet as it is laid out";
  return sheet && iconButton({ label, icon: "image", onclick: () => app.paletteSheet.set(sheet.id) });
}

/** @param {App} app @param {string} query */
function groupElements(app, query) {
  const matches = (/** @type {string} */ text) => text.toLowerCase().includes(query);
  const liquids = app.spec.value.liquids.filter(({ name }) => matches(name));
  const blocks = app.spec.value.blocks.filter(
    ({ id, name, group, turned }) => !turned && (matches(`${name} ${group}`) || String(id) === query),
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
    h("h4", { class: "row" }, h("span", { class: "ellipsis" }, title), sheetButton(app, title)),
    h("div", { class: "swatches" }, ...choices),
  ];
  const liquidChoices = liquids.map((liquid) =>
    choice("liquid", liquid, liquidSwatch(liquid), () => chooseLiquid(app, liquid.id)),
  );
  const library = iconButton({
    label: "Add sand, fire and more from the library",
    icon: "plus",
    onclick: () => void app.actions.run("liquids.library"),
  });
  const blockChoice = (/** @type {Block} */ block) => {
    const swatch = choice("block", block, app.sprites.icon(block.id), () => chooseBlock(app, block.id));
    if (block.shape) swatch.append(shapePicture(...block.shape));
    return swatch;
  };
  const byGroup = Map.groupBy(blocks.slice(0, MAX_SHOWN), (block) => block.group || "Blocks");
  const more = blocks.length - MAX_SHOWN;
  const note =
    more > 0
      ? `Type a name or an id to find ${count(more, "more block")}.`
      : blocks.length + liquids.length
        ? ""
        : "Nothing has that name.";
  return [
    ...(liquids.length || !blocks.length ? group("Liquids and materials", [...liquidChoices, library]) : []),
    ...[...byGroup].flatMap(([title, members]) => group(title, members.map(blockChoice))),
    h("p", { class: "note" }, note),
  ];
}
