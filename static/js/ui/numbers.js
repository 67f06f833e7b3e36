/** Fields for numbers. What is out of range, or no number, is refused with the range and never changed to fit. */
import { h } from "./dom.js";
import { placeBeside } from "./tooltips.js";

/** @import { Value } from "./value.js" */
/**
 * @typedef {object} NumberOptions
 * @property {string} label
 * @property {string} [name] What a refusal calls it. By default the label.
 * @property {number | (() => number)} [min] A function, where it depends on another field.
 * @property {number | (() => number)} [max]
 * @property {number} [step] Of the arrow keys. If it is whole, as by default, so must the number be.
 * @property {boolean} [optional] It may be left empty, which is NaN.
 */

const REFUSAL_MS = 5000;
const GROUPED = /^-?[1-9]\d{0,2}(,\d{3})+$/;
const DECIMAL = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i;

/** Each field's way to bring its validity up to date. @type {WeakMap<Element, () => string>} */
const checks = new WeakMap();
const bubble = h("div", { class: "tooltip refusal", role: "alert", popover: "manual" });
let timer = 0;

/** NaN if it is no number. Whether 1,250 has a decimal comma cannot be known. @param {string} text @param {boolean} isWhole */
function parse(text, isWhole) {
  const plain = text.normalize("NFKC").trim();
  if (GROUPED.test(plain)) return isWhole ? Number(plain.replaceAll(",", "")) : Number.NaN;
  const pointed = plain.replace(",", ".");
  return DECIMAL.test(pointed) ? Number(pointed) : Number.NaN;
}

/** @param {number} min @param {number} max */
function range(min, max) {
  const [low, high] = [min, max].map((limit) => limit.toLocaleString("en", { maximumFractionDigits: 9 }));
  if (Number.isFinite(min)) return Number.isFinite(max) ? ` from ${low} to ${high}` : ` of ${low} or more`;
  return Number.isFinite(max) ? ` of ${high} or less` : "";
}

/** @param {HTMLInputElement} input */
function showRefusal(input) {
  bubble.textContent = input.validationMessage;
  (input.closest("dialog") ?? document.body).append(bubble);
  placeBeside(bubble, input);
  clearTimeout(timer);
  timer = setTimeout(() => bubble.remove(), REFUSAL_MS);
}

/**
 * The value changes when the user has finished typing; listeners get no `change` for what is refused. In a dialog
 * that waits for its button, refused text stays to be mended. Elsewhere the field goes back to the value in use.
 * @param {Value<number>} value
 * @param {NumberOptions} options
 */
export function numberInput(
  value,
  { label, name = label, min = -Infinity, max = Infinity, step = 1, optional },
) {
  const isWhole = Number.isInteger(step);
  const limits = () => [min, max].map((limit) => (typeof limit === "function" ? limit() : limit));
  // A field of type number hides what was typed if that is no number.
  const input = h("input", {
    type: "text",
    role: "spinbutton",
    inputMode: limits()[0] < 0 ? "text" : isWhole ? "numeric" : "decimal",
    autocomplete: "off",
    spellcheck: false,
    "aria-label": label,
    "data-tip": label,
  });

  function check() {
    const [typed, [low, high]] = [parse(input.value, isWhole), limits()];
    const fits = typed >= low && typed <= high && (isWhole ? Number.isInteger : Number.isFinite)(typed);
    const refusal = `${name} must be a ${isWhole ? "whole " : ""}number${range(low, high)}.`;
    input.setCustomValidity(fits || (optional && !input.value.trim()) ? "" : refusal);
    return input.validationMessage;
  }
  function show() {
    input.value = input.ariaValueNow = Number.isNaN(value.value) ? "" : String(value.value);
    input.setCustomValidity("");
  }

  input.addEventListener("input", () => check() || bubble.remove());
  input.addEventListener("change", (event) => {
    if (!check()) {
      value.value = parse(input.value, isWhole);
      return show();
    }
    event.stopImmediatePropagation();
    showRefusal(input);
    if (!input.closest("dialog")?.querySelector("footer .primary")) show();
  });
  input.addEventListener("keydown", (event) => {
    const [way, [low, high]] = [{ ArrowUp: 1, ArrowDown: -1 }[event.key], limits()];
    if (!way) return;
    event.preventDefault();
    const from = [parse(input.value, isWhole), value.value, Number(input.placeholder), 0].find(
      Number.isFinite,
    );
    input.value = String(Math.min(high, Math.max(low, Number((Number(from) + way * step).toFixed(9)))));
    input.dispatchEvent(new Event("change", { bubbles: true }));
  });
  checks.set(input, check);
  value.watch(show);
  return input;
}

/** Throws the refusal of the first field in sight that has one, and puts the focus there. @param {Element} form */
export function checkNumbers(form) {
  const inputs = [...form.querySelectorAll("input")].filter((input) => input.checkVisibility());
  const [refused] = inputs.filter((input) => checks.get(input)?.());
  if (!refused) return;
  bubble.remove();
  refused.focus();
  refused.select();
  throw new Error(refused.validationMessage);
}
