/** The dialog that makes or changes a kind of entity. */
import { field, select, textInput } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { numberInput } from "../ui/numbers.js";
import { Value } from "../ui/value.js";
import { sendWithConsent } from "./consent.js";
import { blankField, fieldList } from "./field-list.js";
import { pictureButton } from "./picture-picker.js";

/** @import { App } from "../app.js" */
/** @import { Field, Kind } from "./catalogue.js" */
/** @import { Entities } from "./index.js" */
/** @import { Entity } from "./population.js" */

const COLOURS = ["#ff9f43", "#5ee08a", "#f05fa8", "#7fd4e8", "#b794ff", "#f2e35c", "#ff6b6b", "#2bd4b8"];
const SHAPES = /** @type {const} */ (["box", "ellipse", "point", "polygon", "path"]).map((value) => ({
  value,
  label: value,
}));
const BEHAVIOURS = /** @type {const} */ ([
  { value: "still", label: "still: stays put" },
  { value: "body", label: "body: falls and floats" },
  { value: "creature", label: "creature: also wanders" },
]);

/**
 * @param {App} app @param {Entities} entities
 * @param {Kind} [kind] Without one, it makes one.
 * @param {Entity} [model] An entity of no defined kind, to make it from.
 */
export function openKindDialog(app, entities, kind, model) {
  const { catalogue, looks } = entities;
  const { kinds } = catalogue.tables.value;
  const draft = kind ?? newKind(kinds, model);
  const [name, help, shape, behaviour] = [
    new Value(draft.name),
    new Value(draft.help),
    new Value(draft.shape),
    new Value(draft.behaviour),
  ];
  const [width, height, most] = [draft.width, draft.height, draft.max_count ?? Number.NaN].map(
    (number) => new Value(number),
  );
  const pivot = new Value(draft.pivot);
  let { sprite } = draft;

  const colour = h("input", {
    type: "color",
    value: draft.colour,
    "aria-label": "Colour",
    "data-tip": "Of its shape and its links",
  });
  const picture = pictureButton(app, entities, "the sprite", (chosen) => {
    sprite = chosen;
    const pixels = chosen && looks.pictures.source(chosen)?.part.slice(2);
    const cell =
      app.spec.value.sheets.find(({ id }) => id === chosen?.sheet)?.cell_size ?? app.spec.value.cell_size;
    if (pixels && !kind) [width.value, height.value] = pixels.map((side) => Number((side / cell).toFixed(3)));
  });
  picture.show(sprite);
  const nameInput = textInput(name, { label: "Kind's name", placeholder: "door" });
  nameInput.disabled = draft.id < 0;
  const side = (/** @type {string} */ label, /** @type {Value<number>} */ value) =>
    numberInput(value, { label, min: 0, step: 0.25 });
  const limit = numberInput(most, { label: "Greatest count", min: 1, optional: true });
  limit.placeholder = "any";
  const fields = fieldList(app, entities, draft.fields, Boolean(kind));
  const body = [
    h(
      "div",
      { class: "kind-facts" },
      field("Name", nameInput),
      field("Shape", select(shape, { label: "Shape", options: SHAPES })),
      field("Look", h("div", { class: "row" }, colour, picture.element)),
      field("Behaviour", select(behaviour, { label: "Behaviour", options: BEHAVIOURS })),
      field(
        "Size",
        h(
          "div",
          { class: "row" },
          side("Width", width),
          side("Height", height),
          h("span", { class: "note" }, "cells"),
        ),
      ),
      field("At most", limit),
      field("Pivot", pivotGrid(pivot)),
      field("Note", textInput(help, { label: "Note", placeholder: "what it is for" })),
    ),
    h("h3", {}, "Fields"),
    fields.element,
  ];

  async function save() {
    const wanted = name.value.trim();
    if (!wanted) throw new Error("a kind needs a name");
    if (!kind && kinds.some((other) => other.name.toLowerCase() === wanted.toLowerCase())) {
      throw new Error(`there is already a kind called “${wanted}”`);
    }
    const ack = await sendWithConsent(app, "set_kind", {
      kind: kind?.id,
      name: wanted,
      size: [width.value, height.value],
      pivot: pivot.value,
      shape: shape.value,
      behaviour: behaviour.value,
      colour: colour.value,
      sprite,
      max_count: most.value || null,
      help: help.value.trim(),
      fields: fields.read(),
    });
    if (!ack) return false;
    if (kind) return;
    catalogue.chosen.value = ack.kind;
    app.tools.current.value = "entity";
  }
  const actions = [{ label: kind ? "Save" : "Make the kind", kind: "primary", run: save }];
  return openDialog({
    title: kind ? `The kind ${kind.name}` : "A new kind of entity",
    body,
    actions,
    width: 760,
  }).closed;
}

/** @param {Kind[]} kinds @param {Entity} [model] @returns {Kind} */
function newKind(kinds, model) {
  return {
    id: 0,
    name: model?.kind ?? "",
    width: model?.width ?? 1,
    height: model?.height ?? 1,
    pivot: [0.5, 0.5],
    shape: model?.shape ?? "box",
    behaviour: "still",
    colour: COLOURS[kinds.filter(({ id }) => id > 0).length % COLOURS.length],
    sprite: model?.sprite ?? null,
    max_count: null,
    help: "",
    carried: "",
    fields: Object.entries(model?.properties ?? {}).flatMap(([name, value]) => guessedField(name, value)),
  };
}

/** What is not a single value stays a plain property. @param {string} name @param {unknown} value @returns {Field[]} */
function guessedField(name, value) {
  if (typeof value === "number")
    return [{ ...blankField(name), type: Number.isInteger(value) ? "int" : "float" }];
  if (typeof value === "boolean") return [{ ...blankField(name), type: "bool" }];
  if (typeof value !== "string") return [];
  return [
    {
      ...blankField(name),
      type: /^#[0-9a-f]{6}$/i.test(value) ? "colour" : "text",
      multiline: value.includes("\n"),
    },
  ];
}

/** @param {Value<[number, number]>} pivot */
function pivotGrid(pivot) {
  const buttons = ["top", "middle", "bottom"].flatMap((row, down) =>
    ["left", "centre", "right"].map((column, across) => {
      const label = `Pivot at the ${row} ${column}`;
      const onclick = () => pivot.set([across / 2, down / 2]);
      const element = h("button", { type: "button", "aria-label": label, "data-tip": label, onclick });
      pivot.watch(([x, y]) =>
        element.setAttribute("aria-pressed", String(2 * x === across && 2 * y === down)),
      );
      return element;
    }),
  );
  return h(
    "div",
    { class: "row" },
    h("div", { class: "pivot-grid" }, ...buttons),
    h("span", { class: "note" }, "The point that it is placed by"),
  );
}
