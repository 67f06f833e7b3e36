/** Putting down a pasted clip once, or a stamp again and again. The piece floats under the pointer until then. */

import { Value } from "../ui/value.js";
import { keptClip } from "./clipboard.js";
import { newStrokeId } from "./kit.js";
import { drawPiece, Piece } from "./piece.js";
import { pieceOptions } from "./selection-options.js";
import { line } from "./shapes.js";

/** @import { Cell, Tool } from "../types.js" */
/** @import { Area } from "./area.js" */
/** @import { Kit } from "./kit.js" */
/** @import { Selection } from "./selection.js" */

/** @typedef {{stroke: string, from: Cell, last: Cell, done: Set<string>}} Stamping Copies lie on a grid from `from`. */

export class Placer {
  /** The name of the stamp in hand. */
  stamp = new Value(/** @type {string | null} */ (null));
  /** @type {Stamping | null} */
  #stamping = null;
  #kit;
  #selection;

  /** @param {Kit} kit @param {Selection} selection */
  constructor(kit, selection) {
    this.#kit = kit;
    this.#selection = selection;
    const { app } = kit;
    this.#add({
      id: "paste",
      label: "Paste",
      hint: "Click to put it down · Shift+click puts down a copy · X, Y and Z flip and turn · Esc cancels",
      up: ({ cell, button, shift }) => (button === 2 ? this.#leave() : this.#paste(cell, shift)),
    });
    this.#add({
      id: "stamp",
      label: "Stamp",
      hint: "Click to stamp, or drag to lay copies side by side · X, Y and Z flip and turn · Esc ends",
      down: ({ cell, button }) => {
        if (button === 2) return this.#leave();
        this.#stamping = { stroke: newStrokeId(), from: cell, last: [0, 0], done: new Set() };
        this.#stampUpTo(cell);
      },
      move: ({ cell }) => this.#stampUpTo(cell),
      up: () => {
        this.#stamping = null;
      },
    });
    app.actions.add({
      id: "edit.paste",
      label: "Paste",
      keys: ["Mod+V"],
      menu: "edit",
      group: 1,
      run: () => selection.inTurn(async () => this.take({ clip: await keptClip() })),
    });
    app.actions.capture(({ type, key }) => {
      const pastes = type === "keydown" && key === "Enter" && app.tools.current.value === "paste";
      if (pastes) this.#paste(this.#cell, false);
      return pastes;
    });
    app.spec.watch(({ stamps }) => {
      if (this.stamp.value && !stamps.some(({ name }) => name === this.stamp.value)) this.#leave();
    });
  }

  /** A refusal is thrown. @param {{clip?: string, stamp?: string}} source */
  async take(source) {
    const { app } = this.#kit;
    const piece = new Piece(app, source);
    await piece.refresh();
    app.tools.current.value = source.stamp ? "stamp" : "paste";
    this.stamp.value = source.stamp ?? null;
    this.#selection.floating.value = piece;
  }

  get #preview() {
    return this.#selection.floating.value?.preview;
  }

  /** Under the pointer, or in the middle of the view while that is elsewhere. @returns {Cell} */
  get #cell() {
    const { pointer, view } = this.#kit.app;
    return pointer.value ?? [Math.floor(view.x), Math.floor(view.y)];
  }

  /** @param {Pick<Tool, "id" | "label" | "hint" | "down" | "move" | "up">} tool */
  #add(tool) {
    const [{ app }, selection] = [this.#kit, this.#selection];
    const options = pieceOptions(selection);
    this.#kit.add({
      ...tool,
      icon: "copy",
      group: 2,
      order: 0,
      hidden: true,
      cursor: "crosshair",
      options: () => options,
      deactivate: () => {
        this.stamp.value = selection.floating.value = this.#stamping = null;
      },
      cancel: () => {
        if (this.#stamping) app.do("cancel_stroke", { stroke: this.#stamping.stroke });
        else this.#leave();
        this.#stamping = null;
        return true;
      },
      draw: (ctx, frame) => {
        const preview = !this.#stamping && this.#preview;
        if (preview)
          drawPiece(ctx, frame, preview, cornerAround(this.#cell, preview.area), selection.backdrop);
      },
      caption: () => {
        const missing = this.#preview?.missing ?? [];
        const named = missing.slice(0, 3).join(", ") + (missing.length > 3 ? "…" : "");
        return named ? { text: `Left out, as this world has no ${named}`, warning: true } : null;
      },
    });
  }

  #leave() {
    this.#kit.app.tools.current.value = this.#kit.previousTool;
  }

  /** @param {Cell} cell @param {boolean} keepsFloating */
  #paste(cell, keepsFloating) {
    const [{ app }, selection] = [this.#kit, this.#selection];
    const put = this.#put(cell);
    if (keepsFloating || !put) return;
    app.tools.current.value = "select";
    selection.inTurn(async () => (await put.ack) && selection.land(put.area));
  }

  /** @param {Cell} cell */
  #stampUpTo(cell) {
    const [stamping, piece] = [this.#stamping, this.#selection.floating.value];
    if (!stamping || !piece) return;
    const { from, last, done, stroke } = stamping;
    const [, , width, height] = piece.area.bounds;
    stamping.last = [Math.round((cell[0] - from[0]) / width), Math.round((cell[1] - from[1]) / height)];
    for (const [column, row] of line(last, stamping.last)) {
      if (!done.has(`${column} ${row}`))
        this.#put([from[0] + column * width, from[1] + row * height], stroke);
      done.add(`${column} ${row}`);
    }
  }

  /** @param {Cell} cell @param {string} [stroke] */
  #put(cell, stroke) {
    const { floating, layers, transparent, backdrop } = this.#selection;
    if (!floating.value?.preview) return null;
    const { source, turn, preview, area } = floating.value;
    const at = cornerAround(cell, area);
    const ack = this.#kit.app.do("paste", {
      ...source,
      ...turn,
      at,
      layers,
      transparent: transparent.value,
      stroke,
    });
    if (turn === preview.turn)
      this.#kit.showUntilDrawn((ctx, frame) => drawPiece(ctx, frame, preview, at, backdrop), ack);
    return { ack, area: area.moved(at) };
  }
}

/** @param {Cell} middle @param {Area} area @returns {Cell} */
const cornerAround = ([x, y], { bounds }) => [x - ((bounds[2] - 1) >> 1), y - ((bounds[3] - 1) >> 1)];
