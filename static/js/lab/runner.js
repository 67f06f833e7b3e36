/** Moving through time: what the transport's buttons and keys do. */

import { refresher } from "../net/refresher.js";
import { toast } from "../ui/toast.js";
import { Value } from "../ui/value.js";

/** @import { App } from "../app.js" */
/** @import { Results } from "../net/messages.js" */
/** @import { Fields, Op } from "../net/connection.js" */
/** @typedef {import("../net/messages.js").Timeline} Timeline */

export const MAX_STEPS = 1_000_000;
/** Laying the bar out again at every step would take a sixth of each frame. */
const WHILE_PLAYING_MS = 90;

export class Runner {
  /** Changes with every edit and every step, but only now and then in a fast run. */
  timeline = new Value(/** @type {Timeline} */ ({ step: 0, first: 0, last: 0, bytes: 0, max_bytes: 1 }));
  /** The steps at which edits were made. */
  edits = new Value(/** @type {number[]} */ ([]));
  /** The first and last step of each spell of playing. @type {number[][]} */
  #played = [];
  #app;
  #wanted = 0;
  #unanswered = 0;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    let [latest, edits, shownAt] = [this.timeline.value, this.edits.value, 0];
    const show = () => {
      const rest = WHILE_PLAYING_MS + 2 * app.view.pace.pause;
      if (app.state.value.playing && performance.now() - shownAt < rest) return;
      shownAt = performance.now();
      this.timeline.value = latest;
      this.edits.value = edits;
    };
    app.net.on("timeline", (message) => {
      latest = message;
      show();
    });
    let [wasPlaying, pausedAt] = [false, 0];
    app.state.watch(({ playing, step }) => {
      if (playing && !wasPlaying)
        this.#played = [...this.#played.filter(([, end]) => end <= pausedAt), [pausedAt, step]];
      if (playing || wasPlaying) this.#played[this.#played.length - 1][1] = step;
      wasPlaying = playing;
      if (playing) return;
      pausedAt = step;
      show();
    });
    app.net.on("timeline_edits", ({ steps }) => {
      edits = steps;
      show();
    });
    this.#chase = refresher(app, () => this.do("seek", { step: this.#within(this.#wanted) }));
  }

  #chase;

  /** Whether a held key has run ahead of the server, so that its repeats should be dropped. */
  get isBehind() {
    return this.#unanswered > 8;
  }

  /** The first and last step of the latest run. An edit begins a run, unless it was made while playing. */
  get watched() {
    const { step, first, last } = this.timeline.value;
    const starts = this.edits.value.filter((at) => !this.#played.some(([from, to]) => from < at && at < to));
    const end = starts.find((at) => at > step) ?? last;
    return [Math.max(first, ...starts.filter((at) => at < end)), end];
  }

  /**
   * Pause, and send a command.
   * @template {Op} O @template Given
   * @param {O} op
   * @param {Fields<O, Given>} [fields]
   */
  async do(op, fields) {
    if (this.#app.state.value.playing) this.#app.do("pause");
    this.#unanswered++;
    const ack = await this.#app.do(op, fields);
    this.#unanswered--;
    const { stopped } = /** @type {Results["step"]} */ (ack ?? {});
    if (stopped) toast(`Stopped: ${stopped}`);
    return ack;
  }

  /**
   * Places asked for while the server is still on its way are skipped, except the last.
   * @param {number} step
   */
  seek(step) {
    this.#wanted = step;
    return this.#chase();
  }

  /** @param {number} step */
  #within(step) {
    const { first, last } = this.timeline.value;
    return Math.min(last, Math.max(first, step));
  }
}
