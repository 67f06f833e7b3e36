/** A merge's conflicts: outlined on the canvas, and settled one by one or all at once. */
import { button, iconButton } from "../ui/controls.js";
import { h, sentence } from "../ui/dom.js";
import { outline, showBox } from "./outlines.js";

/** @import { App } from "../app.js" */

const COLOUR = "#ff7ad9";

/** @param {App} app */
export function installConflicts(app) {
  let place = 0;
  const conflicts = () => app.spec.value.conflicts;
  const text = h("button", { class: "quiet ellipsis", onclick: () => visit(0) });

  /** @param {"ours" | "theirs"} side */
  function choice(side) {
    const onclick = async () => {
      if (await app.do("resolve", { side, conflict: conflicts()[place].id })) visit(0);
    };
    app.actions.add({
      id: `merge.${side}`,
      label: `Take ${side} in every conflict`,
      menu: "world",
      group: 8,
      enabled: () => conflicts().length > 0,
      run: () => app.do("resolve", { side }),
    });
    const label = side === "ours" ? "Ours" : "Theirs";
    return button({ label, tip: `Take ${side} here. Undo takes that back.`, onclick });
  }

  /** @param {number} by */
  function visit(by) {
    place = (place + by + conflicts().length) % conflicts().length || 0;
    const box = conflicts()[place]?.box;
    if (box) showBox(app.view, box);
    show();
  }

  function show() {
    place = Math.max(0, Math.min(place, conflicts().length - 1));
    const conflict = conflicts()[place];
    banner.hidden = !conflict;
    text.textContent = conflict ? `Conflict ${place + 1} of ${conflicts().length}: ${conflict.label}` : "";
    text.dataset.tip = conflict ? `${sentence(conflict.label)}. The world shows ${conflict.shows}.` : "";
    app.view.redraw();
  }

  /** @type {HTMLElement} */
  const banner = h(
    "div",
    { id: "conflicts", class: "banner", role: "alert" },
    iconButton({ label: "Previous conflict", icon: "left", repeats: true, onclick: () => visit(-1) }),
    iconButton({ label: "Next conflict", icon: "right", repeats: true, onclick: () => visit(1) }),
    text,
    choice("ours"),
    choice("theirs"),
  );
  app.slots.stage.append(banner);
  app.spec.watch(show);
  app.view.addOverlay({
    order: 12,
    draw(ctx, frame) {
      for (const [index, { box }] of conflicts().entries()) {
        if (box) outline(ctx, frame, box, COLOUR, index === place);
      }
    },
  });
}
