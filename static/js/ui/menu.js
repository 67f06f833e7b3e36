/** Drop-down menus. */
import { h } from "./dom.js";
import { icon } from "./icons.js";
import { arrowsMoveFocus, showKey } from "./keys.js";
import { takePresses } from "./presses.js";

/**
 * @typedef {object} MenuItem
 * @property {string} label
 * @property {() => unknown} run
 * @property {string} [icon]
 * @property {string} [key]
 * @property {boolean} [checked]
 * @property {boolean} [disabled]
 * @property {boolean} [danger]
 */

const MARGIN = 6;

/** Closes the menu that is open, if one is. */
let close = () => {};
for (const type of ["blur", "resize"]) addEventListener(type, () => close());

/** @param {HTMLElement} anchor @param {(MenuItem | null)[]} items null is a dividing line. */
export function openMenu(anchor, items) {
  close();
  const focused = /** @type {HTMLElement | null} */ (document.activeElement);
  // The browser's own way of dismissing it would let the press go on to what lies under the pointer.
  const menu = h("div", { class: "menu", role: "menu", popover: "manual", tabIndex: -1 });
  const stopTaking = takePresses(({ target }) => {
    const isOutside = !menu.contains(/** @type {Node} */ (target));
    if (isOutside) close();
    return isOutside;
  });
  close = () => {
    close = () => {};
    stopTaking();
    menu.remove();
    anchor.ariaExpanded = "false";
    focused?.focus();
  };
  anchor.ariaExpanded = "true";
  menu.append(...items.map((item) => (item ? menuButton(item) : h("hr"))));
  menu.addEventListener("keydown", (event) => {
    if (event.key === "Tab" || event.key === "Escape") close();
    if (event.key === "Escape") event.preventDefault();
    event.stopPropagation();
  });
  arrowsMoveFocus(menu);
  // Outside an open modal dialog it could not be clicked.
  (anchor.closest("dialog") ?? document.body).append(menu);
  menu.showPopover();
  const { left, top, bottom } = anchor.getBoundingClientRect();
  const fitsBelow = bottom + menu.offsetHeight + 2 * MARGIN < innerHeight;
  menu.style.left = `${Math.min(left, innerWidth - menu.offsetWidth - MARGIN)}px`;
  menu.style.top = `${fitsBelow ? bottom + 4 : Math.max(MARGIN, top - menu.offsetHeight - 4)}px`;
  menu.focus();
}

/** @param {MenuItem} item */
function menuButton({ label, run, icon: picture, key, checked, disabled, danger }) {
  const onclick = () => {
    close();
    run();
  };
  const role = checked === undefined ? "menuitem" : "menuitemcheckbox";
  return h(
    "button",
    {
      type: "button",
      class: danger ? "quiet error" : "quiet",
      role,
      "aria-checked": checked,
      disabled,
      onclick,
    },
    icon(checked === undefined ? (picture ?? "") : checked ? "check" : ""),
    h("span", { class: "grow" }, label),
    key && h("kbd", { "aria-hidden": true }, showKey(key)),
  );
}
