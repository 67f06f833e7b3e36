/** Says that running has moved the world on from its design, and offers the way back. */
import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";

/** @import { App } from "../app.js" */

/** @param {App} app */
export function installDesignBar(app) {
  const reset = button({
    label: "Reset",
    tip: "Return to the level as you designed it",
    onclick: () => app.do("pause").then(() => app.state.value.moved_on && app.do("rewind")),
  });
  const keep = button({
    label: "Keep",
    tip: "Make the world as it is now the design",
    onclick: () => app.do("keep"),
  });
  const text = h("span", { class: "ellipsis" }, "The world has moved on from the design");
  const element = h("div", { id: "moved-on", class: "banner", role: "status" }, text, reset, keep);
  app.slots.stage.append(element);
  // A play-test that is paused asks the same question itself.
  let isPlaytest = false;
  function show() {
    element.hidden = !app.state.value.moved_on || app.state.value.playing || isPlaytest;
  }
  app.net.on("character", ({ character }) => {
    isPlaytest = Boolean(character);
    show();
  });
  app.state.watch(show);
}
