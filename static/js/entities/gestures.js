/** What a press of the entity tool goes on to do, by what it began on. */
import { contains } from "../view/boxes.js";
import { drawArrow } from "./arrows.js";
import { outline } from "./drawing.js";
import { settled, tidy } from "./geometry.js";
import { refilled, slotsOf } from "./slots.js";

/** @import { App } from "../app.js" */
/** @import { PlaceEntity } from "../net/commands.js" */
/** @import { Overlay, Pointer } from "../types.js" */
/** @import { Kind } from "./catalogue.js" */
/** @import { Change } from "./handles.js" */
/** @import { Entities } from "./index.js" */
/** @import { Entity, Figure } from "./population.js" */
/**
 * @typedef {object} Gesture
 * @property {(pointer: Pointer) => unknown} drag Called once the pointer has left where it was pressed.
 * @property {(pointer: Pointer) => Promise<unknown>} end
 * @property {Overlay["draw"]} [draw]
 */

/** The chosen kind, with its pivot at the pointer. @param {App} app @param {Entities} entities @param {Pointer} pointer @returns {Figure} */
export function fresh(app, { catalogue }, { x, y, mod }) {
  const { name, width, height, pivot } = /** @type {Kind} */ (catalogue.byId(catalogue.chosen.value));
  const centre = { x: x + (0.5 - pivot[0]) * width, y: y + (0.5 - pivot[1]) * height };
  return settled({ kind: name, ...centre, width, height, facing: 1 }, pivot, app.spec.value, mod);
}

/** Dragging gives a kind that is only an outline its size. @param {App} app @param {Entities} entities @param {Pointer} from @returns {Gesture} */
export function placing(app, entities, from) {
  const { catalogue, looks } = entities;
  let figure = fresh(app, entities, from);
  /** @type {Partial<PlaceEntity>} */
  let details = {};
  const shape = looks.shapeOf(figure);
  return {
    drag(to) {
      if (!looks.isOutline(figure) || shape === "point") {
        figure = fresh(app, entities, to);
        return;
      }
      const [[left, right], [top, bottom]] = [0, 1].map((axis) =>
        [from, to].map(({ cell }) => Math.max(0, Math.min(cell[axis], app.bounds[2 + axis] - 1))),
      );
      const [across, down] = [right - left, bottom - top];
      const size = [Math.abs(across) + 1, Math.abs(down) + 1];
      const ends = [-0.5, 0.5].map((half) => [half * across, half * down]);
      const centre = { x: (left + right + 1) / 2, y: (top + bottom + 1) / 2 };
      figure = {
        ...figure,
        ...centre,
        width: size[0],
        height: size[1],
        points: shape === "path" ? ends : [],
      };
      details = shape === "path" ? { points: ends } : { size };
    },
    async end() {
      if (!contains(app.bounds, ...from.cell)) return;
      const layer = catalogue.layerOf({ layer: catalogue.layer.value });
      if (!layer.visible) await app.do("set_entity_layer", { layer: layer.id, visible: true });
      await place(app, entities, figure, { layer: layer.id, ...details });
    },
    draw: (ctx, frame) => looks.draw(ctx, frame, figure),
  };
}

/** @param {App} app @param {Entities} entities @param {Figure} figure @param {Partial<PlaceEntity>} details */
async function place(app, { population }, { kind, x, y }, details) {
  const ack = await app.do("place_entity", { kind, at: [x, y], ...details });
  if (ack) population.selected.value = ack.entity;
}

/**
 * Its point fields go with it, unless Shift is held. With Alt, a copy goes.
 * @param {App} app @param {Entities} entities @param {Entity} entity @param {Pointer} from
 * @param {Gesture} [click] What to do if it is not dragged.
 * @returns {Gesture}
 */
export function moving(app, entities, entity, from, click) {
  const { catalogue, looks, population } = entities;
  /** @type {Entity | null} */
  let moved = null;
  return {
    drag({ x, y, mod, alt, shift }) {
      const by = [x - from.x, y - from.y].map((part) =>
        mod || !entity.points?.length ? part : Math.round(part),
      );
      const loose = { ...entity, x: entity.x + by[0], y: entity.y + by[1] };
      moved = settled(
        loose,
        catalogue.kindOf(entity).pivot,
        app.spec.value,
        mod || Boolean(entity.points?.length),
      );
      if (!shift) moved = withPointsMoved(entities, moved, [moved.x - entity.x, moved.y - entity.y]);
      population.carried.value = alt ? null : moved;
    },
    async end(pointer) {
      if (!moved) return click?.end(pointer);
      const at = [moved.x, moved.y];
      if (!pointer.alt) return app.do("edit_entity", { entity: entity.id, at, with_points: !pointer.shift });
      const original = (await app.do("inspect_entity", { entity: entity.id }))?.entity;
      if (!original) return;
      const { name, width, height, facing, flip_y, turn, layer, shape, sprite, points } = original;
      const properties = { ...original.properties, ...moved.properties };
      const outline = points.length ? { points } : { size: [width, height] };
      const details = {
        name,
        properties,
        flip_x: facing < 0,
        flip_y,
        turn,
        layer,
        shape,
        sprite,
        ...outline,
      };
      await place(app, entities, moved, details);
    },
    draw: (ctx, frame) => moved && !population.carried.value && looks.draw(ctx, frame, moved),
  };
}

/** @param {Entities} entities @param {Entity} entity @param {number[]} by */
function withPointsMoved({ catalogue }, entity, by) {
  let { properties } = entity;
  const [dx, dy] = by.map((part) => Math.round(tidy(part)));
  for (const slot of slotsOf(catalogue.fieldsOf(entity), properties ?? {})) {
    const values = slot.type === "point" ? slot.values.map(([x, y]) => [x + dx, y + dy]) : [];
    if (values.length) properties = { ...properties, ...refilled(properties ?? {}, slot, values) };
  }
  return { ...entity, properties };
}

/** @param {App} app @param {Entities} entities @param {Entity} entity @param {(pointer: Pointer) => Change} aim @returns {Gesture} */
export function changing(app, { catalogue, population }, entity, aim) {
  /** @type {(Change & {to: number[]}) | null} */
  let change = null;
  return {
    drag(pointer) {
      change = { ...aim(pointer), to: [pointer.x, pointer.y] };
      population.carried.value = change.shown;
    },
    end: async () => change?.fields && app.do("edit_entity", { entity: entity.id, ...change.fields }),
    draw(ctx, frame) {
      if (change?.target) outline(ctx, frame, change.target, "#fff");
      if (change?.loose)
        drawArrow(ctx, frame, [entity.x, entity.y], change.to, catalogue.kindOf(entity).colour);
    },
  };
}
