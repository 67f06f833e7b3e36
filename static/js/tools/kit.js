/** What the tools share: the selection, previews that wait for their tiles, and the caption by the pointer. */

import { h, setText } from "../ui/dom.js";
import { Value } from "../ui/value.js";
import { Area } from "./area.js";

/** @import { App } from "../app.js" */
/** @import { Frame, Tool } from "../types.js" */

/** @typedef {(ctx: CanvasRenderingContext2D, frame: Frame) => void} Drawing */
/** @typedef {{text: string, warning?: boolean}} Caption */
/** @typedef {Tool & {size?: Value<number>, caption?: () => Caption | null}} KitTool `[` and `]` change its size. */

export class Kit {
  /** @param {App} app */
  constructor(app) {
    this.app = app;
    this.selection = new Value(new Area());
    /** @type {Map<string, KitTool>} */
    this.tools = new Map();
    /** The tool that was in hand before this one. */
    this.previousTool = "brush";
    /** @type {Set<Drawing>} */
    this.pending = new Set();
    this.captionElement = h("div", { class: "tool-caption number", hidden: true });

    this.selection.watch((area) => app.selection.set(area.empty ? null : area.bounds));
    app.selectedBoxes = () => this.selection.value.boxes();
    app.slots.stage.append(this.captionElement);
    app.view.addOverlay({ order: 1, onLayer: true, draw: (ctx, frame) => this.#drawPending(ctx, frame) });
    app.view.addOverlay({ order: 51, draw: () => this.#placeCaption() });
    let inHand = app.tools.current.value;
    app.tools.current.watch((id) => {
      if (inHand !== "picker" && !app.tools.all.get(inHand)?.hidden) this.previousTool = inHand;
      inHand = id;
    });
  }

  get tool() {
    return this.tools.get(this.app.tools.current.value);
  }

  /** @param {KitTool} tool */
  add(tool) {
    this.tools.set(tool.id, tool);
    this.app.tools.add(tool);
  }

  /**
   * Keep a preview on screen until the real tiles show the edit.
   * @param {Drawing} drawing @param {Promise<unknown>} acknowledged
   */
  showUntilDrawn(drawing, acknowledged) {
    const { view } = this.app;
    this.pending.add(drawing);
    view.redraw();
    const drop = () => void this.pending.delete(drawing);
    this.app.track(acknowledged.then(() => view.tiles.current(drop)));
  }

  /** @type {Drawing} */
  #drawPending(ctx, frame) {
    for (const drawing of this.pending) drawing(ctx, frame);
  }

  #placeCaption() {
    const { pointer, view, slots } = this.app;
    const element = this.captionElement;
    const caption = pointer.value && this.tool?.caption?.();
    element.hidden = !caption;
    if (!caption || !pointer.value) return;
    setText(element, caption.text);
    element.classList.toggle("warning", Boolean(caption.warning));
    const stage = slots.stage.getBoundingClientRect();
    const [dx, dy] = view.toolShift;
    const [x, y] = view.cellToClient(pointer.value[0] + dx + 1, pointer.value[1] + dy + 1);
    const left = Math.min(x + 12, stage.right - element.offsetWidth - 6) - stage.left;
    const top = Math.min(y + 12, stage.bottom - element.offsetHeight - 6) - stage.top;
    element.style.translate = `${Math.round(Math.max(left, 6))}px ${Math.round(Math.max(top, 6))}px`;
  }
}

/** Edits that share this id are one undo step, and make none if they change nothing. */
export const newStrokeId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");
