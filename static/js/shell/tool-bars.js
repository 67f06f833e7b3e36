/** The rail of tools, and the bar that shows the options of the one in hand. */
import { flipButtons } from "../tools/brush-flips.js";
import { select } from "../ui/controls.js";
import { byId, h } from "../ui/dom.js";
import { arrowsMoveFocus } from "../ui/keys.js";
import { Value } from "../ui/value.js";
import { keepChoicesOverReload } from "./choices.js";

/** @import { App } from "../app.js" */

/** Call once every tool has been added. @param {App} app */
export function installToolBars(app) {
  const { tools, actions } = app;
  const listed = [...tools.all.values()].filter(({ hidden }) => !hidden);
  listed.sort((one, other) => one.group - other.group || one.order - other.order);
  for (const [place, { id, group }] of listed.entries()) {
    if (place && group !== listed[place - 1].group) byId("rail").append(h("hr"));
    byId("rail").append(actions.button(`tool.${id}`));
  }
  arrowsMoveFocus(byId("rail"));

  const [layer, flips] = [layerChoice(app), flipButtons(app)];
  keepChoicesOverReload(app);
  tools.current.watch((id) => {
    const tool = tools.all.get(id);
    const name = h("strong", {}, tool?.label);
    byId("options").replaceChildren(
      name,
      ...(tool?.options?.() ?? []),
      flips,
      h("span", { class: "grow" }),
      layer,
    );
  });
}

/** Always in sight, since painting on the wrong layer is the commonest slip. @param {App} app */
function layerChoice(app) {
  const element = h("div", { class: "row" });
  function show() {
    const names = [...app.spec.value.layers.map(({ name }) => name).reverse(), "liquids"];
    const chosen = new Value(app.layer.value);
    chosen.watch((name) => app.layer.set(name));
    const options = names.map((name) => ({ value: name, label: name }));
    const menu = select(chosen, { label: "Layer to paint on", options });
    const hadFocus = element.contains(document.activeElement);
    element.replaceChildren(h("span", { class: "dim" }, "Layer"), menu);
    if (hadFocus) menu.focus();
  }
  for (const value of [app.spec, app.layer]) value.watch(show);
  return element;
}
