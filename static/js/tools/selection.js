/** The selection, and the commands that work on its cells. */

import { toast } from "../ui/toast.js";
import { Value } from "../ui/value.js";
import { squaresUnder } from "../view/boxes.js";
import { Area } from "./area.js";
import { keepClip } from "./clipboard.js";
import { fillArea, outlineArea, SELECTED } from "./drawing.js";
import { whySkipped } from "./skipped.js";
import { carried, UNTURNED } from "./turns.js";

/** @import { Delete } from "../net/commands.js" */
/** @import { Fields } from "../net/connection.js" */
/** @import { Cell } from "../types.js" */
/** @import { Kit } from "./kit.js" */
/** @import { Piece } from "./piece.js" */
/** @import { Turn } from "./turns.js" */

/** @typedef {"replace" | "add" | "subtract"} Mode */

const REMEMBERED_MOVES = 200;

export class Selection {
  mode = new Value(/** @type {Mode} */ ("replace"));
  allLayers = new Value(true);
  /** Whether a piece's empty cells leave what is underneath. */
  transparent = new Value(false);
  /** The piece that follows the pointer, which X, Y and Z then turn instead. */
  floating = new Value(/** @type {Piece | null} */ (null));
  /** The selections that are pieces put down, each with all of it, in the world or not. @type {WeakMap<Area, Area>} */
  #landed = new WeakMap();
  /** By history entry, so that the selection goes back and forth with its cells. @type {Map<number, {before: Area, after: Area}>} */
  #moves = new Map();
  /** @type {Cell | null} */
  #waitingNudge = null;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #kit;

  /** @param {Kit} kit */
  constructor(kit) {
    this.#kit = kit;
    const { app } = kit;
    this.app = app;
    app.view.addOverlay({
      onLayer: true,
      order: 40,
      draw: (ctx, frame) => {
        if (this.floating.value) return;
        fillArea(ctx, frame, this.area, SELECTED, 0.14);
        outlineArea(ctx, frame, this.area, SELECTED);
      },
    });
    this.floating.watch(app.actions.refresh);
    let size = String(app.bounds);
    app.spec.watch(() => {
      if (size !== String(app.bounds)) this.area = new Area();
      size = String(app.bounds);
    });
    app.history.watch(({ done, undone }) => {
      for (const { id } of undone.toReversed()) this.#follow(id, "after", "before");
      for (const { id } of done) this.#follow(id, "before", "after");
    });
  }

  get area() {
    return this.#kit.selection.value;
  }

  set area(area) {
    this.#kit.selection.value = area;
  }

  /** The `layers` field of a command. */
  get layers() {
    return this.allLayers.value ? null : [this.app.layer.value];
  }

  /** The fields that give a command the selected cells. */
  get fields() {
    return { selection: this.area.parts(), layers: this.layers };
  }

  get isInView() {
    return !this.area.clipped(squaresUnder(this.app.view.visible)).empty;
  }

  /** The colour in which a floating piece shows its empty cells. */
  get backdrop() {
    return this.transparent.value ? null : this.app.spec.value.background;
  }

  /**
   * Do some work once all earlier work on the selection is answered, since each starts from the last one's result.
   * @template T @param {() => T} work @returns {Promise<Awaited<T>>}
   */
  inTurn(work) {
    const done = /** @type {Promise<Awaited<T>>} */ (this.#queue.then(work));
    this.#queue = Promise.allSettled([done]);
    this.app.track(this.#queue);
    return done;
  }

  /**
   * Send a command that changes cells of several layers, and say which it left alone.
   * @template {"cut" | "delete" | "move" | "paste" | "regenerate"} O @template Given
   * @param {O} op @param {Fields<O, Given>} fields
   */
  async edit(op, fields) {
    /** @type {Partial<Delete>} */
    const sparing = { skip_hidden: true };
    const ack = await this.app.do(op, /** @type {typeof fields} */ ({ ...fields, ...sparing }));
    const why = whySkipped(ack?.skipped);
    if (why) toast(`Done only in part, as ${why}.`, { kind: "error" });
    return ack;
  }

  /** @param {Area} area @param {Mode} mode */
  change(area, mode = "replace") {
    const inside = area.clipped(this.app.bounds);
    this.area =
      mode === "add" ? this.area.plus(inside) : mode === "subtract" ? this.area.minus(inside) : inside;
  }

  /** @param {"copy" | "cut"} op */
  copy(op) {
    return this.inTurn(async () => {
      if (op === "cut") this.#reveal();
      const ack = await (op === "cut" ? this.edit(op, this.fields) : this.app.do(op, this.fields));
      if (!ack) return;
      await keepClip(ack.clip);
      if (op === "copy") toast("Copied. Paste it here or in any other world.");
    });
  }

  delete() {
    this.#reveal();
    return this.inTurn(() => this.edit("delete", this.fields));
  }

  /** @param {Cell} by @param {Turn} turn */
  move(by, turn = UNTURNED) {
    this.#waitingNudge = null;
    return this.inTurn(() => this.#move(by, turn));
  }

  /** Nudges that come while one is on its way become a single move, so a held key builds up no queue. @param {Cell} by */
  nudge([dx, dy]) {
    const by = this.#waitingNudge ?? [0, 0];
    [by[0], by[1]] = [by[0] + dx, by[1] + dy];
    if (this.#waitingNudge) return;
    this.#waitingNudge = by;
    this.inTurn(() => {
      if (this.#waitingNudge === by) this.#waitingNudge = null;
      return this.#move(by, UNTURNED);
    });
  }

  /** Select the cells on which a piece has been put down. @param {Area} whole */
  land(whole) {
    this.change(whole);
    this.#landed.set(this.area, whole);
  }

  /** @param {Cell} by @param {Turn} turn */
  async #move(by, turn) {
    const before = this.area;
    const landed = this.#landed.get(before);
    const whole = carried(landed ?? before, by, turn);
    if (whole.clipped(this.app.bounds).empty) return;
    const fields = {
      ...this.fields,
      by,
      ...turn,
      transparent: this.transparent.value,
      again: Boolean(landed),
    };
    this.land(whole);
    this.#reveal();
    const after = this.area;
    if (await this.edit("move", fields)) {
      this.#moves.set(this.app.history.value.done.at(-1)?.id ?? 0, { before, after });
      for (const id of [...this.#moves.keys()].slice(0, -REMEMBERED_MOVES)) this.#moves.delete(id);
    } else if (this.area === after) this.area = before;
  }

  /** No cell changes unseen. */
  #reveal() {
    if (this.area.empty || this.isInView) return;
    const [x, y, width, height] = this.area.bounds;
    this.app.view.lookAt(x + width / 2, y + height / 2);
    // Its middle may be a hole.
    if (!this.isInView) this.app.view.lookAt(this.area.row(y)[0], y);
  }

  /** @param {number} entry @param {"before" | "after"} from @param {"before" | "after"} to */
  #follow(entry, from, to) {
    const move = this.#moves.get(entry);
    if (move?.[from] === this.area) this.area = move[to];
  }
}
