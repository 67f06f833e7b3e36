/** What keys, menus and buttons do to the selected entity. */
import { count } from "../ui/dom.js";
import { toast } from "../ui/toast.js";

/** @import { App } from "../app.js" */
/** @import { EntityInFull } from "../net/messages.js" */
/** @import { EditEntity } from "../net/commands.js" */
/** @import { Entities } from "./index.js" */
/** @import { Mention } from "./population.js" */

const MIN_JUMP_SCALE = 8;

/** @param {App} app @param {number} id */
export async function deleteEntity(app, id) {
  const unlinked = (await app.do("delete_entity", { entity: id }))?.unlinked;
  if (unlinked)
    toast(`Also cleared the links to it from ${count(unlinked.length, "other")}. Undo brings all back.`);
}

/** Bring an entity into view, and select it. @param {App} app @param {Entities} entities @param {Mention} entity */
export function jumpTo(app, { population }, { id, x, y }) {
  app.view.lookAt(x, y, Math.max(app.view.scale, MIN_JUMP_SCALE));
  population.selected.value = id;
  if (app.tools.current.value !== "inspect") app.tools.current.value = "entity";
}

/** @param {App} app @param {Entities} entities */
export function addEntityActions(app, { population: { selected } }) {
  selected.watch(app.actions.refresh);
  app.actions.add({
    id: "entity.delete",
    label: "Delete the entity",
    keys: ["Delete", "Backspace"],
    icon: "trash",
    enabled: () => selected.value !== null && ["entity", "inspect"].includes(app.tools.current.value),
    run: () => selected.value !== null && deleteEntity(app, selected.value),
  });
  /** One after another, since each starts from what the last left. @type {Promise<unknown>} */
  let queue = Promise.resolve();
  /** @param {string} id @param {string} label @param {string} icon @param {(entity: EntityInFull) => Partial<EditEntity>} change */
  function add(id, label, icon, change) {
    function run() {
      const entity = selected.value;
      if (entity === null) return;
      queue = queue.then(async () => {
        const ack = await app.do("inspect_entity", { entity });
        if (ack) await app.do("edit_entity", { entity, ...change(ack.entity) });
      });
      app.track(queue);
    }
    app.actions.add({
      id: `entity.${id}`,
      label,
      icon,
      repeat: true,
      enabled: () => selected.value !== null,
      run,
    });
  }
  // Mirroring what is turned on the screen reverses its turn.
  add(
    "flipX",
    "Flip the entity left to right",
    "M12 3.5v17M8.5 7.5v9H3zM15.5 7.5v9H21z",
    ({ facing, turn }) => ({
      flip_x: facing > 0,
      turn: -turn,
    }),
  );
  add(
    "flipY",
    "Flip the entity top to bottom",
    "M3.5 12h17M7.5 8.5h9V3zM7.5 15.5h9V21z",
    ({ flip_y, turn }) => ({
      flip_y: !flip_y,
      turn: -turn,
    }),
  );
  add("turn", "Turn the entity a quarter", "M19 12a7 7 0 1 1-2.5-5.4M17.5 2.5V7H13", ({ turn }) => ({
    turn: turn + 90,
  }));
}
