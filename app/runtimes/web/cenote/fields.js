/** An entity's typed fields, as values that a game can use at once. */

/** @import { Field, PictureName, Tables } from "./tables.js" */
/** @import { World } from "./world.js" */

/**
 * A colour stays CSS text. A point is `{x, y}`, an entity is that entity, and a tile is its box in the figures.
 * @param {World} world @param {Field[]} fields @param {Record<string, any>} values
 * @returns {Record<string, any>} With null for what is empty.
 */
export function typedFields(world, fields, values) {
  /** @param {Field} field @param {any} value */
  const typed = ({ type, fields }, value) => {
    if (type === "point") return { x: value[0], y: value[1] };
    if (type === "entity") return world.entity(value);
    if (type === "tile") return pictureBox(world.file.tables, value);
    return type === "record" ? typedFields(world, fields, value) : value;
  };
  return Object.fromEntries(
    fields.map((field) => {
      const value = Object.hasOwn(values, field.name) ? values[field.name] : null;
      if (value === null) return [field.name, null];
      return [field.name, field.list ? Array.from(value, (item) => typed(field, item)) : typed(field, value)];
    }),
  );
}

/** Where a sprite or a tile is in the figures. @param {Tables} tables @param {PictureName} name */
export function pictureBox({ pictures }, name) {
  const found = pictures.find((picture) => keyOf(picture) === keyOf(name));
  if (!found) return null;
  const [x, y, width, height] = found.rect;
  return { x, y, width, height };
}

/** @param {PictureName} name */
function keyOf({ sheet = 0, column = 0, row = 0, columns = 1, rows = 1, image = 0 }) {
  return [sheet, column, row, columns, rows, image].join();
}
