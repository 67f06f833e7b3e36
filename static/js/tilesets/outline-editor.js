/** A block's picture with its shape on top. Corners can be dragged, added and removed. */
import { h, svg } from "../ui/dom.js";
import { pathOf, shapePicture } from "./shape-picture.js";

/** @import { App } from "../app.js" */
/** @import { Corner } from "./shape-picture.js" */

/** @type {Record<string, Corner>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const MAX_GRID = 32;

/** @param {App} app @param {(outline: Corner[]) => unknown} save */
export function outlineEditor(app, save) {
  const [art, handles] = [h("div", { class: "outline-art checker" }), h("div", { class: "outline-handles" })];
  const drawing = h("div", { class: "outline-drawing" });
  const element = h("div", { class: "outline-editor" }, art, drawing, handles);
  /** @type {Corner[]} */
  let corners = [];

  /** Corners lie on the art's pixels, and can always reach the middle. */
  function grid() {
    const size = app.spec.value.cell_size;
    return Math.min(size % 2 ? 2 * size : size, MAX_GRID);
  }
  /** @param {number} share */
  const snapped = (share) => Math.min(1, Math.max(0, Math.round(share * grid()) / grid()));

  /** @param {HTMLElement} handle @param {Corner} corner */
  const place = (handle, [x, y]) => Object.assign(handle.style, { left: `${x * 100}%`, top: `${y * 100}%` });

  /** @param {HTMLElement} handle @param {PointerEvent} press @param {(to: Corner) => Corner[]} outlineWith */
  function drag(handle, press, outlineWith) {
    const { left, top, width, height } = element.getBoundingClientRect();
    const preview = svg("path", { class: "outline" });
    let outline = corners;
    handle.setPointerCapture(press.pointerId);
    handle.onpointermove = ({ clientX, clientY }) => {
      /** @type {Corner} */
      const to = [snapped((clientX - left) / width), snapped((clientY - top) / height)];
      outline = outlineWith(to);
      place(handle, to);
      preview.setAttribute("d", pathOf(outline));
      drawing.firstElementChild?.replaceChildren(preview);
    };
    handle.onlostpointercapture = () => {
      handle.onpointermove = null;
      if (String(outline) !== String(corners)) save(outline);
    };
  }

  /** @param {Corner} corner @param {number} at */
  function cornerHandle(corner, at) {
    const remove = () => save(corners.toSpliced(at, 1));
    const handle = h("button", {
      type: "button",
      "aria-label": `Corner ${at + 1}`,
      "data-tip": "Drag to move · Right-click to remove",
      onpointerdown: (/** @type {PointerEvent} */ press) =>
        press.button || drag(handle, press, (to) => corners.with(at, to)),
      oncontextmenu(/** @type {Event} */ event) {
        event.preventDefault();
        remove();
      },
      onkeydown(/** @type {KeyboardEvent} */ event) {
        const [dx, dy] = ARROWS[event.key] ?? [0, 0];
        if (event.key === "Delete" || event.key === "Backspace") remove();
        else if (!dx && !dy) return;
        else save(corners.with(at, [snapped(corner[0] + dx / grid()), snapped(corner[1] + dy / grid())]));
        event.preventDefault();
        event.stopPropagation();
      },
    });
    place(handle, corner);
    return handle;
  }

  /** @param {Corner} corner @param {number} at */
  function sideHandle([x, y], at) {
    const next = corners[(at + 1) % corners.length];
    const handle = h("span", {
      "data-tip": "Drag to add a corner",
      onpointerdown: (/** @type {PointerEvent} */ press) =>
        press.button || drag(handle, press, (to) => corners.toSpliced(at + 1, 0, to)),
    });
    place(handle, [(x + next[0]) / 2, (y + next[1]) / 2]);
    return handle;
  }

  /** @param {number} block @param {string} shape @param {Corner[]} outline */
  function show(block, shape, outline) {
    const focused = [...handles.children].findIndex((handle) => handle.matches(":focus"));
    corners = outline;
    art.replaceChildren(app.sprites.icon(block));
    drawing.replaceChildren(shapePicture(shape, outline));
    const buttons = outline.map(cornerHandle);
    handles.replaceChildren(...buttons, ...outline.map(sideHandle));
    buttons[Math.min(focused, buttons.length - 1)]?.focus();
  }
  return { element, show };
}
