/** Shows what has changed since a snapshot, and keeps up with edits. */

import { iconButton } from "../ui/controls.js";
import { h, sentence } from "../ui/dom.js";
import { Value } from "../ui/value.js";
import { outline, showBox } from "./outlines.js";

/** @import { App } from "../app.js" */
/** @import { Box } from "../types.js" */

const COLOUR = "#ffd34d";
const REFRESH_MS = 400;

/** Gives the name of the snapshot that is compared with, or null. @param {App} app */
export function installChanges(app) {
  const since = new Value(/** @type {string | null} */ (null));
  /** @type {Box[]} */
  let boxes = [];
  let [visits, timer] = [0, 0];
  const list = h("div", { class: "changes" });
  const visit = () => boxes.length && showBox(app.view, boxes[visits++ % boxes.length]);
  const buttons = [
    iconButton({ label: "Go to the next change", icon: "target", repeats: true, onclick: visit }),
    iconButton({ label: "Stop showing changes", icon: "close", onclick: () => since.set(null) }),
  ];
  const panel = app.panels.add({
    id: "changes",
    tab: "history",
    title: "Changes",
    order: 30,
    element: list,
    buttons,
  });

  async function refresh() {
    const name = since.value;
    const answer = name ? await app.net.send("changes_since", { name }).catch(() => null) : null;
    if (name !== since.value) return;
    const lines = answer?.lines ?? [];
    boxes = answer?.boxes ?? [];
    const heading = h(
      "p",
      { class: "dim" },
      lines.length ? `Since ${name}:` : `Nothing has changed since ${name}.`,
    );
    list.replaceChildren(heading, ...lines.map((line) => h("p", {}, sentence(line))));
    panel.hidden = !answer;
    app.view.redraw();
  }
  since.watch(() => app.track(refresh()));
  app.history.watch(() => {
    clearTimeout(timer);
    if (since.value) timer = setTimeout(refresh, REFRESH_MS);
  });
  app.view.addOverlay({
    order: 12,
    draw(ctx, frame) {
      for (const box of boxes) outline(ctx, frame, box, COLOUR);
    },
  });
  return since;
}
