/** The list of edits, to click back and forth through. */
import { h } from "../ui/dom.js";
import { arrowsMoveFocus } from "../ui/keys.js";

/** @import { App } from "../app.js" */
/** @import { HistoryEntry } from "../types.js" */

/** @param {App} app */
export function installHistory(app) {
  const list = h("div", { class: "list history" });
  arrowsMoveFocus(list);
  function show() {
    if (app.panels.current.value !== "history") return;
    const { done, undone } = app.history.value;
    const now = done.at(-1)?.id ?? 0;
    const item = (/** @type {HistoryEntry} */ { id, label }) =>
      h(
        "button",
        {
          class: id > now ? "item undone" : "item",
          "aria-current": id === now,
          "data-tip": id === now ? label : id > now ? "Redo up to here" : "Undo back to here",
          onclick: () => app.do("go_to_edit", { entry: id }),
        },
        h("span", { class: "ellipsis" }, label),
      );
    const hadFocus = list.contains(document.activeElement);
    list.replaceChildren(...[{ id: 0, label: "Start" }, ...done, ...undone].map(item));
    const current = /** @type {HTMLElement} */ (list.children[done.length]);
    current.scrollIntoView({ block: "nearest" });
    if (hadFocus) current.focus();
  }
  app.panels.add({ id: "history", tab: "history", title: "Edits", order: 10, element: list, grows: true });
  for (const value of [app.history, app.panels.current]) value.watch(show);
}
