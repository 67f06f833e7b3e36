/** The part of a kind's dialog that defines its fields, or a record's. */
import { button, checkbox, field, iconButton, select, textInput } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { openMenu } from "../ui/menu.js";
import { numberInput } from "../ui/numbers.js";
import { Value } from "../ui/value.js";
import { itemType } from "./catalogue.js";
import { openEnumDialog } from "./enum-dialog.js";
import { fieldControl } from "./field-controls.js";

/** @import { App } from "../app.js" */
/** @import { NewField } from "../net/commands.js" */
/** @import { Field } from "./catalogue.js" */
/** @import { Entities } from "./index.js" */

const TYPES = Object.entries({
  int: "int",
  float: "float",
  bool: "bool",
  text: "text",
  colour: "colour",
  file: "file",
  enum: "enum",
  point: "point",
  entity: "entity link",
  tile: "tile",
  record: "record",
}).map(([value, label]) => ({ value: /** @type {Field["type"]} */ (value), label }));

/** @param {string} name @returns {Field} */
export const blankField = (name) => ({
  name,
  type: "int",
  of: null,
  ...NO_DETAILS,
  required: false,
  help: "",
});
/** What belongs to one type, and goes when the type changes. */
const NO_DETAILS = { default: null, min: null, max: null, multiline: false, enum: 0, kinds: [], fields: [] };

/**
 * @param {App} app @param {Entities} entities @param {Field[]} fields
 * @param {boolean} areStored Entities hold values under these names.
 * @returns {{element: HTMLElement, read: () => NewField[]}}
 */
export function fieldList(app, entities, fields, areStored) {
  const list = h("div", { class: "field-list" });
  /** @type {Map<Element, () => NewField>} */
  const readers = new Map();
  /** @param {Field} own @param {boolean} isStored */
  function add(own, isStored) {
    const { element, read } = fieldEditor(app, entities, own, isStored);
    readers.set(element, read);
    return list.appendChild(element);
  }
  for (const own of fields) add(own, areStored);
  const onclick = () => add(blankField(""), false).querySelector("input")?.focus();
  return {
    element: h(
      "div",
      { class: "field-list" },
      list,
      button({ label: "Add a field", icon: "plus", kind: "quiet", onclick }),
    ),
    read: () => [...list.children].flatMap((row) => readers.get(row)?.() ?? []),
  };
}

/** @param {App} app @param {Entities} entities @param {Field} original @param {boolean} isStored */
function fieldEditor(app, entities, original, isStored) {
  const draft = { ...original };
  const [name, help, type] = [new Value(draft.name), new Value(draft.help), new Value(itemType(draft))];
  const [isList, required] = [new Value(draft.type === "list"), new Value(draft.required)];
  const details = h("div", { class: "field-details" });
  /** Kept through a change of type and back. @type {ReturnType<typeof fieldList> | undefined} */
  let inner;

  function showDetails() {
    const item = type.value;
    if (item === "record") inner ??= fieldList(app, entities, original.fields, isStored);
    const start = fieldControl({
      app,
      entities,
      field: { ...draft, min: null, max: null },
      label: "Default",
      path: null,
      save(value) {
        draft.default = value;
        start.show(value);
      },
    });
    start.show(draft.default ?? (item === "colour" && !draft.of ? "#ffffff" : null));
    const parts = [
      ...(TYPE_DETAILS[item]?.(app, entities, draft, showDetails) ?? []),
      !["point", "entity", "record"].includes(item) && field("Default", start.element),
      item === "record" && inner?.element,
    ];
    details.replaceChildren(...parts.flatMap((part) => part || []));
  }
  function retype() {
    const isNumber = (/** @type {string} */ item) => item === "int" || item === "float";
    const [before, now] = [itemType(draft), type.value];
    if (before !== now && !(isNumber(before) && isNumber(now))) Object.assign(draft, NO_DETAILS);
    if (isList.value !== Boolean(draft.of)) draft.default = null;
    Object.assign(draft, isList.value ? { type: "list", of: now } : { type: now, of: null });
    if (now === "enum") draft.enum ||= entities.catalogue.tables.value.enums[0]?.id ?? 0;
    showDetails();
  }
  for (const value of [type, isList]) value.watch(retype);

  /** @type {HTMLElement} */
  const element = h(
    "div",
    { class: "field-editor card", role: "group" },
    h(
      "div",
      { class: "row" },
      textInput(name, { label: "Field's name", placeholder: "name" }),
      select(type, { label: "Type", options: TYPES }),
      checkbox(isList, { label: "List", tip: "It holds any number of them" }),
      checkbox(required, { label: "Required", tip: "An entity without a value is listed under Problems" }),
      textInput(help, { label: "Field's note", placeholder: "note" }),
      iconButton({
        label: "Move the field up",
        icon: "up",
        onclick: () => element.previousElementSibling?.before(element),
      }),
      iconButton({ label: "Remove the field", icon: "trash", onclick: () => element.remove() }),
    ),
    details,
  );
  name.watch((now) => element.setAttribute("aria-label", `Field ${now}`));
  /** @returns {NewField} */
  function read() {
    if (!name.value.trim()) throw new Error("every field needs a name");
    if (type.value === "enum" && !draft.enum)
      throw new Error(`“${name.value}” needs an enum: press New beside it`);
    const fields = type.value === "record" ? inner?.read() : [];
    const was = isStored ? original.name : undefined;
    return {
      ...draft,
      name: name.value.trim(),
      help: help.value.trim(),
      required: required.value,
      fields,
      was,
    };
  }
  return { element, read };
}

/** The controls that only some types have. @type {Record<string, (app: App, entities: Entities, draft: Field, redraw: () => void) => HTMLElement[]>} */
const TYPE_DETAILS = {
  int: range,
  float: range,
  text(_app, _entities, draft, redraw) {
    const multiline = new Value(draft.multiline);
    const element = checkbox(multiline, { label: "Several lines" });
    element.addEventListener("change", () => {
      draft.multiline = multiline.value;
      redraw();
    });
    return [element];
  },
  enum(app, entities, draft, redraw) {
    const { enums } = entities.catalogue.tables.value;
    /** @param {number | undefined} id */
    function use(id) {
      if (id && id !== draft.enum) Object.assign(draft, { enum: id, default: null });
      const known = (/** @type {unknown} */ value) =>
        entities.catalogue.choicesOf(draft).some(({ name }) => name === value);
      if (![draft.default].flat().every(known)) draft.default = null;
      redraw();
    }
    const chosen = new Value(draft.enum);
    const menu = select(chosen, {
      label: "Enum",
      options: enums.map(({ id, name }) => ({ value: id, label: name })),
    });
    menu.addEventListener("change", () => use(chosen.value));
    const own = enums.find(({ id }) => id === draft.enum);
    const controls = [
      own && menu,
      own &&
        iconButton({
          label: "Edit the enum",
          icon: "pencil",
          onclick: () => openEnumDialog(app, entities, own).then(use),
        }),
      button({ label: "New…", tip: "Make an enum", onclick: () => openEnumDialog(app, entities).then(use) }),
    ];
    return [field("Enum", h("div", { class: "row" }, ...controls))];
  },
  entity(_app, { catalogue }, draft, redraw) {
    const items = () =>
      catalogue.tables.value.kinds.map(({ id, name }) => ({
        label: name,
        checked: draft.kinds.includes(id),
        run() {
          draft.kinds = draft.kinds.includes(id)
            ? draft.kinds.filter((other) => other !== id)
            : [...draft.kinds, id];
          redraw();
        },
      }));
    const label = draft.kinds.map((id) => catalogue.byId(id)?.name).join(", ") || "any kind";
    const menu = button({
      label,
      icon: "down",
      tip: "The kinds that it may link to",
      onclick: () => openMenu(menu, items()),
    });
    return [field("Links to", menu)];
  },
};

/** @param {App} _app @param {Entities} _entities @param {Field} draft */
function range(_app, _entities, draft) {
  const inputs = /** @type {const} */ (["min", "max"]).map((end) => {
    const value = new Value(draft[end] ?? Number.NaN);
    value.watch((number) => Object.assign(draft, { [end]: Number.isNaN(number) ? null : number }));
    const label = end === "min" ? "Least" : "Greatest";
    const input = numberInput(value, { label, optional: true, step: itemType(draft) === "int" ? 1 : 0.1 });
    return Object.assign(input, { placeholder: "any" });
  });
  return [field("Range", h("div", { class: "row" }, inputs[0], "to", inputs[1]))];
}
