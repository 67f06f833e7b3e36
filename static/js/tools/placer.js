/** Putting down a pasted clip once, or a stamp again and again. The piece floats under the pointer until then. */

import { messageOf } from "../ui/dom.js";
import { toast } from "../ui/toast.js";
import { Value } from "../ui/value.js";
import { keptClip } from "./clipboard.js";
import { newStrokeId } from "./kit.js";
import { drawPiece, Piece } from "./piece.js";
import { pieceOptions } from "./selection-options.js";
import { line } from "./shapes.js";
import { skippedCaption } from "./skipped.js";

/** @import { Cell, Stamp, Tool } from "../types.js" */
/** @import { Area } from "./area.js" */
/** @import { Kit } from "./kit.js" */
/** @import { Preview } from "./piece.js" */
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
      run: () =>
        this.#take(
          "paste",
          selection.inTurn(keptClip).then((clip) => ({ clip })),
        ),
    });
    app.actions.capture(({ type, key }) => {
      const pastes = type === "keydown" && key === "Enter" && app.tools.current.value === "paste";
      if (pastes) this.#paste(this.#cell, false);
      return pastes;
    });
    for (const value of [selection.allLayers, app.layer])
      value.watch(() => selection.floating.value?.refresh());
    let before = app.spec.value.stamps;
    app.spec.watch(({ stamps }) => {
      const held = before.find(({ name }) => name === this.stamp.value);
      const isNew = (/** @type {Stamp} */ one) => !before.some(({ name }) => name === one.name);
      const renamed = stamps.find((one) => one.asset === held?.asset && isNew(one));
      before = stamps;
      if (!held) return;
      // What it holds may have been renamed, locked or hidden.
      if (stamps.some(({ name }) => name === held.name)) selection.floating.value?.refresh();
      else if (renamed) this.takeStamp(renamed.name);
      else this.#leave();
    });
  }

  /** @param {string} stamp */
  takeStamp(stamp) {
    this.#take("stamp", { stamp });
    this.stamp.value = stamp;
  }

  /** At once, so that a key pressed before the picture has come acts on this piece. @param {string} tool @param {object | Promise<object>} source */
  #take(tool, source) {
    const selection = this.#selection;
    const fields = async () => ({ ...(await source), layers: selection.layers });
    const piece = new Piece(selection.app, fields, (error) => {
      toast(messageOf(error), { kind: "error" });
      if (selection.floating.value === piece) this.#leave();
    });
    selection.app.tools.current.value = tool;
    selection.floating.value = piece;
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
        const stroke = this.#stamping?.stroke;
        if (stroke) selection.inTurn(() => app.do("cancel_stroke", { stroke }));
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
        return named
          ? { text: `Left out, as this world has no ${named}`, warning: true }
          : skippedCaption(this.#preview?.skipped);
      },
    });
  }

  #leave() {
    this.#kit.app.tools.current.value = this.#kit.previousTool;
  }

  /** @param {Cell} cell @param {boolean} keepsFloating */
  #paste(cell, keepsFloating) {
    this.#onceDrawn(async (preview) => {
      const ack = await this.#put(preview, cell);
      if (ack && !keepsFloating) this.#selection.land(preview.area.moved(cornerAround(cell, preview.area)));
    });
    if (!keepsFloating) this.#kit.app.tools.current.value = "select";
  }

  /** @param {Cell} cell */
  #stampUpTo(cell) {
    const stamping = this.#stamping;
    if (!stamping) return;
    this.#onceDrawn((preview) => {
      const { from, last, done, stroke } = stamping;
      const [, , width, height] = preview.area.bounds;
      stamping.last = [Math.round((cell[0] - from[0]) / width), Math.round((cell[1] - from[1]) / height)];
      for (const [column, row] of line(last, stamping.last)) {
        if (!done.has(`${column} ${row}`))
          this.#put(preview, [from[0] + column * width, from[1] + row * height], stroke);
        done.add(`${column} ${row}`);
      }
    });
  }

  /** @param {(preview: Preview) => unknown} work */
  #onceDrawn(work) {
    const piece = this.#selection.floating.value;
    this.#selection.inTurn(async () => {
      await piece?.drawn;
      if (piece?.preview) await work(piece.preview);
    });
  }

  /** @param {Preview} preview @param {Cell} cell @param {string} [stroke] */
  #put(preview, cell, stroke) {
    const { transparent, backdrop } = this.#selection;
    const at = cornerAround(cell, preview.area);
    const ack = this.#selection.edit("paste", {
      ...preview.fields,
      at,
      transparent: transparent.value,
      stroke,
    });
    this.#kit.showUntilDrawn((ctx, frame) => drawPiece(ctx, frame, preview, at, backdrop), ack);
    return ack;
  }
}

/** @param {Cell} middle @param {Area} area @returns {Cell} */
const cornerAround = ([x, y], { bounds }) => [x - ((bounds[2] - 1) >> 1), y - ((bounds[3] - 1) >> 1)];
