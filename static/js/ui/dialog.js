/** Dialogs, and the two questions that are asked most. */
import { button, iconButton, textInput } from "./controls.js";
import { h, messageOf, sentence } from "./dom.js";
import { checkNumbers } from "./numbers.js";
import { Value } from "./value.js";

/** @import { Child } from "./dom.js" */
/**
 * @typedef {object} DialogAction
 * @property {string} label
 * @property {string} [kind] Enter presses the primary one, which runs only if every number field is in range.
 * @property {() => unknown} [run] The dialog stays open if it gives false, and shows what it throws.
 */
/**
 * @typedef {object} DialogOptions
 * @property {string} title
 * @property {Child | Child[]} body
 * @property {DialogAction[]} [actions]
 * @property {number} [width]
 * @property {boolean} [modal] If false, the editor stays usable and the dialog can be dragged aside.
 * @property {string | null} [dismiss] The label of the button that only closes it. By default Cancel.
 */

/** @param {DialogOptions} options */
export function openDialog({ title, body, actions = [], width = 420, modal = true, dismiss = "Cancel" }) {
  /** @type {() => void} */
  const close = () => element.close();
  const problem = h("p", { class: "error", role: "alert", hidden: true });
  const showError = (/** @type {unknown} */ error) => {
    Object.assign(problem, { hidden: !error, textContent: error ? sentence(messageOf(error)) : "" });
  };
  const buttons = actions.map((action) => button({ ...action, onclick: () => void perform(action) }));
  const header = h(
    "header",
    {},
    h("h2", {}, title),
    iconButton({ label: "Close", icon: "close", key: "Escape", onclick: close }),
  );
  const content = h("div", { class: "dialog-body" }, ...[body].flat());
  const cancel = dismiss && button({ label: dismiss, kind: "quiet", onclick: close });
  const footer = actions.length > 0 && h("footer", {}, cancel, ...buttons);
  const element = h("dialog", { class: "dialog", "aria-label": title }, header, content, problem, footer);
  const primary = buttons[actions.findIndex(({ kind }) => kind === "primary")];

  /** Resolves to whether it closed the dialog. @param {DialogAction} action */
  async function perform({ kind, run }) {
    if (element.ariaBusy) return false;
    showError(null);
    element.ariaBusy = "true";
    try {
      if (kind === "primary") checkNumbers(content);
      if ((await run?.()) !== false) close();
    } catch (error) {
      showError(error);
    }
    element.ariaBusy = null;
    return !element.open;
  }

  element.addEventListener("keydown", (event) => {
    const target = /** @type {HTMLElement} */ (event.target);
    if (event.key === "Escape" && !modal) close();
    else if (event.key === "Enter" && primary && !target.matches("button, a, textarea")) {
      if (event.repeat) return;
      primary.focus(); // Which commits the number being typed.
      primary.click();
    } else return;
    event.preventDefault();
    event.stopPropagation();
  });
  /** @type {Promise<void>} */
  const closed = new Promise((resolve) => element.addEventListener("close", () => resolve(element.remove())));
  element.tabIndex = -1;
  element.style.width = `${width}px`;
  document.body.append(element);
  if (modal) element.showModal();
  else float(element, header);
  const first = content.querySelector(
    /** @type {"input"} */ ("[autofocus], input[type=text]:not([role=spinbutton])"),
  );
  (first ?? primary ?? element).focus();
  first?.select?.();
  return { element, close, closed, showError, perform };
}

/** @param {HTMLDialogElement} dialog @param {HTMLElement} handle */
function float(dialog, handle) {
  dialog.classList.add("floating");
  dialog.show();
  handle.addEventListener("pointerdown", (press) => {
    if (/** @type {Element} */ (press.target).closest("button")) return;
    const { left, top, width } = dialog.getBoundingClientRect();
    const within = (/** @type {number} */ at, /** @type {number} */ most) => Math.max(0, Math.min(at, most));
    handle.setPointerCapture(press.pointerId);
    handle.onpointermove = ({ clientX, clientY }) => {
      dialog.style.left = `${within(left + clientX - press.clientX, innerWidth - width)}px`;
      dialog.style.top = `${within(top + clientY - press.clientY, innerHeight - handle.offsetHeight)}px`;
    };
    handle.onlostpointercapture = () => Object.assign(handle, { onpointermove: null });
  });
}

/** @param {{title: string, text: string, verb: string, danger?: boolean}} question */
export async function confirm({ title, text, verb, danger = false }) {
  let agreed = false;
  const run = () => {
    agreed = true;
  };
  const actions = [{ label: verb, kind: danger ? "danger" : "primary", run }];
  await openDialog({ title, body: h("p", {}, text), actions }).closed;
  return agreed;
}

/**
 * Asks for a line of text. Resolves to the text that `run` accepted, or to null.
 * @param {{title: string, label: string, value?: string, verb: string, run?: (text: string) => unknown}} question
 */
export async function ask({ title, label, value = "", verb, run }) {
  const text = new Value(value);
  let answer = /** @type {string | null} */ (null);
  async function submit() {
    if ((await run?.(text.value.trim())) === false) return false;
    answer = text.value.trim();
  }
  const body = h(
    "label",
    { class: "column" },
    h("span", { class: "dim" }, label),
    textInput(text, { label }),
  );
  await openDialog({ title, body, actions: [{ label: verb, kind: "primary", run: submit }] }).closed;
  return answer;
}
