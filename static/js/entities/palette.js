/** The kinds to place, and the ways to make, change and remove them. */
import { iconButton, textInput } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { arrowsMoveFocus } from "../ui/keys.js";
import { openMenu } from "../ui/menu.js";
import { toast } from "../ui/toast.js";
import { Value } from "../ui/value.js";
import { openEnumDialog } from "./enum-dialog.js";
import { openKindDialog } from "./kind-dialog.js";

/** @import { App } from "../app.js" */
/** @import { Kind } from "./catalogue.js" */
/** @import { Entities } from "./index.js" */

/** With more kinds than these, there is a field to find one. */
const FEW_KINDS = 12;

/** @param {App} app @param {Entities} entities @param {HTMLElement} footer */
export function installKindPalette(app, entities, footer) {
  const { catalogue, looks } = entities;
  const [query, grid] = [new Value(""), h("div", { class: "kind-palette" })];
  const search = textInput(query, { label: "Find a kind", placeholder: "Find" });
  arrowsMoveFocus(grid);

  /** @param {Kind} kind */
  function kindButton(kind) {
    const element = h(
      "button",
      {
        "data-kind": kind.id,
        "data-tip": `${kind.name}${kind.help && `: ${kind.help}`} · Double-click to edit`,
        onclick() {
          catalogue.chosen.value = kind.id;
          app.tools.current.value = "entity";
        },
        ondblclick: () => openKindDialog(app, entities, kind),
        oncontextmenu(/** @type {Event} */ event) {
          event.preventDefault();
          openMenu(element, kindItems(app, entities, kind));
        },
      },
      looks.icon(kind),
      h("span", { class: "ellipsis" }, kind.name),
    );
    return element;
  }
  function showChoice() {
    for (const one of grid.querySelectorAll("button")) {
      one.ariaPressed = String(Number(one.dataset.kind) === catalogue.chosen.value);
    }
  }
  function show() {
    const { kinds } = catalogue.tables.value;
    search.hidden = kinds.length <= FEW_KINDS;
    const wanted = search.hidden ? "" : query.value.trim().toLowerCase();
    grid.replaceChildren(...kinds.filter(({ name }) => name.toLowerCase().includes(wanted)).map(kindButton));
    showChoice();
  }
  for (const value of [catalogue.tables, query, app.spec]) value.watch(show);
  catalogue.chosen.watch(showChoice);

  const run = () => openKindDialog(app, entities);
  app.actions.add({
    id: "entity.newKind",
    label: "New kind of entity…",
    icon: "plus",
    menu: "edit",
    group: 5,
    run,
  });
  function openMore() {
    const enums = catalogue.tables.value.enums.map((one) => ({
      label: `Edit the enum ${one.name}…`,
      icon: "pencil",
      run: () => openEnumDialog(app, entities, one),
    }));
    const adding = { label: "New enum…", icon: "plus", run: () => openEnumDialog(app, entities) };
    const chosen = /** @type {Kind} */ (catalogue.byId(catalogue.chosen.value));
    openMenu(more, [...kindItems(app, entities, chosen), null, adding, ...enums]);
  }
  const more = iconButton({ label: "More for kinds and enums", icon: "more", onclick: openMore });
  const element = h("div", { class: "column" }, search, grid, footer);
  const buttons = [app.actions.button("entity.newKind"), more];
  app.panels.add({ id: "kinds", tab: "entities", title: "Kinds", order: 10, element, buttons });
}

/** @param {App} app @param {Entities} entities @param {Kind} kind */
function kindItems(app, entities, kind) {
  async function duplicate() {
    const taken = new Set(entities.catalogue.tables.value.kinds.map(({ name }) => name.toLowerCase()));
    let number = 2;
    while (taken.has(`${kind.name} ${number}`.toLowerCase())) number++;
    const { id, width, height, carried, ...rest } = kind;
    const ack = await app.do("set_kind", { ...rest, name: `${kind.name} ${number}`, size: [width, height] });
    if (ack) entities.catalogue.chosen.value = ack.kind;
  }
  return [
    { label: `Edit ${kind.name}…`, icon: "pencil", run: () => openKindDialog(app, entities, kind) },
    { label: "Duplicate", icon: "copy", run: duplicate },
    { label: "Remove", icon: "trash", danger: true, disabled: kind.id < 0, run: () => removeKind(app, kind) },
  ];
}

/** @param {App} app @param {Kind} kind */
async function removeKind(app, { id, name }) {
  const total = (await app.do("find_entities", { kind: name, limit: 0 }))?.total;
  if (!total) {
    if (await app.do("remove_kind", { kind: id })) toast(`Removed the kind “${name}”. Undo brings it back.`);
    return;
  }
  const removing = (/** @type {"keep" | "delete"} */ entities) => () =>
    app.net.send("remove_kind", { kind: id, entities });
  openDialog({
    title: `Remove the kind ${name}?`,
    body: h(
      "p",
      {},
      `The world has ${total.toLocaleString()} of it. They can stay as markers with plain properties.`,
    ),
    actions: [
      { label: "Keep them", run: removing("keep") },
      { label: "Delete them too", kind: "danger", run: removing("delete") },
    ],
  });
}
