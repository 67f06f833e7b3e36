/** The tool that places, selects, moves, copies and deletes entities. */
import { segmented } from "../ui/controls.js";
import { Value } from "../ui/value.js";
import { contains } from "../view/boxes.js";
import { outline } from "./drawing.js";

/** @import { App } from "../app.js" */
/** @import { Pointer } from "../types.js" */
/** @import { Art } from "./art.js" */
/** @import { Entity, Figure, Population } from "./population.js" */

/** A press that moves less than this only selects. */
const DRAG_PIXELS = 4;
const DELETE_KEYS = ["Delete", "Backspace"];

/** @param {App} app @param {Population} population @param {Art} art */
export function addEntityTool(app, population, art) {
  const { selected, carried } = population;
  const kind = new Value("crate");
  /** @type {{entity: Entity, from: Pointer, to: Entity | null} | null} */
  let grip = null;
  /** @type {Pointer | null} */
  let hover = null;
  let releaseKeys = () => {};

  /** @param {Pointer} pointer @returns {Figure} */
  function fresh({ x, y, mod }) {
    const [width, height] = art.sizes[kind.value];
    return settle(app, { kind: kind.value, x, y, width, height, facing: 1 }, mod);
  }

  /** @param {number} id */
  function select(id) {
    selected.value = id;
    app.panels.current.value = "inspect";
  }

  /** @param {Figure} figure @param {object} [details] */
  async function place({ kind, x, y }, details) {
    const ack = await app.do("place_entity", { kind, at: [x, y], ...details });
    if (ack) select(ack.entity);
  }

  /** @param {Entity} entity @param {boolean} copies */
  async function drop(entity, copies) {
    if (copies) {
      const original = (await app.do("inspect_entity", { entity: entity.id }))?.entity;
      const size = [entity.width, entity.height];
      if (original) await place(entity, { name: original.name, properties: original.properties, size });
    } else await app.do("edit_entity", { entity: entity.id, at: [entity.x, entity.y] });
    if (carried.value === entity) carried.value = null;
  }

  app.actions.add({
    id: "edit.deleteEntity",
    label: "Delete the entity",
    keys: DELETE_KEYS,
    icon: "trash",
    enabled: () => selected.value !== null && ["entity", "inspect"].includes(app.tools.current.value),
    run: () => app.do("delete_entity", { entity: selected.value }),
  });
  app.tools.add({
    id: "entity",
    label: "Entities",
    key: "N",
    icon: "M6.5 21V3.5M6.5 4.5H19l-3 4 3 4H6.5M4 21h5",
    group: 4,
    order: 10,
    hint: "Click to place or select · Drag to move, with Alt to copy, with Ctrl off the grid · Right button deletes",
    cursor: ({ x, y, alt }) => (grip || population.at(x, y) ? (alt ? "copy" : "move") : "crosshair"),
    options: () => [kindChoice(kind, art)],
    activate() {
      // With this tool in hand, Delete means the entity even while cells are selected too.
      releaseKeys = app.actions.capture(({ type, key }) => {
        const deletes = type === "keydown" && DELETE_KEYS.includes(key) && selected.value !== null;
        if (deletes) app.actions.run("edit.deleteEntity");
        return deletes;
      });
    },
    deactivate: () => releaseKeys(),
    down(pointer) {
      const entity = population.at(pointer.x, pointer.y);
      if (pointer.button === 2) {
        if (entity) app.do("delete_entity", { entity: entity.id });
      } else if (entity) {
        grip = { entity, from: pointer, to: null };
        select(entity.id);
      } else if (contains(app.bounds, ...pointer.cell)) app.track(place(fresh(pointer)));
    },
    move(pointer) {
      hover = pointer;
      if (!grip) return;
      const { entity, from } = grip;
      const [across, down] = [pointer.x - from.x, pointer.y - from.y];
      if (!grip.to && Math.hypot(across, down) * app.view.scale < DRAG_PIXELS) return;
      grip.to = settle(app, { ...entity, x: entity.x + across, y: entity.y + down }, pointer.mod);
      carried.value = pointer.alt ? null : grip.to;
    },
    up({ alt }) {
      if (grip?.to) app.track(drop(grip.to, alt));
      grip = null;
    },
    cancel() {
      const wasBusy = grip !== null || selected.value !== null;
      if (!grip) selected.value = null;
      grip = carried.value = null;
      return wasBusy;
    },
    draw(ctx, frame) {
      if (!hover || !app.pointer.value) return;
      const under = population.at(hover.x, hover.y);
      ctx.globalAlpha = 0.6;
      if (grip?.to && hover.alt) art.draw(ctx, frame, grip.to);
      else if (hover.dragging) return;
      else if (under) under.id === selected.value || outline(ctx, frame, under, "#fff");
      else if (contains(app.bounds, ...hover.cell)) art.draw(ctx, frame, fresh(hover));
    },
  });
}

/**
 * The figure within the world and, unless it is free, with its left side and its feet on cell borders.
 * @template {Figure} F
 * @param {App} app @param {F} figure @param {boolean} isFree
 * @returns {F}
 */
function settle({ spec }, figure, isFree) {
  /** @param {number} centre @param {number} toSide @param {number} room */
  function along(centre, toSide, room) {
    const margin = Math.min(Math.max(Math.abs(toSide), 0.01), room / 2);
    const wanted = isFree ? Number(centre.toFixed(2)) : Math.round(centre + toSide) - toSide;
    return Math.min(room - margin, Math.max(margin, wanted));
  }
  const { width, height } = spec.value;
  return {
    ...figure,
    x: along(figure.x, -figure.width / 2, width),
    y: along(figure.y, figure.height / 2, height),
  };
}

/** @param {Value<string>} kind @param {Art} art */
function kindChoice(kind, art) {
  const kinds = Object.keys(art.sizes);
  const options = kinds.map((value) => ({
    value,
    label: value[0].toUpperCase() + value.slice(1),
    tip: `Place a ${value}`,
  }));
  const element = segmented(kind, { label: "Kind of entity to place", options });
  for (const [place, button] of [...element.children].entries()) button.prepend(art.icon(kinds[place]));
  return element;
}
