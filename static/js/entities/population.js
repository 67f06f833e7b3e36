/** The entities in the window, and which of them is selected. */
import { refresher } from "../net/refresher.js";
import { Value } from "../ui/value.js";
import { ChunkCopy } from "./chunk-copy.js";
import { distanceTo, encloses, outlineOf, sidesOf, toOwn } from "./geometry.js";
import { slotsOf } from "./slots.js";

/** @import { App } from "../app.js" */
/** @import { Entities, MentionInFull, Unusual } from "../net/messages.js" */
/** @import { Catalogue } from "./catalogue.js" */
/** @import { Looks } from "./looks.js" */
/**
 * @typedef {object} Figure
 * @property {string} kind
 * @property {number} x
 * @property {number} y
 * @property {number} width
 * @property {number} height
 * @property {number} facing
 * @property {Unusual["flip_y"]} [flip_y]
 * @property {Unusual["turn"]} [turn]
 * @property {Unusual["layer"]} [layer]
 * @property {number[][]} [points]
 * @property {Unusual["shape"] | null} [shape]
 * @property {Unusual["sprite"] | null} [sprite]
 */
/** Of its properties, it has those that hold links and points. @typedef {Figure & Pick<Unusual, "properties"> & {id: number, name: string}} Entity */
/** @typedef {Omit<MentionInFull, "layer">} Mention */

/** A point, or anything seen from afar, can still be hit. */
const MIN_TARGET_PIXELS = 12;
const MAX_FAR_TARGETS = 10_000;

/** @param {Mention} entity */
export const titleOf = ({ id, kind, name }) => name || `${kind} #${id}`;

/** @param {Entities["chunks"][0][2][0]} row @returns {Entity} */
const fromRow = ([id, kind, name, x, y, width, height, facing, unusual]) => ({
  id,
  kind,
  name,
  x,
  y,
  width,
  height,
  facing,
  ...unusual,
});

export class Population {
  /** The entity's id. It stays selected outside the window. */
  selected = new Value(/** @type {number | null} */ (null));
  /** An entity as it is being dragged, which is shown in its stead. */
  carried = new Value(/** @type {Entity | null} */ (null));
  /** Those on layers that show, back to front, so that crossing a chunk border does not change which is in front. */
  all = new Value(/** @type {Entity[]} */ ([]));
  /** @type {Map<number, Entity>} */
  #byId = new Map();
  /** What links lead to outside the window; null if there is no such entity. @type {Map<number, Mention | null>} */
  #far = new Map();
  #view;
  #catalogue;
  #looks;

  /** @param {App} app @param {Catalogue} catalogue @param {Looks} looks */
  constructor(app, catalogue, looks) {
    const { net, view } = app;
    this.#view = view;
    this.#catalogue = catalogue;
    this.#looks = looks;
    const copy = new ChunkCopy(net, "entities", (rows) => rows.map(fromRow));
    const seekFar = refresher(app, () => this.#seekFar(app), 500);
    const gather = () => {
      const known = [...copy.values()].flatMap(({ content }) => content);
      const depth = (/** @type {Entity} */ entity) => catalogue.layerOf(entity).depth;
      this.#byId = new Map(known.map((entity) => [entity.id, entity]));
      this.all.value = known
        .filter((entity) => catalogue.layerOf(entity).visible)
        .sort((one, other) => depth(one) - depth(other) || one.id - other.id);
      seekFar();
    };
    for (const value of [copy.area, catalogue.tables]) value.watch(gather);
    app.history.watch(() => seekFar());
    for (const value of [this.all, this.selected, this.carried]) value.watch(view.redraw);
    net.watch("entities");
  }

  /** As it is shown, if it is in the window. @param {number | null} id */
  get(id) {
    return id === this.carried.value?.id ? this.carried.value : this.#byId.get(id ?? 0);
  }

  /** Where a link leads: null if nowhere, and undefined until that is known. @param {number} id */
  target(id) {
    return this.get(id) ?? this.#far.get(id);
  }

  /**
   * Of those at a point, the smallest, so that a marked area does not hide what is in it.
   * @param {number} x @param {number} y
   * @param {{hollow?: boolean, among?: (entity: Entity) => boolean}} [options] A hollow area is hit at its edge and centre.
   */
  at(x, y, { hollow = false, among = () => true } = {}) {
    const near = MIN_TARGET_PIXELS / this.#view.scale / 2;
    const hit = this.all.value.filter((entity) => {
      const reach = (entity.width + entity.height) / 2 + near + 1;
      if (Math.abs(entity.x - x) > reach || Math.abs(entity.y - y) > reach) return false;
      return among(entity) && this.#isHit(entity, toOwn(entity, [x, y]), near, hollow);
    });
    return hit.sort((one, other) => other.width * other.height - one.width * one.height).at(-1);
  }

  /** @param {Entity} entity @param {number[]} own @param {number} near @param {boolean} hollow */
  #isHit(entity, own, near, hollow) {
    const [shape, isArea] = [this.#looks.shapeOf(entity), this.#looks.isArea(entity)];
    const sides = sidesOf(outlineOf(entity, this.#looks.isOutline(entity) ? shape : "box"), shape !== "path");
    if (shape === "path") return distanceTo(sides, own) <= near;
    if (hollow && isArea)
      return distanceTo(sides, own) <= near * 0.7 || Math.hypot(...own) <= Math.max(near, 0.5);
    return encloses(sides, own) || distanceTo(sides, own) <= near - Math.min(entity.width, entity.height) / 2;
  }

  /** @param {App} app */
  async #seekFar({ net }) {
    const links = this.all.value
      .filter(({ properties }) => properties)
      .flatMap((entity) => slotsOf(this.#catalogue.fieldsOf(entity), entity.properties ?? {}))
      .flatMap(({ type, values }) => (type === "entity" ? values : []));
    const ids = [...new Set(links)].filter((id) => !this.#byId.has(id)).slice(0, MAX_FAR_TARGETS);
    if (!ids.length) return;
    const ack = await net.send("find_entities", { ids, limit: MAX_FAR_TARGETS }).catch(() => null);
    if (!ack) return;
    this.#far = new Map(ids.map((id) => [id, null]));
    for (const entity of ack.entities) this.#far.set(entity.id, entity);
    this.#view.redraw();
  }
}
