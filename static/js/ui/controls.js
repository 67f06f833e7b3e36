/** Buttons and inputs. Each has a label for screen readers and a tooltip, and an input edits a `Value`. */
import { h } from "./dom.js";
import { icon } from "./icons.js";
import { arrowsMoveFocus } from "./keys.js";
import "./presses.js";
import "./typing.js";

/** @import { Child } from "./dom.js" */
/** @import { Value } from "./value.js" */
/**
 * @typedef {object} ButtonOptions
 * @property {string} label
 * @property {string} [icon]
 * @property {string} [key]
 * @property {string} [tip] By default the label.
 * @property {string} [kind] primary, danger or quiet.
 * @property {boolean} [repeats] It is for pressing again and again, so a double click counts twice.
 * @property {(event: MouseEvent) => unknown} [onclick] Unless it repeats, the button waits for a promise that this gives.
 */
/** @typedef {{label: string, min?: number, max?: number, step?: number}} Range */
/**
 * @template T
 * @typedef {{label: string, options: readonly {value: T, label: string, icon?: string, tip?: string}[]}} Choices
 */

/** @param {string} label */
const labelled = (label) => ({ "aria-label": label, "data-tip": label });

/** @param {ButtonOptions} options */
function bareButton({ label, key, tip = label, kind, repeats, onclick }) {
  const element = h("button", { type: "button", class: kind, "data-tip": tip, "data-key": key });
  element.toggleAttribute("data-repeats", Boolean(repeats));
  element.addEventListener("click", (event) => {
    if (element.ariaDisabled) return;
    const work = onclick?.(event);
    if (repeats || !(work instanceof Promise)) return;
    element.ariaDisabled = "true";
    work.finally(() => element.removeAttribute("aria-disabled"));
  });
  return element;
}

/** @param {ButtonOptions} options */
export function button(options) {
  const element = bareButton(options);
  element.append(...(options.icon ? [icon(options.icon)] : []), options.label);
  return element;
}

/** @param {ButtonOptions & {icon: string}} options */
export function iconButton(options) {
  const element = bareButton({ ...options, kind: `square ${options.kind ?? "quiet"}` });
  element.ariaLabel = options.label;
  element.append(icon(options.icon));
  return element;
}

/** @param {Value<boolean>} value @param {ButtonOptions} options With an icon, it shows that alone. */
export function toggleButton(value, options) {
  const toggling = { ...options, repeats: true, onclick: () => value.set(!value.value) };
  const element = options.icon ? iconButton({ ...toggling, icon: options.icon }) : button(toggling);
  value.watch((on) => element.setAttribute("aria-pressed", String(on)));
  return element;
}

/**
 * The value follows every keystroke. Listen for `change` to learn that the user has finished.
 * @param {Value<string>} value
 * @param {{label: string, placeholder?: string}} options
 */
export function textInput(value, { label, placeholder }) {
  const input = h("input", { type: "text", placeholder, spellcheck: false, ...labelled(label) });
  input.addEventListener("input", () => value.set(input.value));
  value.watch((text) => input.value === text || Object.assign(input, { value: text }));
  return input;
}

/** @param {Value<number>} value @param {Range} range */
export function slider(value, { label, min = 0, max = 1, step = 0.01 }) {
  const input = h("input", { type: "range", min, max, step, ...labelled(label) });
  input.addEventListener("input", () => value.set(input.valueAsNumber));
  value.watch((number) => Object.assign(input, { value: String(number) }));
  return input;
}

/** @param {Value<boolean>} value @param {{label: string, tip?: string}} options */
export function checkbox(value, { label, tip = label }) {
  const input = h("input", { type: "checkbox" });
  input.addEventListener("change", () => value.set(input.checked));
  value.watch((checked) => Object.assign(input, { checked }));
  return h("label", { class: "checkbox", "data-tip": tip }, input, label);
}

/** @template T @param {Value<T>} value @param {Choices<NoInfer<T>>} choices */
export function select(value, { label, options }) {
  const items = options.map((option) => h("option", { value: String(option.value) }, option.label));
  const menu = h("select", labelled(label), ...items);
  menu.addEventListener("change", () => value.set(options[menu.selectedIndex].value));
  value.watch((chosen) => {
    menu.selectedIndex = options.findIndex((option) => option.value === chosen);
  });
  return menu;
}

/** A row of buttons of which one is pressed. @template T @param {Value<T>} value @param {Choices<NoInfer<T>>} choices */
export function segmented(value, { label, options }) {
  const buttons = options.map((option) => {
    const common = { label: option.label, tip: option.tip, onclick: () => value.set(option.value) };
    return option.icon ? iconButton({ ...common, icon: option.icon }) : button({ ...common, kind: "quiet" });
  });
  value.watch((chosen) => {
    for (const [place, one] of buttons.entries()) one.ariaPressed = String(options[place].value === chosen);
  });
  const element = h("div", { class: "segmented", role: "group", "aria-label": label }, ...buttons);
  arrowsMoveFocus(element);
  return element;
}

/** A form's row. @param {string} label @param {Child} control @param {Child} [hint] */
export function field(label, control, hint) {
  const focus = () => control instanceof HTMLElement && control.focus();
  const caption = h("span", { class: "dim", onclick: focus }, label);
  return h("div", { class: "field" }, caption, control, hint && h("span", { class: "note" }, hint));
}
