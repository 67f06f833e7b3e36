/** What one cell holds, kept fresh as the cell or the world changes. */
import { Value } from "../ui/value.js";
import { contains } from "../view/boxes.js";
import { refresher } from "./refresher.js";

/** @import { App } from "../app.js" */
/** @import { Cell } from "../types.js" */

const WHILE_PLAYING_MS = 100;

/** The id in each layer and in `liquids`, or null outside the world. @param {App} app @param {Value<Cell | null>} place */
export function cellReader(app, place) {
  const ids = new Value(/** @type {Record<string, number> | null} */ (null));
  async function read() {
    const at = place.value;
    const cell = at && contains(app.bounds, ...at) ? (await app.net.send("cell", { at })).cell : null;
    // Between the phases of a step, the canvas shows other liquids than the world has.
    ids.value = at && cell && { ...cell, liquids: app.liquids.coverAt(...at) ?? cell.liquids };
  }
  const refresh = refresher(app, read, WHILE_PLAYING_MS);
  for (const value of [place, app.state, app.history, app.spec, app.liquids.cover])
    value.watch(() => (place.value || ids.value) && refresh());
  app.net.on("dirty", () => place.value && refresh());
  return ids;
}
