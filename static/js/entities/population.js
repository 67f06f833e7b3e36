/** The entities in the window, and which of them is selected. */
import { Value } from "../ui/value.js";
import { contains, grown } from "../view/boxes.js";
import { ChunkCopy } from "./chunk-copy.js";

/** @import { App } from "../app.js" */
/** @import { Box } from "../types.js" */
/** @typedef {{kind: string, x: number, y: number, width: number, height: number, facing: number}} Figure */
/** @typedef {Figure & {id: number, name: string}} Entity */

/** A point, or anything seen from afar, can still be hit. */
const MIN_TARGET_PIXELS = 12;

/** @param {Figure} figure @returns {Box} */
export const boxOf = ({ x, y, width, height }) => [x - width / 2, y - height / 2, width, height];

/** @param {any[]} row @returns {Entity} */
const fromRow = ([id, kind, name, x, y, width, height, facing]) => ({
  id,
  kind,
  name,
  x,
  y,
  width,
  height,
  facing,
});

export class Population {
  /** The entity's id. It stays selected outside the window. */
  selected = new Value(/** @type {number | null} */ (null));
  /** An entity as it is being dragged, which is shown in its stead. */
  carried = new Value(/** @type {Entity | null} */ (null));
  /** Lowest id first, so that crossing a chunk border does not change which is in front. */
  all = new Value(/** @type {Entity[]} */ ([]));
  #view;

  /** @param {App} app */
  constructor({ net, view }) {
    this.#view = view;
    const copy = new ChunkCopy(net, "entities", (/** @type {any[][]} */ rows) => rows.map(fromRow));
    copy.area.watch(() => {
      this.all.value = [...copy.values()]
        .flatMap(({ content }) => content)
        .sort((one, other) => one.id - other.id);
    });
    for (const value of [this.all, this.selected, this.carried]) value.watch(view.redraw);
    net.watch("entities");
  }

  /** Of those at a point, the smallest, so that a marked area does not hide what is in it. @param {number} x @param {number} y */
  at(x, y) {
    const least = MIN_TARGET_PIXELS / this.#view.scale;
    const hit = this.all.value.filter((entity) => {
      const slack = Math.max(0, least - Math.min(entity.width, entity.height)) / 2;
      return contains(grown(boxOf(entity), slack), x, y);
    });
    return hit.sort((one, other) => other.width * other.height - one.width * one.height).at(-1);
  }
}
