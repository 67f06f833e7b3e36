/** The world's kinds, enums, images and entity layers, and which kind and layer are chosen. */
import { Value } from "../ui/value.js";

/** @import { App } from "../app.js" */
/** @typedef {import("../net/messages.js").Picture} Picture */
/** @typedef {import("../net/messages.js").FieldInFull} Field */
/** @typedef {import("../net/messages.js").KindInFull} Kind */
/** @typedef {import("../net/messages.js").Choice} Choice */
/** @typedef {import("../net/messages.js").EnumInFull} Enum */
/** @typedef {import("../net/messages.js").Image} Image */
/** @typedef {import("../net/messages.js").EntityLayerInFull} EntityLayer */
/** @typedef {import("../net/messages.js").Kinds} Tables */
/** @typedef {Kind["shape"]} Shape */

const MARKER = -2;
/** @type {Partial<Record<Field["type"], boolean | string>>} */
const BLANKS = { bool: false, text: "", file: "", colour: "#ffffff" };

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
    net.on("kinds", (tables) => {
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
    return BLANKS[type] ?? null;
  }
}
