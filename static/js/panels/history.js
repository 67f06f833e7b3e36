/** The list of edits, to click back and forth through, and the futures that new edits have cut off. */
import { count, h } from "../ui/dom.js";
import { arrowsMoveFocus } from "../ui/keys.js";

/** @import { App } from "../app.js" */

/** @param {App} app */
export function installHistory(app) {
  const [edits, futures] = [h("div", { class: "list history" }), h("div", { class: "list futures" })];
  app.panels.add({ id: "history", tab: "history", title: "Edits", order: 10, element: edits, grows: true });
  const cutOff = app.panels.add({
    id: "futures",
    tab: "history",
    title: "Cut off",
    order: 15,
    element: futures,
  });
  for (const list of [edits, futures]) arrowsMoveFocus(list);

  /** @param {{id: number, label: string}} entry @param {string} tip @param {string} kind @param {string} [note] */
  const item = ({ id, label }, tip, kind, note) =>
    h(
      "button",
      { class: `item ${kind}`, "data-tip": tip, onclick: () => app.do("go_to_edit", { entry: id }) },
      h("span", { class: "grow ellipsis" }, label),
      note && h("span", { class: "note" }, note),
    );

  function show() {
    if (app.panels.current.value !== "history") return;
    const { done, undone, cut_off: others } = app.history.value;
    const hadFocus = edits.contains(document.activeElement);
    edits.replaceChildren(
      ...[{ id: 0, label: "Start" }, ...done].map((entry) => item(entry, "Undo back to here", "")),
      ...undone.map((entry) => item(entry, "Redo up to here", "undone")),
    );
    const current = /** @type {HTMLElement} */ (edits.children[done.length]);
    Object.assign(current, { ariaCurrent: "true" }).dataset.tip = current.textContent ?? "";
    current.scrollIntoView({ block: "nearest" });
    if (hadFocus) current.focus();
    const tip = "Bring back these edits, which a new one cut off. The present is kept here in turn.";
    futures.replaceChildren(
      ...others.map((future) => item(future, tip, "undone", count(future.edits, "edit"))),
    );
    cutOff.hidden = !others.length;
  }
  for (const value of [app.history, app.panels.current]) value.watch(show);
}
