/** A control for each type of field. */
import { button, checkbox, iconButton } from "../ui/controls.js";
import { count, h } from "../ui/dom.js";
import { chooseFiles } from "../ui/files.js";
import { numberInput } from "../ui/numbers.js";
import { Value } from "../ui/value.js";
import { jumpTo } from "./actions.js";
import { itemType } from "./catalogue.js";
import { pictureButton } from "./picture-picker.js";
import { titleOf } from "./population.js";

/** @import { App } from "../app.js" */
/** @import { Field } from "./catalogue.js" */
/** @import { Entities } from "./index.js" */
/** @import { Path } from "./slots.js" */
/**
 * @typedef {object} Binding
 * @property {App} app
 * @property {Entities} entities
 * @property {Field} field
 * @property {string} label
 * @property {Path | null} path Where the value is in the selected entity; null for a default.
 * @property {(value: any) => unknown} save Called when the user has finished a change.
 */
/** @typedef {{element: HTMLElement, show: (value: any) => unknown}} Control */

/** @param {Binding} binding @returns {Control} */
export function fieldControl(binding) {
  return CONTROLS[binding.field.type](binding);
}

/** A field's caption and control. A list or record takes the whole width. @param {Field} field @param {HTMLElement} control */
export function fieldRow({ name, type, of, help, multiline }, control) {
  const tip = `${name}: ${of ? `list of ${of}` : type}${help && ` · ${help}`}`;
  const isWide = type === "list" || type === "record" || multiline;
  const caption = h("span", { class: "dim ellipsis", "data-tip": tip }, name);
  return h("div", { class: `field ${isWide ? "wide" : ""}` }, caption, control);
}

/** @param {Binding} binding @returns {Control} */
function number({ field: { type, min, max }, label, save }) {
  const value = new Value(Number.NaN);
  const range = { min: min ?? undefined, max: max ?? undefined, step: type === "int" ? 1 : 0.1 };
  const input = numberInput(value, { label, optional: true, ...range });
  input.addEventListener("change", () => save(Number.isNaN(value.value) ? null : value.value));
  const bounds = min === null && max === null ? "" : `${min ?? "…"} to ${max ?? "…"}`;
  const element = h("div", { class: "row" }, input, h("span", { class: "note ellipsis" }, bounds));
  return { element, show: (now) => value.set(typeof now === "number" ? now : Number.NaN) };
}

/** @param {Binding} binding @returns {Control} */
function bool({ label, save }) {
  const value = new Value(false);
  const element = checkbox(value, { label: "", tip: label });
  element.querySelector("input")?.setAttribute("aria-label", label);
  element.addEventListener("change", () => save(value.value));
  return { element, show: (now) => value.set(now === true) };
}

/** @param {Binding} binding @returns {Control} */
function text({ field, label, save }) {
  const common = { "aria-label": label, spellcheck: false, onchange: () => save(input.value) };
  /** @type {HTMLInputElement | HTMLTextAreaElement} */
  const input = field.multiline
    ? h("textarea", { rows: 3, ...common })
    : h("input", { type: "text", ...common });
  let known = "";
  function show(/** @type {unknown} */ now) {
    if (known !== String(now ?? "") || document.activeElement !== input) input.value = String(now ?? "");
    known = String(now ?? "");
  }
  return { element: h("div", { class: "row" }, input), show };
}

/** A browser tells only a file's name, so the folder that was typed is kept. @param {Binding} binding */
function file(binding) {
  const { element, show } = text(binding);
  const input = /** @type {HTMLInputElement} */ (element.firstChild);
  input.placeholder = "folder/name.ext";
  async function choose() {
    const [chosen] = await chooseFiles();
    if (chosen) binding.save(input.value.replace(/[^/\\]*$/, () => chosen.name));
  }
  element.append(
    iconButton({ label: `Choose a file for ${binding.label}`, icon: "upload", onclick: () => void choose() }),
  );
  return { element, show };
}

/** @param {Binding} binding @returns {Control} */
function colour({ label, save }) {
  let alpha = "";
  const input = h("input", { type: "color", "aria-label": label, onchange: () => save(input.value + alpha) });
  const code = h("code", { class: "dim" });
  function show(/** @type {unknown} */ now) {
    const written = typeof now === "string" ? now : "";
    [input.value, alpha, code.textContent] = [
      written.slice(0, 7) || "#000000",
      written.slice(7),
      written || "none",
    ];
  }
  return { element: h("div", { class: "row" }, input, code), show };
}

/** @param {Binding} binding @returns {Control} */
function choice({ entities: { catalogue, looks }, field, label, path, save }) {
  const choices = catalogue.choicesOf(field);
  const isItem = typeof path?.at(-1) === "number";
  const options = choices.map(({ name }) => h("option", { value: name }, name));
  const none = h("option", { value: "", hidden: isItem }, path ? "none" : "the first");
  const menu = h(
    "select",
    { class: "grow", "aria-label": label, onchange: () => save(menu.value || null) },
    none,
    ...options,
  );
  const mark = h("span", { class: "choice-mark" });
  function show(/** @type {unknown} */ now) {
    const chosen = choices.find(({ name }) => name === now);
    menu.value = chosen?.name ?? "";
    mark.hidden = !chosen?.icon && !chosen?.colour;
    mark.style.background = chosen?.colour ?? "";
    mark.replaceChildren(chosen?.icon ? looks.pictures.icon(chosen.icon) : "");
  }
  return { element: h("div", { class: "row" }, mark, menu), show };
}

/** Has the next click on the canvas fill the field. @param {Binding} binding */
function pickButton({ app, entities: { picking }, field, label, path }) {
  const isOn = () => JSON.stringify(picking.value) === JSON.stringify(path);
  const noun = itemType(field) === "point" ? "cell" : "entity";
  function onclick() {
    const wasOn = isOn();
    app.tools.current.value = "entity";
    picking.value = wasOn ? null : path;
  }
  const tip = field.of
    ? `Click each ${noun} on the canvas, then press Esc`
    : `Click the ${noun} on the canvas`;
  const element = iconButton({ label: `Pick ${label}`, tip, icon: "target", onclick });
  element.dataset.picks = JSON.stringify(path);
  element.ariaPressed = String(isOn());
  return element;
}

/** An item of a list is picked and removed with the list's own buttons. @param {Binding} binding */
const slotButtons = (binding) =>
  typeof binding.path?.at(-1) === "number"
    ? []
    : [
        pickButton(binding),
        iconButton({ label: `Clear ${binding.label}`, icon: "close", onclick: () => binding.save(null) }),
      ];

/** @param {Binding} binding @returns {Control} */
function point(binding) {
  const parts = [new Value(Number.NaN), new Value(Number.NaN)];
  const inputs = parts.map((part, axis) =>
    numberInput(part, { label: `${binding.label} ${"xy"[axis]}`, optional: true }),
  );
  function onchange() {
    const given = parts.map(({ value }) => value).filter(Number.isFinite);
    if (given.length !== 1) binding.save(given.length ? given : null);
  }
  const element = h("div", { class: "row", onchange }, ...inputs, ...slotButtons(binding));
  return { element, show: (now) => parts.map((part, axis) => part.set(Number(now?.[axis] ?? Number.NaN))) };
}

/** @param {Binding} binding @returns {Control} */
function link(binding) {
  const { app, entities, label } = binding;
  /** @type {import("./population.js").Mention | undefined} */
  let target;
  /** @type {unknown} */
  let shown;
  const name = h("span", { class: "ellipsis" });
  const go = button({ label: "", tip: "Go to it", onclick: () => target && jumpTo(app, entities, target) });
  Object.assign(go, { ariaLabel: `Go to ${label}`, className: "link-target grow" }).append(name);
  async function show(/** @type {unknown} */ id) {
    shown = id;
    const asked = () => app.net.send("find_entities", { ids: [Number(id)] }).catch(() => null);
    const found =
      typeof id === "number" ? (entities.population.get(id) ?? (await asked())?.entities[0]) : undefined;
    if (id !== shown) return;
    target = found;
    name.textContent = target ? titleOf(target) : id ? `missing: #${id}` : "none";
    name.classList.toggle("error", Boolean(id) && !target);
    go.disabled = !id;
  }
  return { element: h("div", { class: "row" }, go, ...slotButtons(binding)), show };
}

/** @param {Binding} binding @returns {Control} */
function tile({ app, entities, label, save }) {
  return pictureButton(app, entities, label, save);
}

/** @param {Binding} binding @returns {Control} */
function record(binding) {
  /** @type {Record<string, unknown>} */
  let held = {};
  const parts = binding.field.fields.map((field) => {
    function save(/** @type {unknown} */ value) {
      held = { ...held, [field.name]: value };
      binding.save(held);
    }
    const path = binding.path && [...binding.path, field.name];
    return {
      field,
      ...fieldControl({ ...binding, field, label: `${binding.label} ${field.name}`, path, save }),
    };
  });
  function show(/** @type {any} */ now) {
    held = now ?? {};
    for (const part of parts) part.show(held[part.field.name]);
  }
  return {
    element: h("div", { class: "nested" }, ...parts.map(({ field, element }) => fieldRow(field, element))),
    show,
  };
}

/** @param {Binding} binding @returns {Control} */
function list(binding) {
  const { app, entities, label, path } = binding;
  const field = { ...binding.field, type: itemType(binding.field), of: null };
  /** @type {unknown[]} */
  let held = [];
  /** @type {Control[]} */
  const controls = [];
  const [rows, total] = [h("div", { class: "nested" }), h("span", { class: "note grow" })];
  /** @param {unknown[]} items */
  function change(items) {
    show(items);
    binding.save(items);
  }
  /** @param {number} place */
  function addRow(place) {
    const own = `${label} ${place + 1}`;
    const save = (/** @type {unknown} */ value) =>
      change(value === null ? held.toSpliced(place, 1) : held.with(place, value));
    controls.push(fieldControl({ ...binding, field, label: own, path: path && [...path, place], save }));
    const raise = () => change(held.toSpliced(place - 1, 2, held[place], held[place - 1]));
    const up = iconButton({ label: `Move ${own} up`, icon: "up", onclick: raise });
    up.disabled = !place;
    const remove = iconButton({ label: `Remove ${own}`, icon: "close", onclick: () => save(null) });
    rows.append(h("div", { class: "row list-item" }, controls[place].element, up, remove));
  }
  function show(/** @type {unknown} */ now) {
    held = Array.isArray(now) ? now : [];
    while (controls.length > held.length) controls.pop() && rows.lastChild?.remove();
    while (controls.length < held.length) addRow(controls.length);
    for (const [place, control] of controls.entries()) control.show(held[place]);
    total.textContent = count(held.length, "item");
  }
  const first = app.spec.value.sheets[0];
  const blank = () => (field.type === "tile" ? { sheet: first?.id } : entities.catalogue.blankItem(field));
  const adder = ["entity", "point"].includes(field.type)
    ? pickButton(binding)
    : iconButton({
        label: `Add to ${label}`,
        icon: "plus",
        repeats: true,
        onclick: () => change([...held, blank()]),
      });
  return {
    element: h("div", { class: "list-control" }, h("div", { class: "row list-head" }, total, adder), rows),
    show,
  };
}

/** @type {Record<string, (binding: Binding) => Control>} */
const CONTROLS = {
  int: number,
  float: number,
  bool,
  text,
  file,
  colour,
  enum: choice,
  point,
  entity: link,
  tile,
  record,
  list,
};
