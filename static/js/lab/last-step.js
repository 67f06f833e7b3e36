/** What the last step did in view, and taking a step phase by phase. */

import { refresher } from "../net/refresher.js";
import { Value } from "../ui/value.js";
import { inWorld } from "./regions.js";

/** @import { App } from "../app.js" */
/** @import { Trace } from "../net/messages.js" */
/** @import { Box } from "../types.js" */
/** @import { Runner } from "./runner.js" */
/** @typedef {keyof Trace["counts"]} Phase */

/** @type {Phase[]} */
export const PHASES = ["fall", "drain", "react", "spread"];
const LAST_PHASE = PHASES[PHASES.length - 1];
const MAX_SIDE = 2048;

/** The world always stands at a whole step. A phase is a view of the inside of the last one. */
export class LastStep {
  showsMoves = new Value(false);
  phase = new Value(/** @type {Phase | null} */ (null));
  trace = new Value(/** @type {Trace | null} */ (null));
  #app;
  #runner;
  #refresh;
  #askedFor = "";
  #isStepping = false;
  #turn = Promise.resolve();

  /**
   * @param {App} app
   * @param {Runner} runner
   */
  constructor(app, runner) {
    this.#app = app;
    this.#runner = runner;
    this.#refresh = refresher(app, () => this.#fetch(), 15);
    runner.timeline.watch(() => {
      if (this.#isStepping) return;
      this.leavePhases();
      if (this.showsMoves.value) this.#refresh();
    });
    this.trace.watch(() => app.view.redraw());
  }

  get isShown() {
    return this.showsMoves.value || this.phase.value !== null;
  }

  /** The phase that is shown, unless that is the end of the step. */
  get partWay() {
    return this.phase.value === LAST_PHASE ? null : this.phase.value;
  }

  toggleMoves() {
    this.showsMoves.value = !this.showsMoves.value;
    this.#refresh();
  }

  /** Show the next phase, taking a new step after the last. */
  nextPhase() {
    this.#turn = this.#turn.then(async () => {
      const phase = this.phase.value;
      if (phase && phase !== LAST_PHASE) return this.showPhase(PHASES[PHASES.indexOf(phase) + 1]);
      this.#isStepping = true;
      this.#holdPicture();
      const ack = await this.#runner.do("step");
      this.#isStepping = false;
      if (ack) await this.showPhase(PHASES[0]);
      else this.#app.liquids.override(null);
    });
    this.#app.track(this.#turn);
  }

  /** @param {Phase} phase */
  showPhase(phase) {
    if (this.#app.state.value.playing) this.#runner.do("pause").then(() => this.showPhase(phase));
    else this.phase.value = phase;
    return this.#refresh();
  }

  /** Returns whether that completed a step that was shown only in part. */
  leavePhases() {
    const phase = this.phase.value;
    if (!phase) return false;
    this.phase.value = null;
    this.#app.liquids.override(null);
    this.#app.view.redraw();
    return phase !== LAST_PHASE;
  }

  /** Call when the view may have moved. */
  followView() {
    if (String(this.#box()) !== this.#askedFor) this.#refresh();
  }

  /** The middle of the view, rounded outwards so that a small pan needs nothing new. */
  #box() {
    const [x, y, width, height] = this.#app.view.visible;
    const span = (/** @type {number} */ start, /** @type {number} */ length) => {
      const kept = Math.min(length, MAX_SIDE - 32);
      const from = Math.floor((start + (length - kept) / 2) / 16) * 16;
      return [from, Math.ceil(kept / 16 + 1) * 16];
    };
    const [[left, across], [top, down]] = [span(x, width), span(y, height)];
    return inWorld(this.#app, [left, top, across, down]);
  }

  /** Keeps the end of the step from showing before its first phase does. */
  #holdPicture() {
    const box = this.#box();
    if (!box) return;
    const [x, y, width, height] = box;
    const { liquids } = this.#app;
    const cells = new Uint8Array(width * height).map((_, i) =>
      liquids.at(x + (i % width), y + Math.floor(i / width)),
    );
    this.#override(box, cells);
  }

  async #fetch() {
    const [box, phase] = [this.#box(), this.phase.value];
    this.#askedFor = String(box);
    const ack = box && this.isShown ? await this.#app.do("trace", { box, phase }) : null;
    if (phase !== this.phase.value) return;
    const trace = ack?.step === null ? null : ack;
    this.trace.value = trace;
    if (box && trace?.cells) {
      const text = atob(trace.cells);
      this.#override(
        box,
        new Uint8Array(text.length).map((_, index) => text.charCodeAt(index)),
      );
    } else if (box) this.leavePhases();
  }

  /**
   * @param {Box} box
   * @param {Uint8Array} cells
   */
  #override([x, y, width, height], cells) {
    this.#app.liquids.override({ x, y, width, height, cells });
  }
}
