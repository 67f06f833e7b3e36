/** Entities on the page: their kinds, pictures, tool, panels and lists, and the colliders that they meet. */
import { Value } from "../ui/value.js";
import { addEntityActions } from "./actions.js";
import { Catalogue } from "./catalogue.js";
import { installColliders } from "./colliders.js";
import { drawEntities } from "./drawing.js";
import { installEntityLayers } from "./layers.js";
import { installLists } from "./lists.js";
import { Looks } from "./looks.js";
import { installKindPalette } from "./palette.js";
import { installPanel } from "./panel.js";
import { Population } from "./population.js";
import { addEntityTool } from "./tool.js";

/**
 * What this feature's parts share.
 * @typedef {object} Entities
 * @property {Catalogue} catalogue
 * @property {Looks} looks
 * @property {Population} population
 * @property {Value<import("./slots.js").Path | null>} picking The selected entity's field that the next click fills.
 */

/** @param {import("../app.js").App} app */
export function install(app) {
  const catalogue = new Catalogue(app);
  const looks = new Looks(app, catalogue);
  /** @type {Entities} */
  const entities = {
    catalogue,
    looks,
    population: new Population(app, catalogue, looks),
    picking: new Value(/** @type {any} */ (null)),
  };
  installColliders(app, entities);
  addEntityActions(app, entities);
  addEntityTool(app, entities);
  installKindPalette(app, entities, installLists(app, entities));
  installEntityLayers(app, catalogue);
  installPanel(app, entities);
  drawEntities(app, entities);
}
