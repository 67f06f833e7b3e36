/** The tabs on the right, each a stack of panels that fold away. */
import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { arrowsMoveFocus } from "../ui/keys.js";
import { remembered, Value } from "../ui/value.js";

/** @import { Panel } from "../types.js" */

const TABS = /** @type {const} */ ({
  paint: "Paint",
  entities: "Entities",
  inspect: "Inspect",
  lab: "Lab",
  history: "History",
});

export class Sidebar {
  current = new Value(/** @type {Panel["tab"]} */ ("paint"));
  /** @type {Map<string, {page: HTMLElement, orders: number[]}>} */
  #tabs = new Map();

  /** @param {HTMLElement} element */
  constructor(element) {
    this.element = element;
    const strip = h("div", { class: "tabs", role: "tablist" });
    arrowsMoveFocus(strip);
    element.append(strip);
    for (const [id, label] of /** @type {[Panel["tab"], string][]} */ (Object.entries(TABS))) {
      const tab = Object.assign(button({ label, kind: "quiet", onclick: () => this.current.set(id) }), {
        role: "tab",
      });
      const page = h("div", { class: "tab-page", role: "tabpanel", "aria-label": label });
      this.current.watch((current) => {
        tab.ariaSelected = String(current === id);
        page.hidden = current !== id;
      });
      strip.append(tab);
      element.append(page);
      this.#tabs.set(id, { page, orders: [] });
    }
  }

  /** Returns the whole section, which may be hidden while it has nothing to show. @param {Panel} panel */
  add({ id, tab, title, order, element, buttons = [], grows }) {
    const { page, orders } = /** @type {{page: HTMLElement, orders: number[]}} */ (this.#tabs.get(tab));
    const open = remembered(`panel.${id}`, true);
    const fold = h(
      "button",
      { class: "fold", "data-tip": title, onclick: () => open.set(!open.value) },
      icon("down"),
      title,
    );
    const body = h("div", { class: "panel-body" }, element);
    const section = h(
      "section",
      { class: "panel", "aria-label": title },
      h("header", {}, fold, ...buttons),
      body,
    );
    open.watch((isOpen) => {
      fold.ariaExpanded = String(isOpen);
      body.hidden = !isOpen;
      section.classList.toggle("grows", Boolean(grows) && isOpen);
    });
    page.insertBefore(section, page.children[orders.filter((other) => other <= order).length] ?? null);
    orders.push(order);
    return section;
  }
}
