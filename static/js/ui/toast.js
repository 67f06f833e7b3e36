/** Short messages that go away by themselves. */
import { button, iconButton } from "./controls.js";
import { h, sentence } from "./dom.js";
import { icon } from "./icons.js";

const MAX_SHOWN = 3;
const shelf = h("div", { class: "toasts", popover: "manual", "aria-live": "polite" });
document.body.append(shelf);

/**
 * @param {string} text
 * @param {{kind?: "info" | "error", action?: {label: string, run: () => unknown}}} [options]
 */
export function toast(text, { kind = "info", action } = {}) {
  /** @type {() => void} */
  const dismiss = () => element.remove();
  const act = () => {
    dismiss();
    action?.run();
  };
  const element = h(
    "div",
    { class: `toast toast-${kind}`, role: kind === "error" ? "alert" : "status", "data-text": text },
    kind === "error" && icon("warning"),
    h("span", {}, sentence(text)),
    action && button({ label: action.label, onclick: act }),
    iconButton({ label: "Dismiss", icon: "close", onclick: dismiss }),
  );
  for (const [age, other] of [...shelf.children].reverse().entries()) {
    if (age >= MAX_SHOWN - 1 || other.getAttribute("data-text") === text) other.remove();
  }
  shelf.append(element);
  // Shown afresh, so that it lies over a dialog opened since the last one.
  shelf.togglePopover(false);
  shelf.togglePopover(true);
  const expire = () => (element.matches(":hover") ? setTimeout(expire, 1000) : dismiss());
  setTimeout(expire, (kind === "error" || action ? 7000 : 2500) + 30 * text.length);
}
