/** A question about the cell under the pointer, whose answer is kept fresh without flooding the server. */

/** @import { App } from "../app.js" */

const WHILE_RUNNING_MS = 250;

/** @template T */
export class Probe {
  /** @type {T | null} */
  answer = null;
  #stale = false;
  #busy = false;
  /** @type {number | undefined} */
  #timer;
  #app;
  #tool;
  #ask;

  /**
   * @param {App} app @param {string} tool It asks only while this tool is in hand.
   * @param {(cell: [number, number]) => Promise<T | null>} ask
   * @param {{watch(listener: () => void): unknown}[]} inputs What the answer depends on, besides the world.
   * @param {(answer: T, cell: [number, number]) => boolean} holdsFor Whether an answer serves another cell too.
   */
  constructor(app, tool, ask, inputs = [], holdsFor = () => false) {
    this.#app = app;
    this.#tool = tool;
    this.#ask = ask;
    for (const input of [app.tools.current, app.history, app.spec, ...inputs])
      input.watch(() => this.refresh());
    app.pointer.watch((cell) => {
      if (!cell || !this.answer || this.#busy || !holdsFor(this.answer, cell)) this.refresh();
    });
    app.state.watch(() => {
      this.#timer ??= setTimeout(() => {
        this.#timer = undefined;
        this.refresh();
      }, WHILE_RUNNING_MS);
    });
  }

  refresh() {
    this.#stale = true;
    if (!this.#cell) this.answer = null;
    else if (!this.#busy) this.#app.track(this.#catchUp());
  }

  get #cell() {
    const { pointer, tools, state } = this.#app;
    return tools.current.value === this.#tool && !state.value.busy ? pointer.value : null;
  }

  async #catchUp() {
    this.#busy = true;
    while (this.#stale && this.#cell) {
      this.#stale = false;
      // A question that cannot be answered has no preview; the click will say why.
      const answer = await this.#ask(this.#cell).catch(() => null);
      this.answer = this.#cell && answer;
      this.#app.view.redraw();
    }
    this.#busy = false;
  }
}
