/** Springs and sinks: their marks on the canvas, their tool and their panel. */
import { Value } from "../ui/value.js";
import { drawSpring, springAt } from "./marks.js";
import { installPanel } from "./panel.js";
import { addSpringTool } from "./tool.js";

/** @import { App } from "../app.js" */
/** @import { Spring } from "../types.js" */

/** @param {App} app */
export function install(app) {
  const selected = new Value(/** @type {number | null} */ (null));
  /** The one that is being dragged, at its new place. */
  const carried = new Value(/** @type {Spring | null} */ (null));
  addSpringTool(app, selected, carried);
  installPanel(app, selected);
  app.view.addOverlay({
    order: 12,
    draw(ctx, frame) {
      for (const spring of app.spec.value.springs) {
        const shown = spring.id === carried.value?.id ? carried.value : spring;
        drawSpring(app, ctx, frame, shown, spring.id === selected.value);
      }
    },
  });
  app.inspected.watch((cell) => {
    if (cell) selected.value = springAt(app, cell[0] + 0.5, cell[1] + 0.5)?.id ?? null;
  });
  for (const value of [selected, carried]) value.watch(app.view.redraw);
}
