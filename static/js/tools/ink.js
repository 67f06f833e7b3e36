/** What a painting tool puts down, where it may, and how that looks before the server has drawn it. */

import { toast } from "../ui/toast.js";
import { flippedRows } from "../view/flips.js";
import { fillArea, outlineArea, WARNING } from "./drawing.js";
import { newStrokeId } from "./kit.js";
import { maskOf } from "./mask.js";
import { drawOversized, motifPattern } from "./motif.js";
import { isSeen, pick } from "./picker.js";

/** @import { Fill, Rectangle, SetLayer, Spray } from "../net/commands.js" */
/** @import { Box, Cell, Frame, Pointer } from "../types.js" */
/** @import { Area } from "./area.js" */
/** @import { Caption, Kit } from "./kit.js" */

/** @typedef {"paint" | "spray" | "rectangle" | "ellipse" | "fill" | "replace"} PaintingOp */
/** @typedef {Spray & Rectangle & Fill} Painting The fields of them all. */
/** @typedef {{erases?: boolean, liquid?: boolean, unmasked?: boolean}} InkKind */

/** The editor's choices at one moment, so that a gesture keeps them to its end. */
export class Ink {
  #chosen;

  /** @param {Kit} kit @param {InkKind} kind */
  constructor(kit, { erases, liquid, unmasked } = {}) {
    const { app } = kit;
    this.kit = kit;
    this.layer = liquid ? "liquids" : app.layer.value;
    this.value = erases ? 0 : (this.layer === "liquids" ? app.liquid : app.block).value;
    const paintsTiles = !erases && this.layer !== "liquids";
    this.flip = paintsTiles ? app.flip.value : 0;
    this.#chosen = paintsTiles ? app.motif.value : null;
    /** As it will lie. */
    this.motif = this.#chosen && flippedRows(this.#chosen, this.flip);
    /** Where the motif's top left tile goes. It repeats from there. @type {Cell} */
    this.origin = app.pointer.value ?? [0, 0];
    const mask = maskOf(this.layer).value;
    this.only = unmasked || (erases && mask === 0) ? null : mask;
    this.selection = kit.selection.value;
    this.tileLayer = app.spec.value.layers.find((layer) => layer.name === this.layer);
    /** Empty until a gesture begins. */
    this.stroke = "";
  }

  /**
   * Begin a gesture. Returns null if the press picks instead, or if the layer cannot be painted.
   * @param {Kit} kit @param {Pointer} pointer @param {InkKind} kind
   */
  static press(kit, pointer, kind = {}) {
    if (pointer.alt) {
      pick(kit.app, pointer.cell);
      return null;
    }
    const ink = new Ink(kit, { ...kind, erases: kind.erases || pointer.button === 2 });
    ink.stroke = newStrokeId();
    if (!ink.obstacle) return ink;
    if (ink.tileLayer?.image || ink.tileLayer?.rules) {
      toast(ink.obstacle);
      return null;
    }
    /** @type {[string, Partial<SetLayer>]} */
    const [label, change] = ink.tileLayer?.locked
      ? ["Unlock", { locked: false }]
      : ["Show", { visible: true }];
    const run = () => kit.app.do("set_layer", { layer: ink.layer, ...change });
    toast(ink.obstacle, { action: { label, run } });
    return null;
  }

  /** @param {Box} box */
  startAt([x, y]) {
    this.origin = [x, y];
  }

  get obstacle() {
    if (this.tileLayer?.image) return `The layer “${this.layer}” is an image; choose another to paint on`;
    if (this.tileLayer?.rules) return `The layer “${this.layer}” is drawn by rules; paint on its source`;
    const { locked } = this.tileLayer ?? {};
    return locked || (this.tileLayer && !isSeen(this.kit.app.spec.value, this.tileLayer))
      ? `The layer “${this.layer}” is ${locked ? "locked" : "hidden"}`
      : null;
  }

  /** Why a click here would paint nothing. @returns {Caption | null} */
  get warning() {
    const cell = this.kit.app.pointer.value;
    if (this.obstacle) return { text: this.obstacle, warning: true };
    if (!cell || this.selection.empty || this.selection.has(cell)) return null;
    return { text: "Outside the selection; Esc clears it" };
  }

  /** The cells of an area that are in the world and the selection. @param {Area} area */
  reach(area) {
    return this.selection.empty ? area.clipped(this.kit.app.bounds) : area.within(this.selection);
  }

  /**
   * Send a painting command, and show `preview` until its tiles are drawn.
   * @param {PaintingOp} op @param {Partial<Painting>} fields @param {Area | null} preview
   * @param {Area} [extent] All that the command can touch, if known; it saves sending the whole selection.
   */
  apply(op, fields, preview, extent) {
    const { layer, origin, flip, only, stroke } = this;
    /** @type {Pick<Painting, "value" | "origin" | "flip">} */
    const what = this.#chosen ? { value: this.#chosen, origin, flip } : { value: this.value, flip };
    const limit = extent ? this.selection.clipped(extent.bounds) : this.selection;
    const selection = this.selection.empty ? null : limit.parts();
    /** @type {Partial<Painting>} */
    const shared = { layer, ...what, only, selection, stroke };
    // Which of the fields an op needs is for the caller to know.
    const ack = this.kit.app.do(op, /** @type {never} */ ({ ...shared, ...fields }));
    if (preview) this.kit.showUntilDrawn((ctx, frame) => this.fill(ctx, frame, preview), ack);
    return ack;
  }

  /** @param {CanvasRenderingContext2D} ctx @param {Frame} frame @param {Area} area */
  fill(ctx, frame, area, strength = 1) {
    const { spec, sprites } = this.kit.app;
    const { layers, liquids, background } = spec.value;
    if (!this.value) return fillArea(ctx, frame, area, background, 0.7 * strength);
    // The preview lies over everything, so it is faint wherever the real cells may not show.
    const behind =
      layers.findIndex(({ name }) => name === this.layer) < layers.findIndex(({ name }) => name === "blocks");
    const alpha = strength * (behind || this.only !== null ? 0.6 : 1);
    const liquid = this.layer === "liquids" && liquids.find(({ id }) => id === this.value);
    const [x, y, width, height] = area.bounds;
    const isOneTile = !liquid && !this.motif && width * height === 1;
    if (isOneTile && drawOversized(this.kit.app, ctx, frame, this.value, this.flip, [x, y])) return;
    const motif = this.motif ?? (this.flip && [[this.value]]);
    if (motif)
      fillArea(
        ctx,
        frame,
        area,
        motifPattern(this.kit.app, ctx, frame, motif, this.flip, this.origin),
        alpha,
      );
    else fillArea(ctx, frame, area, liquid ? liquid.colour : sprites.pattern(ctx, this.value, frame), alpha);
  }

  /**
   * Show what a tool would do.
   * @param {CanvasRenderingContext2D} ctx @param {Frame} frame @param {Area} shape @param {Area} changed
   */
  propose(ctx, frame, shape, changed = this.reach(shape), strength = 0.85) {
    if (!this.obstacle) this.fill(ctx, frame, changed, strength);
    outlineArea(ctx, frame, shape, this.obstacle || !this.value ? WARNING : undefined);
  }
}
