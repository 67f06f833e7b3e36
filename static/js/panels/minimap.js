/** The whole world in small, with the view and the running window marked. Clicking it jumps there. */
import { h } from "../ui/dom.js";
import { fetchPicture } from "../ui/http.js";
import { CHUNK, overlap, scaled } from "../view/boxes.js";

/** @import { App } from "../app.js" */
/** @import { Box } from "../types.js" */

const [WIDTH, HEIGHT] = [264, 132];
const QUIET_MS = 700;
/** Drawing it reads the whole world, so it may take only a small share of the server's time. */
const REST_FACTOR = 8;

/** @param {App} app */
export function installMinimap(app) {
  const { view, spec } = app;
  const picture = h("canvas", { width: 1, height: 1 });
  const [running, seen] = [h("i", { class: "running" }), h("i", { class: "seen" })];
  const map = h(
    "div",
    {
      class: "minimap",
      role: "img",
      "aria-label": "Minimap",
      "data-tip": "Click to jump. White is the view, and green is what runs.",
    },
    picture,
    running,
    seen,
  );
  app.panels.element.prepend(h("div", { class: "minimap-frame" }, map));
  /** CSS pixels a cell. */
  let [across, down] = [1, 1];

  /** @param {HTMLElement} marker @param {Box} cells */
  function place(marker, cells) {
    const [x, y, width, height] = overlap(cells, app.bounds).map(
      (length, place) => `${Math.round(length * (place % 2 ? down : across))}px`,
    );
    Object.assign(marker.style, { translate: `${x} ${y}`, width, height });
  }
  function placeMarkers() {
    const { own } = app.windows.value;
    place(running, own ? scaled(own, CHUNK) : app.bounds);
    place(seen, view.visible);
  }
  spec.watch(({ width, height, background, sky_rows: skyRows, sky_colours: sky, cell_pixels: cell }) => {
    const scale = Math.min(WIDTH / width / cell[0], HEIGHT / height / cell[1]);
    [across, down] = [scale * cell[0], scale * cell[1]];
    const backdrop = `linear-gradient(${sky} ${skyRows * down}px, ${background} 0)`;
    Object.assign(map.style, {
      width: `${width * across}px`,
      height: `${height * down}px`,
      background: backdrop,
    });
  });
  for (const value of [spec, view.moved, app.windows]) value.watch(placeMarkers);

  /** @param {PointerEvent} event */
  function jump(event) {
    if (event.type === "pointerdown") map.setPointerCapture(event.pointerId);
    const { left, top } = map.getBoundingClientRect();
    if (map.hasPointerCapture(event.pointerId))
      view.lookAt((event.clientX - left) / across, (event.clientY - top) / down);
  }
  map.addEventListener("pointerdown", jump);
  map.addEventListener("pointermove", jump);
  keepFresh(app, async () => {
    const size = Math.min(
      1024,
      Math.ceil(Math.max(app.bounds[2], app.bounds[3]) * Math.max(across, down) * devicePixelRatio),
    );
    const image = await fetchPicture(`${app.base}/overview.png?size=${size}`);
    Object.assign(picture, { width: image.width, height: image.height });
    picture.classList.toggle("pixelated", across > 1);
    picture.getContext("bitmaprenderer")?.transferFromImageBitmap(image);
  });
}

/** Runs `load` whenever the world has changed and then been left alone for a moment. @param {App} app @param {() => Promise<void>} load */
function keepFresh(app, load) {
  let [timer, restsUntil, step] = [0, 0, app.state.value.step];
  async function run() {
    const started = performance.now();
    restsUntil = Infinity;
    // If the server is away, the spec that it sends on its return asks again.
    await load().catch(() => {});
    restsUntil = performance.now() + REST_FACTOR * (performance.now() - started);
  }
  function schedule(delay = QUIET_MS) {
    clearTimeout(timer);
    timer = setTimeout(() => (performance.now() < restsUntil ? schedule() : run()), delay);
  }
  app.view.tiles.current().then(() => {
    for (const value of [app.spec, app.history]) value.watch(() => schedule());
    app.net.on("dirty", () => schedule());
    app.state.watch((state) => {
      if (state.playing || state.step === step) return;
      step = state.step;
      schedule();
    });
    schedule(0);
  });
}
