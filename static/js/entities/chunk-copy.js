/** The page's copy of something that each chunk of its window has. */
import { Value } from "../ui/value.js";
import { contains, placeKey } from "../view/boxes.js";

/** @import { Messages } from "../net/messages.js" */
/** @import { Connection } from "../net/connection.js" */
/** @import { Box } from "../types.js" */

/** @template {"colliders" | "shapes" | "entities"} Type @template T */
export class ChunkCopy {
  /** The chunks that the server keeps up to date, replaced with every change. Empty if the view is too wide. */
  area = new Value(/** @type {Box} */ ([0, 0, 0, 0]));
  /** @type {Map<number, {x: number, y: number, content: T}>} */
  #chunks = new Map();

  /** @param {Connection} net @param {Type} type @param {(rows: Messages[Type]["chunks"][0][2]) => T} read */
  constructor(net, type, read) {
    net.on("hello", () => this.#chunks.clear());
    net.on(type, ({ area, chunks }) => {
      for (const [key, { x, y }] of this.#chunks) if (!contains(area, x, y)) this.#chunks.delete(key);
      for (const [x, y, description] of chunks) {
        this.#chunks.set(placeKey(x, y), { x, y, content: read(description) });
      }
      this.area.value = area;
    });
  }

  values() {
    return this.#chunks.values();
  }
}
