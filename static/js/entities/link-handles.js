/** The handles that make and move the selected entity's links and points. */
import { edgeOf, middleOf } from "./arrows.js";
import { reachOf, sidesOf } from "./geometry.js";
import { nameOf, refilled, slotsOf } from "./slots.js";

/** @import { App } from "../app.js" */
/** @import { Pointer } from "../types.js" */
/** @import { Change, Handle } from "./handles.js" */
/** @import { Entities } from "./index.js" */
/** @import { Entity } from "./population.js" */
/** @import { Slot } from "./slots.js" */

const [KNOB_PIXELS, KNOB_PITCH] = [26, 16];

/**
 * What it would do to put what is under the pointer into a slot.
 * @param {App} app @param {Entities} entities @param {Entity} entity @param {Slot} slot
 * @param {number} [place] Among its values; by default after the last.
 * @param {number} [replaced] How many values it takes the place of.
 * @returns {(pointer: Pointer) => Change}
 */
export function aiming(
  app,
  { catalogue, population },
  entity,
  slot,
  place = slot.values.length,
  replaced = 0,
) {
  const { kinds } = slot.field;
  /** @param {Entity} other */
  const among = (other) =>
    other.id !== entity.id && (!kinds.length || kinds.some((id) => catalogue.byId(id)?.name === other.kind));
  return ({ x, y, cell }) => {
    const target = slot.type === "entity" ? population.at(x, y, { among }) : undefined;
    if (slot.type === "entity" && !target) return { shown: entity, fields: null, loose: true };
    const inside = cell.map((part, axis) => Math.max(0, Math.min(part, app.bounds[2 + axis] - 1)));
    const held = slot.values.toSpliced(place, replaced, target?.id ?? inside);
    const values = refilled(
      entity.properties ?? {},
      slot,
      target && slot.field.of ? [...new Set(held)] : held,
    );
    return {
      shown: { ...entity, properties: { ...entity.properties, ...values } },
      fields: { values },
      target,
    };
  };
}

/** A knob beside it for each field, and a handle on each value. @param {App} app @param {Entities} entities @param {Entity} entity @returns {Handle[]} */
export function linkHandles(app, entities, entity) {
  const slots = slotsOf(entities.catalogue.fieldsOf(entity), entity.properties ?? {});
  const { scale } = app.view;
  const left = entity.x + Math.max(0.5, reachOf(entity)[0]) + KNOB_PIXELS / scale;
  return slots.flatMap((slot, row) => {
    /** @param {number[]} at @param {Handle["look"]} look @param {number} [place] @param {number} [replaced] @returns {Handle} */
    const handle = (at, look, place, replaced) => ({
      at,
      look,
      cursor: replaced ? "move" : "copy",
      drag: aiming(app, entities, entity, slot, place, replaced),
      removal: replaced
        ? { values: refilled(entity.properties ?? {}, slot, slot.values.toSpliced(place ?? 0, 1)) }
        : undefined,
    });
    const ends = slot.values.map((value) => {
      if (slot.type === "point") return middleOf(value);
      const target = entities.population.target(value);
      return target ? edgeOf([entity.x, entity.y], target) : null;
    });
    const legs = slot.type === "point" ? sidesOf(slot.values.map(middleOf), false) : [];
    const top = entity.y + ((row - (slots.length - 1) / 2) * KNOB_PITCH) / scale;
    return [
      ...ends.flatMap((end, place) => (end ? [handle(end, "round", place, 1)] : [])),
      ...legs.map(([from, to], place) =>
        handle([(from[0] + to[0]) / 2, (from[1] + to[1]) / 2], "small", place + 1),
      ),
      { ...handle([left, top], "knob"), name: nameOf(slot) },
    ];
  });
}
