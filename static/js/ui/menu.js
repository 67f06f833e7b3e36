/** Drop-down menus. */
import { h } from "./dom.js";
import { icon } from "./icons.js";
import { arrowsMoveFocus, showKey } from "./keys.js";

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

/** @param {HTMLElement} anchor @param {(MenuItem | null)[]} items null is a dividing line. */
export function openMenu(anchor, items) {
  const menu = h("div", { class: "menu", role: "menu", popover: "auto", tabIndex: -1 });
  const close = () => menu.togglePopover(false);
  menu.append(...items.map((item) => (item ? menuButton(item, close) : h("hr"))));
  menu.addEventListener("beforetoggle", () => {
    anchor.ariaExpanded = String(!menu.matches(":popover-open"));
  });
  menu.addEventListener("toggle", () => menu.matches(":popover-open") || menu.remove());
  menu.addEventListener("keydown", (event) => (event.key === "Tab" ? close() : event.stopPropagation()));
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

/** @param {MenuItem} item @param {() => unknown} close */
function menuButton({ label, run, icon: picture, key, checked, disabled, danger }, close) {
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
