/** The world's kinds, enums, images and entity layers, and which kind and layer are chosen. */
import { Value } from "../ui/value.js";

/** @import { App } from "../app.js" */
/** @typedef {{sheet?: number, column?: number, row?: number, columns?: number, rows?: number, image?: number}} Picture */
/** @typedef {"box" | "ellipse" | "point" | "polygon" | "path"} Shape */
/**
 * @typedef {object} Field
 * @property {string} name
 * @property {string} type
 * @property {string | null} of The type of a list's items.
 * @property {any} default
 * @property {boolean} required
 * @property {string} help
 * @property {number | null} min
 * @property {number | null} max
 * @property {boolean} multiline
 * @property {number} enum
 * @property {number[]} kinds
 * @property {Field[]} fields
 */
/**
 * @typedef {object} Kind
 * @property {number} id Below 0 if it is built in.
 * @property {string} name
 * @property {number} width
 * @property {number} height
 * @property {[number, number]} pivot
 * @property {Shape} shape
 * @property {"still" | "body" | "creature"} behaviour
 * @property {string} colour
 * @property {Picture | null} sprite
 * @property {number | null} max_count
 * @property {Field[]} fields
 * @property {string} help
 */
/** @typedef {{name: string, icon?: Picture | null, colour?: string | null}} Choice */
/** @typedef {{id: number, name: string, values: Choice[]}} Enum */
/** @typedef {{id: number, name: string, asset: string, width: number, height: number}} Image */
/** @typedef {{id: number, name: string, visible: boolean, locked: boolean}} EntityLayer */
/** @typedef {{kinds: Kind[], enums: Enum[], images: Image[], layers: EntityLayer[]}} Tables */

const MARKER = -2;

/** The type of a field's value, or of each of its values. @param {Field} field */
export const itemType = (field) => field.of ?? field.type;

export class Catalogue {
  tables = new Value(/** @type {Tables} */ ({ kinds: [], enums: [], images: [], layers: [] }));
  /** The ids of the kind to place and of the layer to place it on. */
  chosen = new Value(-3);
  layer = new Value(0);
  /** @type {Map<string, Kind>} */
  #byName = new Map();
  /** @type {Map<number, EntityLayer & {depth: number}>} */
  #layers = new Map();

  /** @param {App} app */
  constructor({ net, view }) {
    net.on("kinds", (/** @type {Tables} */ tables) => {
      this.#byName = new Map(tables.kinds.map((kind) => [kind.name, kind]));
      this.#layers = new Map(tables.layers.map((layer, depth) => [layer.id, { ...layer, depth }]));
      this.tables.value = tables;
      if (!this.byId(this.chosen.value)) this.chosen.value = MARKER;
      if (!this.#layers.has(this.layer.value)) this.layer.value = 0;
      view.redraw();
    });
  }

  /** @param {number} id */
  byId(id) {
    return this.tables.value.kinds.find((kind) => kind.id === id);
  }

  /** A kind that nobody has defined is a marker. @param {{kind: string}} entity */
  kindOf({ kind }) {
    return /** @type {Kind} */ (this.#byName.get(kind) ?? this.#byName.get("marker"));
  }

  /** @param {{kind: string}} entity */
  fieldsOf({ kind }) {
    return this.#byName.get(kind)?.fields ?? [];
  }

  /** @param {{layer?: number}} entity */
  layerOf({ layer = 0 }) {
    return /** @type {EntityLayer & {depth: number}} */ (this.#layers.get(layer) ?? this.#layers.get(0));
  }

  /** @param {Field} field */
  choicesOf(field) {
    return this.tables.value.enums.find(({ id }) => id === field.enum)?.values ?? [];
  }

  /** What the server gives a field that has no value yet. @param {Field} field @returns {any} */
  defaultOf(field) {
    if (field.default !== null) return field.default;
    if (field.type === "list") return [];
    return field.required && field.type !== "record" ? null : this.blankItem(field);
  }

  /** What a new item of a list starts as. @param {Field} field @returns {any} */
  blankItem(field) {
    const type = itemType(field);
    if (type === "record")
      return Object.fromEntries(field.fields.map((one) => [one.name, this.defaultOf(one)]));
    if (type === "int" || type === "float")
      return Math.min(Math.max(0, field.min ?? 0), field.max ?? Infinity);
    if (type === "enum") return this.choicesOf(field)[0]?.name ?? null;
    return { bool: false, text: "", file: "", colour: "#ffffff" }[type] ?? null;
  }
}
