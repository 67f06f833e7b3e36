/** The panel that shows and edits the selected entity. */
import { refresher } from "../net/refresher.js";
import { field, iconButton, numberInput, textInput } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { Value } from "../ui/value.js";
import { propertyEditor } from "./properties.js";
import { bodyReadings } from "./readings.js";

/** @import { App } from "../app.js" */
/** @import { Art } from "./art.js" */
/** @import { Entity, Population } from "./population.js" */
/** @import { Forces } from "./readings.js" */
/** @typedef {Entity & {vx: number, vy: number, properties: Record<string, unknown>}} Details */

const REST_MS = 80;

/** @param {App} app @param {Population} population @param {Art} art */
export function installPanel(app, population, art) {
  const { selected } = population;
  const element = h("div");
  const kinds = h(
    "datalist",
    { id: "entity-kinds" },
    ...Object.keys(art.sizes).map((value) => h("option", { value })),
  );
  const remove = () => app.do("delete_entity", { entity: selected.value });
  const buttons = [iconButton({ label: "Delete the entity", icon: "trash", key: "Delete", onclick: remove })];
  const section = app.panels.add({
    id: "entity",
    tab: "inspect",
    title: "Entity",
    order: 5,
    element,
    buttons,
  });
  /** @type {ReturnType<typeof entityForm> | null} */
  let form = null;

  const refresh = refresher(app, load, REST_MS);
  async function load() {
    const id = selected.value;
    // It is refused once the entity has been deleted, or its placing undone.
    const ack = id === null ? null : await app.net.send("inspect_entity", { entity: id }).catch(() => null);
    if (id !== selected.value) return;
    if (id !== form?.id) form?.element.querySelector(/** @type {"input"} */ (":focus"))?.blur();
    section.hidden = !ack;
    if (id === null || !ack) {
      form = selected.value = null;
      return;
    }
    if (id !== form?.id) {
      form = entityForm(app, id, refresh);
      element.replaceChildren(form.element, kinds);
    }
    form.show(ack.entity, ack.forces);
  }
  const causes = [selected, population.all, app.history, app.spec, app.state, app.net.unsaved];
  for (const value of causes) value.watch(() => refresh());
  app.inspected.watch((cell) => {
    if (cell) selected.value = population.at(cell[0] + 0.5, cell[1] + 0.5)?.id ?? null;
  });
}

/** Bound to one entity, so that what was typed goes to it even if a click selects another. @param {App} app @param {number} id @param {() => unknown} refresh */
function entityForm(app, id, refresh) {
  let saving = 0;
  /** @param {object} fields */
  async function save(fields) {
    saving++;
    await app.do("edit_entity", { entity: id, ...fields });
    saving--;
    refresh();
  }
  const [name, kind] = [new Value(""), new Value("")];
  const [x, y, width, height] = [0, 0, 0, 0].map((number) => new Value(number));
  /** @param {string} label @param {Value<number>} value */
  const length = (label, value) => numberInput(value, { label, min: 0, step: 0.001 });
  const inputs = {
    name: textInput(name, { label: "Entity name", placeholder: `none; its id is ${id}` }),
    kind: textInput(kind, { label: "Entity kind: a built-in one, or your own" }),
    x: length("Centre x", x),
    y: length("Centre y", y),
    width: length("Width in cells", width),
    height: length("Height in cells", height),
  };
  inputs.kind.setAttribute("list", "entity-kinds");
  /** @param {string} label @param {HTMLElement[]} controls @param {() => object} fields */
  const row = (label, controls, fields) =>
    field(label, h("div", { class: "row", onchange: () => save(fields()) }, ...controls));
  const [properties, readings] = [propertyEditor((typed) => save({ properties: typed })), bodyReadings(app)];
  const element = h(
    "div",
    { class: "entity-form" },
    row("Name", [inputs.name], () => ({ name: name.value.trim() })),
    row("Kind", [inputs.kind], () => ({ kind: kind.value.trim() || "marker" })),
    row("Centre", [inputs.x, inputs.y], () => ({ at: [x.value, y.value] })),
    row("Size", [inputs.width, inputs.height], () => ({ size: [width.value, height.value] })),
    readings.element,
    properties.element,
  );

  /** @param {Details} entity @param {Forces | null} forces */
  function show(entity, forces) {
    readings.element.hidden = !forces;
    if (forces) readings.show(entity, forces);
    if (saving) return;
    const isFree = (/** @type {keyof typeof inputs} */ key) => document.activeElement !== inputs[key];
    if (isFree("name")) name.value = entity.name;
    if (isFree("kind")) kind.value = entity.kind;
    for (const [key, value] of /** @type {const} */ ([
      ["x", x],
      ["y", y],
      ["width", width],
      ["height", height],
    ])) {
      if (isFree(key)) value.value = Number(entity[key].toFixed(3));
    }
    properties.show(entity.properties);
  }
  return { id, element, show };
}
