/** The Edit menu's actions on the selection, and their keys. */

import { Area } from "./area.js";
import { openRegenerateDialog } from "./regenerate.js";
import { TURNS } from "./turns.js";

/** @import { Action, Cell } from "../types.js" */
/** @import { Selection } from "./selection.js" */

const ENTITY_TOOLS = 4;
const LONG_NUDGE = 8;
/** @type {Record<string, Cell>} */
const WAYS = { Left: [-1, 0], Right: [1, 0], Up: [0, -1], Down: [0, 1] };

/** @param {Selection} selection */
export function addSelectionActions(selection) {
  const { app, floating } = selection;
  const isSelected = () => !selection.area.empty && !floating.value;
  // The entity tools have their own use for these keys.
  const canEdit = () => isSelected() && app.tools.all.get(app.tools.current.value)?.group !== ENTITY_TOOLS;
  const canNudge = () => canEdit() && app.tools.current.value !== "hand" && selection.isInView;
  /** @param {number} group @param {Action} action */
  const add = (group, action) =>
    app.actions.add({ menu: "edit", group, enabled: canEdit, ...action, id: `edit.${action.id}` });

  add(1, { id: "cut", label: "Cut", keys: ["Mod+X"], run: () => selection.copy("cut") });
  add(1, { id: "copy", label: "Copy", keys: ["Mod+C"], icon: "copy", run: () => selection.copy("copy") });
  add(2, {
    id: "delete",
    label: "Delete the selected cells",
    keys: ["Delete", "Backspace"],
    icon: "trash",
    run: () => selection.delete(),
  });
  add(2, {
    id: "regenerate",
    label: "Generate the selection again…",
    icon: "dice",
    run: () => void openRegenerateDialog(selection),
  });
  for (const [id, label, key, turn, icon] of TURNS) {
    const run = () => (floating.value ? floating.value.turnBy(turn) : selection.move([0, 0], turn));
    add(2, { id, label, keys: [key], icon, enabled: () => canEdit() || Boolean(floating.value), run });
  }

  /** @param {(world: Area) => Area} choose */
  const selecting = (choose) => () => selection.inTurn(() => selection.change(choose(Area.of([app.bounds]))));
  add(3, {
    id: "selectAll",
    label: "Select all",
    keys: ["Mod+A"],
    enabled: () => !floating.value,
    run: selecting((world) => world),
  });
  add(3, {
    id: "deselect",
    label: "Select nothing",
    keys: ["Mod+D", "Escape"],
    enabled: isSelected,
    run: selecting(() => new Area()),
  });
  add(3, {
    id: "invert",
    label: "Invert the selection",
    keys: ["Mod+I"],
    enabled: isSelected,
    run: selecting((world) => world.minus(selection.area)),
  });

  for (const [way, [dx, dy]] of Object.entries(WAYS)) {
    const label = `Move the selection ${way.toLowerCase()}`;
    const common = { repeat: true, enabled: canNudge };
    app.actions.add({
      ...common,
      id: `edit.nudge${way}`,
      label,
      keys: [`Arrow${way}`],
      run: () => selection.nudge([dx, dy]),
    });
  }
  app.actions.capture((event) => {
    const way =
      event.type === "keydown" && event.shiftKey && canNudge() && WAYS[event.key.replace("Arrow", "")];
    if (way) selection.nudge([way[0] * LONG_NUDGE, way[1] * LONG_NUDGE]);
    return Boolean(way);
  });
}
