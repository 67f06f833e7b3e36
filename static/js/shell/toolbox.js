/** The tools, and turning the pointer's events into gestures for the one in hand. */
import { Value } from "../ui/value.js";
import { Pinch, panBy } from "../view/navigation.js";

/** @import { App } from "../app.js" */
/** @import { Cell, Pointer, Tool } from "../types.js" */

const MIDDLE = 1;
/** These come at once, while ordinary moves wait for the next frame. */
const HAS_RAW_MOVES = "onpointerrawupdate" in window;

export class Toolbox {
  /** @type {Map<string, Tool>} */
  all = new Map();
  /** The id of the tool in hand. */
  current = new Value("hand");
  /** @type {Tool | undefined} */
  #tool;
  /** @type {{button: number, pans: boolean} | null} */
  #drag = null;
  /** Where the pointer is on the page, while it is over the canvas or dragging. @type {Cell | null} */
  #client = null;
  #held = { shift: false, alt: false, mod: false };
  #isSpaceHeld = false;
  #pinch = new Pinch();
  #app;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    const { view, actions } = app;
    const hint = "Drag to pan · With any tool, Space+drag or the middle button pans and the wheel zooms";
    this.add({ id: "hand", label: "Hand", icon: "hand", key: "H", group: 5, order: 20, hint });
    this.current.watch((id) => this.#take(this.all.get(id)));
    for (const type of /** @type {const} */ ([
      "pointerdown",
      "pointermove",
      "pointerup",
      "pointercancel",
      "pointerleave",
    ])) {
      view.canvas.addEventListener(type, (event) => this.#onPointer(event));
    }
    view.canvas.addEventListener("pointerrawupdate", (event) =>
      this.#followDrag(/** @type {PointerEvent} */ (event)),
    );
    view.canvas.addEventListener("contextmenu", (event) => event.preventDefault());
    // Otherwise the middle button would scroll or paste.
    view.canvas.addEventListener("mousedown", (event) => event.button === MIDDLE && event.preventDefault());
    view.addOverlay({ order: 50, onLayer: true, draw: (ctx, frame) => this.#tool?.draw?.(ctx, frame) });
    view.moved.watch(() => this.#move());
    actions.capture((event) => this.#onKey(event));
    // Wherever the focus is, or a drag that was meant to pan would paint.
    for (const type of /** @type {const} */ (["keydown", "keyup"])) {
      const noteSpace = (/** @type {KeyboardEvent} */ event) => {
        if (event.key === " ") this.#isSpaceHeld = type === "keydown";
      };
      addEventListener(type, noteSpace, true);
    }
    addEventListener("blur", () => {
      this.#isSpaceHeld = false;
    });
  }

  /** @param {Tool} tool */
  add(tool) {
    this.all.set(tool.id, tool);
    if (tool.hidden) return;
    this.#app.actions.add({
      id: `tool.${tool.id}`,
      label: tool.label,
      icon: tool.icon,
      keys: tool.key ? [tool.key] : [],
      checked: () => this.current.value === tool.id,
      run: () => this.current.set(tool.id),
    });
  }

  /** @param {Tool | undefined} tool */
  #take(tool) {
    if (this.#drag && !this.#drag.pans) this.#release();
    this.#tool?.deactivate?.();
    this.#tool = tool;
    tool?.activate?.();
    this.#move();
    this.#app.actions.refresh();
  }

  /** @param {PointerEvent} event */
  #onPointer(event) {
    const { view } = this.#app;
    if (this.#pinch.takes(view, event)) return void (this.#drag && this.#cancel());
    const before = this.#client;
    this.#noteModifiers(event);
    const wasFollowed = HAS_RAW_MOVES && event.isTrusted;
    if (event.type === "pointermove" && !wasFollowed) this.#followDrag(event);
    const isGone = event.type === "pointerleave" && !this.#drag;
    this.#client = isGone ? null : [event.clientX, event.clientY];
    if (this.#drag?.pans && before) panBy(view, before[0] - event.clientX, before[1] - event.clientY);
    this.#move();
    if (event.type === "pointerdown") this.#press(event);
    else if (event.type === "pointerup") this.#release();
    else if (event.type === "pointercancel") this.#cancel();
  }

  /** A fast drag has moved several times in one event. @param {PointerEvent} event */
  #followDrag(event) {
    if (!this.#drag || this.#drag.pans) return;
    for (const { clientX, clientY } of event.getCoalescedEvents?.() ?? []) {
      this.#tool?.move?.(this.#pointer([clientX, clientY]));
    }
  }

  /** @param {PointerEvent} event */
  #press({ button, pointerId, clientX, clientY }) {
    if (this.#drag || button > 2) return;
    this.#app.view.canvas.setPointerCapture(pointerId);
    this.#drag = { button, pans: button === MIDDLE || this.#isSpaceHeld || this.current.value === "hand" };
    if (!this.#drag.pans) this.#tool?.down?.(this.#pointer([clientX, clientY]));
    this.#showCursor();
  }

  #release() {
    const pointer = this.#client && this.#drag && !this.#drag.pans && this.#pointer(this.#client);
    this.#drag = null;
    if (pointer) this.#tool?.up?.(pointer);
    this.#showCursor();
  }

  /** Returns whether there was anything to cancel. */
  #cancel() {
    const wasDragging = this.#drag !== null;
    this.#drag = null;
    const cancelled = this.#tool?.cancel?.();
    this.#showCursor();
    return cancelled || wasDragging;
  }

  #move() {
    const pointer = this.#client && this.#pointer(this.#client);
    const cell = pointer?.cell ?? null;
    if (String(cell) !== String(this.#app.pointer.value)) this.#app.pointer.value = cell;
    if (pointer && !this.#drag?.pans) this.#tool?.move?.(pointer);
    this.#showCursor();
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const isDown = event.type === "keydown";
    if (event.key === "Escape") return isDown && this.#cancel();
    if (!["Shift", "Alt", "Control", "Meta", " "].includes(event.key)) return false;
    this.#noteModifiers(event);
    this.#move();
    // Space would scroll, and Alt would go to the browser's menu.
    const isOurs = event.key === " " || (event.key === "Alt" && this.#client !== null);
    if (isOurs) event.preventDefault();
    return isOurs;
  }

  /** @param {KeyboardEvent | PointerEvent} event */
  #noteModifiers({ shiftKey, altKey, ctrlKey, metaKey }) {
    this.#held = { shift: shiftKey, alt: altKey, mod: ctrlKey || metaKey };
  }

  /** @param {Cell} client @returns {Pointer} */
  #pointer(client) {
    const { view } = this.#app;
    const [x, y] = view.clientToCell(...client).map((place, axis) => place - view.toolShift[axis]);
    const dragging = this.#drag?.pans === false;
    return {
      x,
      y,
      cell: [Math.floor(x), Math.floor(y)],
      button: this.#drag?.button ?? 0,
      dragging,
      ...this.#held,
    };
  }

  #showCursor() {
    const { view } = this.#app;
    const own = this.#tool?.cursor ?? "default";
    const cursor =
      typeof own === "string" ? own : this.#client ? own(this.#pointer(this.#client)) : "default";
    const wouldPan = !this.#drag && (this.#isSpaceHeld || this.current.value === "hand");
    view.canvas.style.cursor = this.#drag?.pans ? "grabbing" : wouldPan ? "grab" : cursor;
    view.redraw();
  }
}
