/** The tool that places, selects, moves, reshapes, links and deletes entities. */
import { select } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { contains } from "../view/boxes.js";
import { deleteEntity } from "./actions.js";
import { label, outline } from "./drawing.js";
import { changing, fresh, moving, placing } from "./gestures.js";
import { drawHandle, shapeHandles } from "./handles.js";
import { aiming, linkHandles } from "./link-handles.js";
import { nameOf, slotsOf } from "./slots.js";

/** @import { App } from "../app.js" */
/** @import { Pointer } from "../types.js" */
/** @import { Gesture } from "./gestures.js" */
/** @import { Entities } from "./index.js" */
/** @import { Entity } from "./population.js" */

/** A press that moves less than this is a click. */
const DRAG_PIXELS = 4;
const HANDLE_PIXELS = 6;
/** With this tool in hand they mean the entity, even while cells are selected too. */
const KEYS = { Delete: "delete", Backspace: "delete", x: "flipX", y: "flipY", z: "turn" };

/** @param {App} app @param {Entities} entities */
export function addEntityTool(app, entities) {
  const { catalogue, looks, population, picking } = entities;
  const { selected, carried } = population;
  /** @type {{gesture: Gesture, from: Pointer, isDrag: boolean} | null} */
  let press = null;
  /** @type {Pointer | null} */
  let hover = null;
  let releaseKeys = () => {};

  /** @param {Entity} entity */
  const isFree = (entity) => catalogue.layerOf(entity).visible && !catalogue.layerOf(entity).locked;
  const chosen = () => [population.get(selected.value)].find((entity) => entity && isFree(entity));
  /** @param {Pointer} pointer @param {boolean} [hollow] */
  const under = ({ x, y }, hollow = true) => population.at(x, y, { hollow, among: isFree });

  function handles() {
    const entity = chosen();
    if (!entity || picking.value) return [];
    return [
      ...linkHandles(app, entities, entity),
      ...shapeHandles(entity, looks.shapeOf(entity), app.view.scale),
    ];
  }
  /** @param {Pointer} pointer */
  const handleAt = ({ x, y }) =>
    handles().find(({ at }) => Math.hypot(at[0] - x, at[1] - y) * app.view.scale <= HANDLE_PIXELS);

  /** The field that the panel has asked a click for. */
  function pick() {
    const entity = chosen();
    const slots = entity && picking.value ? slotsOf(catalogue.fieldsOf(entity), entity.properties ?? {}) : [];
    const slot = slots.find(({ path }) => JSON.stringify(path) === JSON.stringify(picking.value));
    return entity && slot && { entity, slot, aim: aiming(app, entities, entity, slot) };
  }

  /** @param {Pointer} pointer @returns {Gesture} */
  function gestureAt(pointer) {
    const [entity, handle, hit, wanted] = [chosen(), handleAt(pointer), under(pointer), pick()];
    if (wanted) {
      const gesture = changing(app, entities, wanted.entity, wanted.aim);
      gesture.drag(pointer);
      if (!wanted.slot.field.of && wanted.aim(pointer).fields) picking.value = null;
      return gesture;
    }
    if (entity && handle) return changing(app, entities, entity, handle.drag);
    if (hit) {
      selected.value = hit.id;
      return moving(app, entities, hit, pointer);
    }
    const click = placing(app, entities, pointer);
    return entity && under(pointer, false) === entity ? moving(app, entities, entity, pointer, click) : click;
  }

  /** @param {Pointer} pointer */
  function removeAt(pointer) {
    const [handle, hit] = [handleAt(pointer), under(pointer)];
    if (picking.value) picking.value = null;
    else if (handle?.removal && selected.value !== null)
      app.do("edit_entity", { entity: selected.value, ...handle.removal });
    else if (hit && !handle) deleteEntity(app, hit.id);
  }

  selected.watch(() => picking.set(null));
  picking.watch(app.view.redraw);
  app.tools.add({
    id: "entity",
    label: "Entities",
    key: "N",
    icon: "M6.5 21V3.5M6.5 4.5H19l-3 4 3 4H6.5M4 21h5",
    group: 4,
    order: 10,
    hint: "Click to place or select · Drag to move, with Alt to copy, with Ctrl off the grid · X, Y flip · Z turns · Right button deletes",
    cursor(pointer) {
      if (picking.value) return "crosshair";
      return handleAt(pointer)?.cursor ?? (under(pointer) ? (pointer.alt ? "copy" : "move") : "crosshair");
    },
    options: () => [toolOptions(entities)],
    activate() {
      app.panels.current.value = "entities";
      releaseKeys = app.actions.capture(({ type, key, ctrlKey, metaKey, repeat }) => {
        const action = Object.entries(KEYS).find(([own]) => own.toLowerCase() === key.toLowerCase())?.[1];
        if (!action || type !== "keydown" || ctrlKey || metaKey || selected.value === null) return false;
        if (!repeat) app.actions.run(`entity.${action}`);
        return true;
      });
    },
    deactivate() {
      releaseKeys();
      picking.value = null;
    },
    down(pointer) {
      if (pointer.button === 2) return removeAt(pointer);
      press = { gesture: gestureAt(pointer), from: pointer, isDrag: false };
      app.panels.current.value = "entities";
    },
    move(pointer) {
      hover = pointer;
      if (!press) return;
      const { gesture, from } = press;
      press.isDrag ||= Math.hypot(pointer.x - from.x, pointer.y - from.y) * app.view.scale >= DRAG_PIXELS;
      if (press.isDrag) gesture.drag(pointer);
    },
    up(pointer) {
      const shown = carried.value;
      const ended = press?.gesture.end(pointer).then(() => carried.value === shown && carried.set(null));
      if (ended) app.track(ended);
      press = null;
    },
    cancel() {
      const wasBusy = press !== null || selected.value !== null;
      if (!press && !picking.value) selected.value = null;
      press = carried.value = picking.value = null;
      return wasBusy;
    },
    draw(ctx, frame) {
      if (press) return press.gesture.draw?.(ctx, frame);
      for (const handle of handles()) drawHandle(ctx, frame, handle);
      if (!hover || !app.pointer.value || hover.dragging || handleAt(hover)) return;
      const [wanted, hit] = [pick(), under(hover)];
      if (wanted) {
        const { target } = wanted.aim(hover);
        if (target) outline(ctx, frame, target, "#fff");
        const advice = `${nameOf(wanted.slot)}: click ${wanted.slot.type === "point" ? "a cell" : "an entity"}`;
        return label(ctx, frame, advice, frame.x(hover.x), frame.y(hover.y) - 16 * frame.ratio);
      }
      ctx.globalAlpha = 0.6;
      if (hit) hit.id === selected.value || outline(ctx, frame, hit, "#fff");
      else if (contains(app.bounds, ...hover.cell)) looks.draw(ctx, frame, fresh(app, entities, hover));
    },
  });
}

/** @param {Entities} entities */
function toolOptions({ catalogue }) {
  const element = h("div", { class: "row" });
  const options = (/** @type {{id: number, name: string}[]} */ rows) =>
    rows.map(({ id, name }) => ({ value: id, label: name }));
  catalogue.tables.watch(({ kinds, layers }) =>
    element.replaceChildren(
      h("span", { class: "dim" }, "Place"),
      select(catalogue.chosen, { label: "Kind to place", options: options(kinds) }),
      h("span", { class: "dim" }, "on"),
      select(catalogue.layer, { label: "Layer to place it on", options: options(layers) }),
    ),
  );
  return element;
}
