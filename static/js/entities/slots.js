/** The places in an entity's properties that hold links or points. */
import { itemType } from "./catalogue.js";

/** @import { Field } from "./catalogue.js" */
/** @typedef {(string | number)[]} Path */
/** One field, also inside a record. @typedef {{path: Path, field: Field, type: string, values: any[]}} Slot */

/** @param {string} type @param {unknown} value */
const fits = (type, value) =>
  type === "entity"
    ? Number.isInteger(value)
    : Array.isArray(value) && value.length === 2 && value.every(Number.isFinite);

/** @param {Field[]} fields @param {Record<string, any>} properties @param {Path} [within] @returns {Slot[]} */
export function slotsOf(fields, properties, within = []) {
  return fields.flatMap((field) => {
    const [type, value, path] = [itemType(field), properties[field.name], [...within, field.name]];
    const items = field.type !== "list" ? [value] : Array.isArray(value) ? value : [];
    if (type === "entity" || type === "point") {
      return [{ path, field, type, values: items.filter((item) => fits(type, item)) }];
    }
    if (type !== "record") return [];
    return items.flatMap((item, place) =>
      slotsOf(field.fields, item ?? {}, field.of ? [...path, place] : path),
    );
  });
}

/** A copy with one value inside it replaced. @param {any} whole @param {Path} path @param {unknown} value @returns {any} */
function withValue(whole, [first, ...rest], value) {
  const inner = rest.length ? withValue(whole?.[first], rest, value) : value;
  return typeof first === "number" ? whole.with(first, inner) : { ...whole, [first]: inner };
}

/** The `values` of an `edit_entity` that makes a slot hold these. @param {object} properties @param {Slot} slot @param {any[]} values */
export function refilled(properties, { path, field }, values) {
  return { [path[0]]: withValue(properties, path, field.of ? values : (values.at(-1) ?? null))[path[0]] };
}

/** @param {Slot} slot */
export const nameOf = ({ path }) =>
  path.map((part) => (typeof part === "number" ? part + 1 : part)).join(" ");
