/** Everything that the user can ask for by name, and the keys that do so. */
import { iconButton } from "../ui/controls.js";
import { messageOf } from "../ui/dom.js";
import { belongsToControl, keyOf } from "../ui/keys.js";
import { toast } from "../ui/toast.js";

/** @import { Action } from "../types.js" */

/** @param {Action} action */
export const isEnabled = (action) => action.enabled?.() ?? true;

export class Actions {
  /** @type {Map<string, Action>} */
  all = new Map();
  /** @type {[Action, HTMLButtonElement][]} */
  #buttons = [];
  /** @type {((event: KeyboardEvent) => boolean)[]} */
  #captors = [];
  /** The actions whose dialog is open or on its way. @type {Set<string>} */
  #asking = new Set();
  /** What the last key did. While it is held, it does nothing else. @type {Action | undefined} */
  #pressed;

  constructor() {
    addEventListener("keydown", (event) => this.#onKey(event));
    addEventListener("keyup", (event) => this.#captors.some((captor) => captor(event)));
    returnFocusToCanvas();
  }

  /** @param {Action} action */
  add(action) {
    this.all.set(action.id, action);
  }

  /** @param {string} id */
  async run(id) {
    const action = this.all.get(id);
    if (this.#asking.has(id)) return;
    if (action?.label.endsWith("…")) this.#asking.add(id);
    try {
      const running = action && isEnabled(action) && action.run();
      this.refresh();
      await running;
    } catch (error) {
      toast(messageOf(error), { kind: "error" });
      if (error instanceof TypeError || error instanceof ReferenceError) reportError(error);
    }
    this.#asking.delete(id);
  }

  /** An icon button that follows the action's state. @param {string} id @param {{repeats?: boolean}} [options] */
  button(id, options) {
    const action = this.all.get(id);
    if (!action) throw new Error(`there is no action ${id}`);
    const { label, icon = "more", keys } = action;
    const element = iconButton({
      label: label.replace("…", ""),
      icon,
      key: keys?.[0],
      repeats: action.repeat,
      onclick: () => void this.run(id),
      ...options,
    });
    this.#buttons.push([action, element]);
    this.refresh();
    return element;
  }

  /** Call when what an action's `enabled` or `checked` depends on has changed. */
  refresh = () => {
    for (const [action, element] of this.#buttons) {
      element.disabled = !isEnabled(action);
      if (action.checked) element.ariaPressed = String(action.checked());
    }
  };

  /**
   * See key presses and releases before any action does. Returns a function that ends that.
   * @param {(event: KeyboardEvent) => boolean} captor Gives whether it has used the key.
   */
  capture(captor) {
    this.#captors = [captor, ...this.#captors];
    return () => {
      this.#captors = this.#captors.filter((other) => other !== captor);
    };
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const key = keyOf(event);
    if (event.defaultPrevented || document.querySelector("dialog:modal")) return;
    if (belongsToControl(event)) {
      const endsTyping = key === "Escape" || (key === "Enter" && event.target instanceof HTMLInputElement);
      if (endsTyping) /** @type {HTMLElement} */ (event.target).blur();
      return;
    }
    if (this.#captors.some((captor) => captor(event))) return event.preventDefault();
    if (key === "Mod+C" && getSelection()?.toString()) return;
    const bound = [...this.all.values()].filter(({ keys }) => keys?.includes(key));
    if (bound.length) event.preventDefault();
    if (!event.repeat || !bound.some((one) => one === this.#pressed)) this.#pressed = bound.find(isEnabled);
    if (this.#pressed && (this.#pressed.repeat || !event.repeat)) this.run(this.#pressed.id);
  }
}

/** A control used with the mouse does not keep the focus, or it would swallow Space, Enter and the letters. */
function returnFocusToCanvas() {
  let isByMouse = false;
  for (const type of ["pointerdown", "keydown"]) {
    const note = () => {
      isByMouse = type === "pointerdown";
    };
    addEventListener(type, note, true);
  }
  const release = (/** @type {string} */ selector) => () => {
    const focused = document.activeElement;
    if (
      isByMouse &&
      focused instanceof HTMLElement &&
      focused.matches(selector) &&
      !focused.closest(":modal")
    ) {
      focused.blur();
    }
  };
  // Before the click acts too, or a dialog that it opens would give the focus back on closing.
  for (const isBefore of [true, false])
    addEventListener("click", release("button, summary, [type=checkbox], [type=range]"), isBefore);
  addEventListener("change", release("select"));
}
