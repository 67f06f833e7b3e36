/** The overlay of each chunk's merged rectangles and other shapes, and of the boxes that collide with them. */
import { shapePath } from "../tilesets/shape-picture.js";
import { h } from "../ui/dom.js";
import { remembered } from "../ui/value.js";
import { CHUNK, contains, squaresUnder } from "../view/boxes.js";
import { ChunkCopy } from "./chunk-copy.js";
import { boxOf } from "./geometry.js";

/** @import { App } from "../app.js" */
/** @import { Entities } from "./index.js" */

/** Neighbouring chunks differ, which shows that each has a collider of its own. */
const CHUNK_COLOURS = ["#5ee08a", "#4cc3e8"];
const BODY_COLOUR = "#ff7ae0";

/** @param {App} app @param {Entities} entities */
export function installColliders({ net, view, actions, slots, spec }, { catalogue, population }) {
  const shown = remembered("view.colliders", false);
  const copy = new ChunkCopy(net, "colliders", toPath);
  const shapes = new ChunkCopy(net, "shapes", toShapes);
  const advice = h("div", { class: "collider-advice", role: "status" }, "Zoom in to see the colliders");
  slots.stage.append(advice);

  let unwatch = () => {};
  shown.watch(async (on) => {
    unwatch();
    const ends = on ? [net.watch("colliders"), net.watch("shapes")] : [];
    unwatch = () => ends.splice(0).map((end) => end());
    advice.hidden = true;
    await net.caughtUp();
    refresh();
  });
  function refresh() {
    advice.hidden = !shown.value || copy.area.value[2] > 0;
    view.redraw();
  }
  for (const { area } of [copy, shapes]) area.watch(refresh);

  /** @param {number[]} numbers x, y and block in turn. */
  function toShapes(numbers) {
    const path = new Path2D();
    const byId = new Map(numbers.length ? spec.value.blocks.map(({ id, shape }) => [id, shape]) : []);
    for (let i = 0; i < numbers.length; i += 3) {
      const shape = byId.get(numbers[i + 2]);
      if (shape) path.addPath(new Path2D(shapePath(...shape)), { e: numbers[i], f: numbers[i + 1] });
    }
    return path;
  }
  actions.add({
    id: "view.colliders",
    label: "Show colliders",
    keys: ["V"],
    menu: "view",
    group: 3,
    checked: () => shown.value,
    run: () => shown.set(!shown.value),
  });
  view.addOverlay({
    order: 8,
    draw(ctx, frame) {
      if (!shown.value) return;
      Object.assign(ctx, { strokeStyle: BODY_COLOUR, lineWidth: frame.ratio });
      for (const entity of population.all.value) {
        if (catalogue.kindOf(entity).behaviour !== "still") ctx.strokeRect(...frame.rect(...boxOf(entity)));
      }
      const area = squaresUnder(frame.visible, CHUNK);
      ctx.lineWidth = Math.min(frame.ratio / frame.scale, 0.3);
      for (const { x, y, content } of [...copy.values(), ...shapes.values()]) {
        if (!contains(area, x, y)) continue;
        const colour = CHUNK_COLOURS[(x + y) % 2];
        // Half a pixel over, so that a line covers one row of pixels and not two.
        ctx.setTransform(frame.across, 0, 0, frame.down, frame.x(x * CHUNK) + 0.5, frame.y(y * CHUNK) + 0.5);
        Object.assign(ctx, { fillStyle: `${colour}28` }).fill(content);
        Object.assign(ctx, { strokeStyle: colour }).stroke(content);
      }
    },
  });
}

/** @param {number[]} numbers x, y, width and height in turn. */
function toPath(numbers) {
  const path = new Path2D();
  for (let i = 0; i < numbers.length; i += 4)
    path.rect(numbers[i], numbers[i + 1], numbers[i + 2], numbers[i + 3]);
  return path;
}
