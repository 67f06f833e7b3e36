/** The painting and selection tools, and their panels. */

import { loadStyle } from "../ui/dom.js";
import { addBrushes } from "./brushes.js";
import { addBuckets } from "./buckets.js";
import { addFigures } from "./figures.js";
import { Kit } from "./kit.js";
import { addSizeActions } from "./options.js";
import { addPicker } from "./picker.js";
import { addPour } from "./pour.js";

/** @import { App } from "../app.js" */

/** @param {App} app */
export async function install(app) {
  const kit = new Kit(app);
  addBrushes(kit);
  addFigures(kit);
  addBuckets(kit);
  addPicker(kit);
  addPour(kit);
  addSizeActions(kit);
  await loadStyle(import.meta.resolve("./tools.css"));
}
