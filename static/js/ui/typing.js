/** How typing ends, in every field: a press elsewhere keeps it, Esc takes it back, and an input method has its own keys. */
import { isTypedInto } from "./keys.js";
import { takePresses } from "./presses.js";

/** Safari ends a composition before it sends the key that did so, and marks that key by this code alone. */
const INPUT_METHOD_CODE = 229;

/** The field that has been typed into since its last `change`. @type {{input: HTMLInputElement, before: string} | null} */
let unfinished = null;

/** @param {KeyboardEvent} event */
function onKeyDown(event) {
  if (!isTypedInto(event.target)) return;
  if (event.isComposing || event.keyCode === INPUT_METHOD_CODE) {
    event.stopImmediatePropagation();
    if (event.key === "Escape") event.preventDefault(); // Or the browser would close a modal dialog.
  } else if (event.key === "Escape" && unfinished) {
    const { input, before } = unfinished;
    input.value = before;
    input.dispatchEvent(new Event("input", { bubbles: true }));
    // A modal dialog is cancelled as a whole. Elsewhere this Esc has done its work.
    if (input.closest(":modal")) return;
    (input.closest("dialog") ?? input).focus();
    input.blur();
    event.stopImmediatePropagation();
    event.preventDefault();
  }
}

addEventListener("keydown", onKeyDown, true);
addEventListener("beforeinput", ({ target: input }) => {
  if (input instanceof HTMLInputElement) unfinished ??= { input, before: input.value };
});
for (const type of ["change", "focusin", "focusout"]) {
  const finish = () => {
    unfinished = null;
  };
  addEventListener(type, finish, true);
}
// The browser moves the focus only after `pointerdown`, by when a tool has begun with the old value.
takePresses(({ target }) => {
  const input = unfinished?.input;
  if (!input || !(target instanceof HTMLCanvasElement)) return false;
  const isRefused = !input.validity.valid;
  input.blur();
  return isRefused;
});
