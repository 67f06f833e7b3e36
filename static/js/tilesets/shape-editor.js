/** The shape and properties of the block that is chosen in the palette. It floats beside the world. */
import { propertyEditor } from "../entities/properties.js";
import { refresher } from "../net/refresher.js";
import { checkbox } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { arrowsMoveFocus } from "../ui/keys.js";
import { Value } from "../ui/value.js";
import { outlineEditor } from "./outline-editor.js";
import { shapeLabel, shapePicture } from "./shape-picture.js";

/** @import { App } from "../app.js" */
/** @import { SetBlock } from "../net/commands.js" */
/** @import { Corner } from "./shape-picture.js" */
/** @typedef {import("../net/messages.js").ShapeFacts} Shape */

/** @type {Record<string, string>} */
const ADVICE = {
  none: "Bodies pass through it.",
  one_way: "Bodies land on its top, and pass through from below.",
  ladder: "It can be climbed, and its top is a platform.",
};

let isOpen = false;

/** @param {App} app */
export async function openShapeEditor(app) {
  if (isOpen) return;
  isOpen = true;
  const answer = await app.do("list_shapes", {});
  if (answer) await edit(app, answer.shapes);
  isOpen = false;
}

/** @param {App} app @param {Shape[]} shapes */
async function edit(app, shapes) {
  let [block, unanswered, shapeStops] = [0, 0, true];
  /** @param {Partial<SetBlock>} fields */
  async function change(fields) {
    unanswered++;
    await app.do("set_block", { block, ...fields });
    unanswered--;
    refresh();
  }

  const choices = shapes.map(({ name, outline }) => {
    const [label, onclick] = [shapeLabel(name), () => change({ shape: name })];
    return h("button", { "aria-label": label, "data-tip": label, onclick }, shapePicture(name, outline));
  });
  const grid = h("div", { class: "shape-choices", role: "group", "aria-label": "Shape" }, ...choices);
  arrowsMoveFocus(grid);
  const outline = outlineEditor(app, (shape) => change({ shape }));
  const stops = new Value(true);
  const stopsBox = checkbox(stops, { label: "Stops liquid", tip: "If not, liquid flows through its cell" });
  stopsBox.onchange = () => change({ stops_liquid: stops.value === shapeStops ? "shape" : stops.value });
  const properties = propertyEditor((all) => change({ properties: all }));
  const [title, shapeName, advice] = [
    h("strong", { class: "ellipsis" }),
    h("span"),
    h("p", { class: "note" }),
  ];

  const refresh = refresher(app, async () => {
    const chosen = app.spec.value.blocks.find(({ id }) => id === app.block.value);
    const asked = { block: chosen?.turned?.[0] ?? app.block.value };
    const now = await app.net.send("block_behaviour", asked).catch(() => null);
    // An answer from before the latest change would take that change back.
    if (!now || unanswered) return;
    block = now.block;
    shapeStops = shapes.find(({ name }) => name === now.shape)?.stops_liquid ?? true;
    [title.textContent, shapeName.textContent, stops.value] = [
      now.name,
      shapeLabel(now.shape),
      now.stops_liquid,
    ];
    advice.textContent = ADVICE[now.shape] ?? "Drag its corners to draw a polygon.";
    for (const [place, choice] of choices.entries())
      choice.ariaPressed = String(shapes[place].name === now.shape);
    outline.show(block, now.shape, now.outline);
    properties.show(now.properties);
  });

  const facts = h("div", { class: "column" }, title, shapeName, advice, stopsBox);
  const dialog = openDialog({
    title: "Shape and properties",
    body: [
      h("div", { class: "shape-head" }, outline.element, facts),
      grid,
      h("span", { class: "dim" }, "Properties"),
      properties.element,
    ],
    width: 380,
    modal: false,
  });
  dialog.element.classList.add("shape-editor");
  // Keys still reach the editor, so that Ctrl+Z undoes a change.
  dialog.element.focus();
  const ends = [app.block.watch((id) => (id ? refresh() : dialog.close())), app.spec.watch(refresh)];
  await dialog.closed;
  for (const end of ends) end();
}
