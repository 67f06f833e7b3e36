/** Finding things: the search through every action, block and liquid, and the list of keys. */
import { chooseBlock, chooseLiquid } from "../panels/choosing.js";
import { liquidSwatch } from "../panels/palette.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { showKey } from "../ui/keys.js";
import { isEnabled } from "./actions.js";

/** @import { App } from "../app.js" */
/** @typedef {{label: string, aside: string, picture(): Node, run(): unknown, disabled?: boolean}} Find */

const MAX_FINDS = 150;
const GESTURES = [
  ["Erase", "Right button"],
  ["Pick what is there", "Alt+click"],
  ["Draw a line", "Shift+click"],
  ["Pan", "Space+drag, middle button"],
  ["Pan on a trackpad", "Two fingers"],
  ["Zoom", "Wheel, pinch"],
  ["Cancel", "Escape"],
];
const SECTIONS = { tool: "Tools", edit: "Edit", view: "View", run: "Run", world: "World" };

/** @param {App} app */
export function installFinder(app) {
  const common = /** @type {const} */ ({ menu: "view", group: 9 });
  app.actions.add({
    id: "help.search",
    label: "Search actions…",
    keys: ["Mod+K"],
    icon: "search",
    ...common,
    run: () => openSearch(app),
  });
  app.actions.add({
    id: "help.keys",
    label: "Keys…",
    keys: ["?"],
    icon: "help",
    ...common,
    run: () => openKeyList(app),
  });
}

/** @param {App} app @returns {Find[]} */
function everything(app) {
  const { blocks, liquids } = app.spec.value;
  const actions = [...app.actions.all.values()].filter(({ id }) => id !== "help.search");
  return [
    ...actions.map((action) => ({
      label: action.label,
      aside: showKey(action.keys?.[0] ?? ""),
      picture: () => icon(action.icon ?? ""),
      run: () => app.actions.run(action.id),
      disabled: !isEnabled(action),
    })),
    ...liquids.map((liquid) => ({
      label: liquid.name,
      aside: "liquid",
      picture: () => liquidSwatch(liquid),
      run: () => chooseLiquid(app, liquid.id),
    })),
    ...blocks
      .filter(({ turned }) => !turned)
      .map(({ id, name }) => ({
        label: name,
        aside: "block",
        picture: () => app.sprites.icon(id),
        run: () => chooseBlock(app, id),
      })),
  ];
}

/** @param {Find[]} finds @param {string} query */
function matching(finds, query) {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  /** @param {Find} find */
  const rank = ({ label, disabled }) =>
    disabled ? 2 : label.toLowerCase().startsWith(words[0] ?? "") ? 0 : 1;
  const found = finds.filter(({ label }) => words.every((word) => label.toLowerCase().includes(word)));
  return found.sort((one, other) => rank(one) - rank(other)).slice(0, MAX_FINDS);
}

/** @param {App} app */
function openSearch(app) {
  const finds = everything(app);
  const input = h("input", {
    type: "text",
    role: "combobox",
    placeholder: "An action, a block or a liquid",
    "aria-label": "Search",
    "aria-controls": "finds",
    "aria-expanded": true,
  });
  const list = h("div", { id: "finds", class: "list", role: "listbox", "aria-label": "Results" });
  const dialog = openDialog({ title: "Search", body: [input, list], width: 480 });
  let [shown, place] = [finds, 0];

  /** @param {Find | undefined} find */
  function choose(find) {
    if (!find || find.disabled) return;
    dialog.close();
    find.run();
  }
  /** @param {number} index */
  function highlight(index) {
    place = (index + shown.length) % shown.length;
    for (const [other, item] of [...list.children].entries()) item.ariaSelected = String(other === place);
    list.children[place]?.scrollIntoView({ block: "nearest" });
    input.setAttribute("aria-activedescendant", `find-${place}`);
  }
  function search() {
    shown = matching(finds, input.value);
    const items = shown.map((find, index) =>
      h(
        "div",
        {
          id: `find-${index}`,
          class: "item",
          role: "option",
          "aria-disabled": find.disabled,
          onclick: () => choose(find),
        },
        find.picture(),
        h("span", { class: "grow ellipsis" }, find.label),
        h("kbd", {}, find.aside),
      ),
    );
    list.replaceChildren(...(items.length ? items : [h("p", { class: "dim" }, "Nothing has that name.")]));
    highlight(0);
  }
  input.addEventListener("input", search);
  input.addEventListener("keydown", (event) => {
    if (event.key === "Enter") choose(shown[place]);
    else if (/^Arrow(Up|Down)$/.test(event.key)) highlight(place + (event.key === "ArrowUp" ? -1 : 1));
    else return;
    event.preventDefault();
  });
  search();
}

/** @param {App} app */
function openKeyList(app) {
  const keyed = [...app.actions.all.values()].filter(({ keys }) => keys?.length);
  /** @param {string} title @param {string[][]} rows */
  const section = (title, rows) =>
    h(
      "section",
      {},
      h("h3", {}, title),
      ...rows.map(([label, key]) =>
        h(
          "div",
          { class: "row" },
          h("span", { class: "grow" }, label.replace("…", "")),
          h("kbd", {}, showKey(key)),
        ),
      ),
    );
  const sections = Object.entries(SECTIONS).map(([id, title]) => {
    const own = keyed.filter((action) => {
      const [prefix] = action.id.split(".");
      return (action.menu ?? (prefix in SECTIONS ? prefix : "edit")) === id;
    });
    return section(
      title,
      own.map(({ label, keys = [] }) => [label, keys[0]]),
    );
  });
  openDialog({
    title: "Keys",
    body: h("div", { class: "key-list" }, section("Pointer", GESTURES), ...sections),
    width: 1040,
  });
}
