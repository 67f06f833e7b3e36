/** Entities on the page: their pictures, their tool and their panel, and the colliders that they meet. */
import { Art } from "./art.js";
import { installColliders } from "./colliders.js";
import { drawEntities } from "./drawing.js";
import { installPanel } from "./panel.js";
import { Population } from "./population.js";
import { addEntityTool } from "./tool.js";

/** @param {import("../app.js").App} app */
export function install(app) {
  const [art, population] = [new Art(app.net), new Population(app)];
  installColliders(app, population);
  addEntityTool(app, population, art);
  installPanel(app, population, art);
  drawEntities(app, population, art);
}
