/** Moving the view by wheel, trackpad and fingers, and keeping its place in the address. */

/** @import { App } from "../app.js" */
/** @import { Cell } from "../types.js" */
/** @import { View } from "./view.js" */

const GESTURE_GAP_MS = 200;
/** Safari reports the notches of a wheel as multiples of this, in pixels. */
const MAC_NOTCH = 4.000244140625;
const ADDRESS_DELAY_MS = 250;

/** @param {View} view @param {number} across @param {number} down In CSS pixels. */
export const panBy = (view, across, down) =>
  view.lookAt(view.x + across / view.camera.sides()[0], view.y + down / view.camera.sides()[1]);

/** A mouse's wheel zooms. Two fingers on a trackpad pan, and a pinch zooms. @param {View} view */
export function followWheel(view) {
  let fingersAt = -Infinity;
  /** @param {WheelEvent} event */
  function onWheel(event) {
    event.preventDefault();
    // Firefox reports a wheel in lines only if the mode is read first.
    const { deltaMode, deltaX, deltaY, timeStamp } = event;
    const ticks = /** @type {{wheelDeltaY?: number}} */ (event).wheelDeltaY ?? 0;
    // No event says what made it, but a wheel moves in big steps, along one axis.
    const isNotch =
      deltaMode !== 0 ||
      (!deltaX &&
        (Math.abs(deltaY) >= 50 ||
          (deltaY !== 0 && deltaY % MAC_NOTCH === 0) ||
          (ticks % 120 === 0 && !Number.isInteger(deltaY) && !event.ctrlKey)));
    const isFingers = !isNotch || timeStamp - fingersAt < GESTURE_GAP_MS;
    if (isFingers) fingersAt = timeStamp;
    /** @type {Cell} */
    const point = [event.clientX, event.clientY];
    if (!isFingers && event.shiftKey) panBy(view, 100 * Math.sign(deltaY || deltaX), 0);
    else if (!isFingers) view.zoomStep(-Math.sign(deltaY), point);
    else if (event.ctrlKey || event.metaKey) view.zoomTo(view.scale * Math.exp(-deltaY / 100), point);
    else panBy(view, deltaX, deltaY);
  }
  view.canvas.addEventListener("wheel", onWheel, { passive: false });
}

/** Two fingers on a touch screen. */
export class Pinch {
  /** @type {Map<number, Cell>} */
  #fingers = new Map();
  #isUnderWay = false;

  /** Whether the event is part of a pinch, which lasts until every finger is lifted. @param {View} view @param {PointerEvent} event */
  takes(view, { type, pointerId, pointerType, clientX, clientY }) {
    if (pointerType !== "touch") return false;
    const before = this.#measure();
    if (type === "pointerdown" || type === "pointermove") this.#fingers.set(pointerId, [clientX, clientY]);
    else this.#fingers.delete(pointerId);
    const after = this.#measure();
    if (before && after && type === "pointermove") {
      panBy(view, before.middle[0] - after.middle[0], before.middle[1] - after.middle[1]);
      view.zoomTo((view.scale * after.gap) / before.gap, after.middle);
    }
    const takes = this.#isUnderWay || after !== null;
    this.#isUnderWay = takes && this.#fingers.size > 0;
    return takes;
  }

  #measure() {
    if (this.#fingers.size < 2) return null;
    const [[x0, y0], [x1, y1]] = this.#fingers.values();
    return {
      middle: /** @type {Cell} */ ([(x0 + x1) / 2, (y0 + y1) / 2]),
      gap: Math.hypot(x1 - x0, y1 - y0) || 1,
    };
  }
}

/** The address ends in `#x,y,zoom`: the cell in the middle, and the zoom in percent. @param {App} app */
export function keepViewInAddress({ view, spec }) {
  function read() {
    const [x, y, percent] = location.hash.slice(1).split(",").map(Number.parseFloat);
    if (!Number.isFinite(x + y)) return false;
    view.lookAt(x, y, percent > 0 ? (percent / 100) * spec.value.cell_size : view.scale);
    return true;
  }
  const { home, width, height, cell_size: size } = spec.value;
  view.lookAt(...(home ?? [width / 2, height / 2]), size < 8 ? size * Math.floor(8 / size) : size);
  read();
  addEventListener("hashchange", read);
  let timer = 0;
  view.moved.watch(() => {
    clearTimeout(timer);
    timer = setTimeout(() => {
      const parts = [view.x.toFixed(1), view.y.toFixed(1), (100 * view.camera.zoom).toPrecision(4)];
      history.replaceState(null, "", `#${parts.map(Number).join(",")}`);
    }, ADDRESS_DELAY_MS);
  });
}
