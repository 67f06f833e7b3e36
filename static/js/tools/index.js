/** The painting and selection tools, and their panels. */

import { installLayers } from "../panels/layers.js";
import { installSettings } from "../panels/settings.js";
import { installStamps } from "../panels/stamps.js";
import { addBrushFlips } from "./brush-flips.js";
import { addBrushes } from "./brushes.js";
import { addBuckets } from "./buckets.js";
import { addFigures } from "./figures.js";
import { Kit } from "./kit.js";
import { addSizeActions } from "./options.js";
import { addPicker } from "./picker.js";
import { Placer } from "./placer.js";
import { addPour } from "./pour.js";
import { Selection } from "./selection.js";
import { addSelectionActions } from "./selection-actions.js";
import { addSelectors } from "./selectors.js";

/** @import { App } from "../app.js" */

/** @param {App} app */
export function install(app) {
  const kit = new Kit(app);
  addBrushes(kit);
  addFigures(kit);
  addBuckets(kit);
  addPicker(kit);
  addPour(kit);
  addSizeActions(kit);
  const selection = new Selection(kit);
  addSelectionActions(selection);
  addBrushFlips(app);
  addSelectors(kit, selection);
  const placer = new Placer(kit, selection);
  installLayers(app);
  installStamps(app, selection, placer);
  installSettings(app);
}
