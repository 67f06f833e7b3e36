/** The panel that shows and edits the selected entity. */
import { refresher } from "../net/refresher.js";
import { button, field, select, textInput } from "../ui/controls.js";
import { h, messageOf } from "../ui/dom.js";
import { numberInput } from "../ui/numbers.js";
import { Value } from "../ui/value.js";
import { fieldControl, fieldRow } from "./field-controls.js";
import { openKindDialog } from "./kind-dialog.js";
import { propertyEditor } from "./properties.js";
import { bodyReadings } from "./readings.js";

/** @import { App } from "../app.js" */
/** @import { EditEntity } from "../net/commands.js" */
/** @import { Field } from "./catalogue.js" */
/** @import { Entities } from "./index.js" */
/** @import { Forces } from "./readings.js" */
/** @typedef {import("../net/messages.js").EntityInFull} Details */
/** Resolves to why it was refused, if it was. @typedef {(fields: Partial<EditEntity>) => Promise<string | null>} Save */

const REST_MS = 80;
const SHAPES = ["kind", "box", "ellipse", "point", "polygon", "path"].map((value) => ({
  value,
  label: value === "kind" ? "its kind's" : value,
}));

/** It shows in whichever of two tabs is open. @param {App} app @param {Entities} entities */
export function installPanel(app, entities) {
  const { catalogue, population, picking } = entities;
  const { selected } = population;
  const content = h("div");
  const sections = /** @type {const} */ (["inspect", "entities"]).map((tab) => {
    const [element, buttons] = [
      h("div"),
      ["flipX", "flipY", "turn", "delete"].map((id) => app.actions.button(`entity.${id}`)),
    ];
    app.panels.current.watch((current) => current === tab && element.append(content));
    return app.panels.add({
      id: "entity",
      tab,
      title: "Entity",
      order: tab === "inspect" ? 5 : 30,
      element,
      buttons,
    });
  });
  /** @type {(ReturnType<typeof entityForm> & {id: number, kind: string, tables: unknown}) | null} */
  let form = null;

  const refresh = refresher(app, load, REST_MS);
  async function load() {
    const id = selected.value;
    // It is refused once the entity has been deleted, or its placing undone.
    const ack = id === null ? null : await app.net.send("inspect_entity", { entity: id }).catch(() => null);
    if (id !== selected.value) return;
    if (id !== form?.id) form?.element.querySelector(/** @type {"input"} */ (":focus"))?.blur();
    for (const section of sections) section.hidden = !ack;
    if (id === null || !ack) {
      form = selected.value = null;
      return;
    }
    const [{ kind }, tables] = [ack.entity, catalogue.tables.value];
    if (id !== form?.id || kind !== form.kind || tables !== form.tables) {
      form = { id, kind, tables, ...entityForm(app, entities, ack.entity, refresh) };
      content.replaceChildren(form.element);
    }
    form.show(ack.entity, ack.forces);
  }
  const causes = [selected, population.all, app.history, app.spec, app.state, app.net.unsaved];
  for (const value of causes) value.watch(() => refresh());
  app.inspected.watch((cell) => {
    if (cell) selected.value = population.at(cell[0] + 0.5, cell[1] + 0.5)?.id ?? null;
  });
  picking.watch((path) => {
    for (const one of content.querySelectorAll(/** @type {"button"} */ ("[data-picks]"))) {
      one.ariaPressed = String(one.dataset.picks === JSON.stringify(path));
    }
  });
}

/**
 * Bound to one entity, so that what was typed goes to it even if a click selects another.
 * @param {App} app @param {Entities} entities @param {Details} latest @param {() => unknown} refresh
 */
function entityForm(app, entities, latest, refresh) {
  const { catalogue } = entities;
  let saving = 0;
  /** @param {Promise<unknown>} sent */
  async function awaiting(sent) {
    saving++;
    const refusal = await sent.then(() => null, messageOf);
    saving--;
    refresh();
    return refusal;
  }
  const entity = latest.id;
  /** @type {Save} */
  const save = (fields) => awaiting(app.do("edit_entity", { entity, ...fields }));
  const fields = catalogue.fieldsOf(latest);
  const typed = fields.map((one) =>
    typedRow(app, entities, one, (values) => awaiting(app.net.send("edit_entity", { entity, values }))),
  );
  /** @param {boolean} areFields */
  const part = (areFields) =>
    Object.fromEntries(
      Object.entries(latest.properties).filter(
        ([key]) => fields.some(({ name }) => name === key) === areFields,
      ),
    );
  const properties = propertyEditor((loose) => save({ properties: { ...part(true), ...loose } }));
  const [basics, readings] = [basicRows(app, entities, latest, save), bodyReadings(app)];
  const element = h(
    "fieldset",
    { class: "entity-form" },
    ...basics.rows.slice(0, 2),
    typed.length > 0 && h("div", { class: "typed-fields" }, ...typed.map((one) => one.element)),
    ...basics.rows.slice(2),
    readings.element,
    properties.element,
  );

  /** @param {Details} now @param {Forces | null} forces */
  function show(now, forces) {
    readings.element.hidden = !forces;
    if (forces) readings.show(now, forces);
    if (saving) return;
    latest = now;
    element.disabled = catalogue.layerOf(now).locked;
    basics.show(now);
    for (const one of typed) one.show(now.properties);
    properties.show(part(false));
  }
  return { element, show };
}

/** @param {App} app @param {Entities} entities @param {Field} own @param {Save} send */
function typedRow(app, entities, own, send) {
  const problem = h("p", { class: "error", role: "alert", hidden: true });
  /** As JSON, what the control was last given. @type {string | null} */
  let shown = null;
  async function save(/** @type {unknown} */ value) {
    shown = null;
    const refusal = await send({ [own.name]: value });
    Object.assign(problem, { hidden: !refusal, textContent: refusal });
  }
  const control = fieldControl({ app, entities, field: own, label: own.name, path: [own.name], save });
  const element = h("div", {}, fieldRow(own, control.element), problem);
  /** @param {Record<string, any>} properties */
  function show({ [own.name]: value = null }) {
    if (shown === JSON.stringify(value)) return;
    shown = JSON.stringify(value);
    control.show(value);
    element.classList.toggle("missing", own.required && (value === null || value.length === 0));
  }
  return { element, show };
}

/** @param {App} app @param {Entities} entities @param {Details} entity @param {Save} save */
function basicRows(app, entities, entity, save) {
  const { kinds, layers } = entities.catalogue.tables.value;
  const [name, kind, shape] = [new Value(""), new Value(""), new Value("")];
  const [x, y, width, height, turn, layer] = [0, 0, 0, 0, 0, 0].map((number) => new Value(number));
  /** @param {string} label @param {Value<number>} value */
  const length = (label, value) => numberInput(value, { label, min: 0, step: 0.001 });
  const inputs = {
    name: textInput(name, { label: "Entity name", placeholder: `none; its id is ${entity.id}` }),
    kind: textInput(kind, { label: "Entity kind: a built-in one, or your own" }),
    x: length("Centre x", x),
    y: length("Centre y", y),
    width: length("Width in cells", width),
    height: length("Height in cells", height),
    turn: numberInput(turn, { label: "Turn, in degrees clockwise", min: -360, max: 360, step: 0.5 }),
    shape: select(shape, { label: "Entity shape", options: SHAPES }),
    layer: select(layer, {
      label: "Entity layer",
      options: layers.map(({ id, name }) => ({ value: id, label: name })),
    }),
  };
  inputs.kind.setAttribute("list", "entity-kinds");
  const known = h(
    "datalist",
    { id: "entity-kinds" },
    ...kinds.map(({ name }) => h("option", { value: name })),
  );
  const own = kinds.find(({ name }) => name === entity.kind);
  const define = button({
    label: own ? "Edit…" : "Define…",
    tip: own ? "Edit its kind" : "Make it a kind, with its properties as fields",
    onclick: () =>
      void app.net
        .send("inspect_entity", { entity: entity.id })
        .then((ack) => openKindDialog(app, entities, own, ack.entity)),
  });
  /** @param {string} label @param {HTMLElement[]} controls @param {() => object} fields */
  const row = (label, controls, fields) =>
    field(label, h("div", { class: "row", onchange: () => save(fields()) }, ...controls));
  const rows = [
    row("Name", [inputs.name], () => ({ name: name.value.trim() })),
    row("Kind", [inputs.kind, known, define], () => ({ kind: kind.value.trim() || "marker" })),
    row("Centre", [inputs.x, inputs.y], () => ({ at: [x.value, y.value] })),
    row("Size", [inputs.width, inputs.height], () => ({ size: [width.value, height.value] })),
    row("Turn", [inputs.turn], () => ({ turn: turn.value })),
    row("Shape", [inputs.shape], () => ({ shape: shape.value })),
    layers.length > 1 && row("Layer", [inputs.layer], () => ({ layer: layer.value })),
  ];
  /** @param {Details} now */
  function show(now) {
    /** @type {Record<string, Value<any>>} */
    const values = { name, kind, x, y, width, height, turn, shape, layer };
    for (const [key, input] of Object.entries(inputs)) {
      const value = now[/** @type {keyof typeof inputs} */ (key)] ?? "kind";
      if (document.activeElement !== input)
        values[key].value = typeof value === "number" ? Number(value.toFixed(3)) : value;
    }
  }
  return { rows, show };
}
