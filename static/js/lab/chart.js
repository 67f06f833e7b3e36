/** A small line chart over the steps of the timeline. Pointing reads it, and dragging goes to a step. */
import { h } from "../ui/dom.js";

/** @import { Runner } from "./runner.js" */
/** @typedef {{name: string, colour: string, values: (number | null)[]}} Series */

const MARGIN = 4;
/** Room for the figure at the top of the axis. */
const HEADROOM = 18;

export class Chart {
  #canvas = h("canvas", { role: "img" });
  #readout = h("div", { class: "lab-readout", hidden: true });
  #top = h("span", { class: "lab-axis number" });
  #bottom = h("span", { class: "lab-axis lab-low number" });
  element = h("div", { class: "lab-chart" }, this.#canvas, this.#top, this.#bottom, this.#readout);
  #runner;
  /** @type {number[]} */
  #steps = [];
  /** @type {Series[]} */
  #series = [];
  /** The step under the pointer. @type {number | null} */
  #pointed = null;

  /**
   * @param {Runner} runner
   * @param {string} label
   * @param {number} height
   */
  constructor(runner, label, height) {
    this.#runner = runner;
    const canvas = this.#canvas;
    canvas.ariaLabel = label;
    canvas.style.height = `${height}px`;
    canvas.onpointerdown = canvas.onpointermove = (event) => {
      const share = Math.min(1, Math.max(0, (event.offsetX - MARGIN) / (canvas.clientWidth - 2 * MARGIN)));
      const { first, last } = runner.timeline.value;
      this.#pointed = Math.round(first + share * (last - first));
      if (event.type === "pointerdown") canvas.setPointerCapture(event.pointerId);
      if (canvas.hasPointerCapture(event.pointerId)) runner.seek(this.#pointed);
      this.#readout.classList.toggle("lab-left", share > 0.5);
      this.#draw();
    };
    canvas.onpointerleave = () => {
      this.#pointed = null;
      this.#draw();
    };
    new ResizeObserver(() => this.#draw()).observe(canvas);
  }

  /**
   * @param {number[]} steps
   * @param {Series[]} series With a value for each of the steps, or null where there is none.
   */
  show(steps, series) {
    [this.#steps, this.#series] = [steps, series];
    this.#draw();
  }

  #draw() {
    const [canvas, steps] = [this.#canvas, this.#steps];
    const { clientWidth: width, clientHeight: height } = canvas;
    const ctx = canvas.getContext("2d");
    if (!ctx || !width || !steps.length) return;
    [canvas.width, canvas.height] = [width * devicePixelRatio, height * devicePixelRatio];
    ctx.scale(devicePixelRatio, devicePixelRatio);
    const all = this.#series.flatMap(({ values }) => values.map((value) => value ?? 0));
    const [low, high] = [all.reduce((a, b) => Math.min(a, b), 0), all.reduce((a, b) => Math.max(a, b), 1)];
    const span = Math.max(1, steps[steps.length - 1] - steps[0]);
    const x = (/** @type {number} */ step) => MARGIN + ((width - 2 * MARGIN) * (step - steps[0])) / span;
    const y = (/** @type {number} */ value) =>
      HEADROOM + ((height - HEADROOM - MARGIN) * (high - value)) / (high - low);
    this.#top.textContent = high.toLocaleString();
    this.#bottom.textContent = low ? low.toLocaleString() : "";

    ctx.fillStyle = "rgb(255 255 255 / 0.14)";
    ctx.fillRect(0, Math.round(y(0)), width, 1);
    if (this.#pointed !== null) ctx.fillRect(Math.round(x(this.#pointed)), 0, 1, height);
    Object.assign(ctx, { lineWidth: 1.5, lineCap: "round", lineJoin: "round" });
    for (const { colour, values } of this.#series) {
      ctx.beginPath();
      for (const [index, value] of values.entries())
        if (value !== null) ctx.lineTo(x(steps[index]), y(value));
      Object.assign(ctx, { strokeStyle: colour }).stroke();
    }
    const { step, last } = this.#runner.timeline.value;
    if (step < last) {
      Object.assign(ctx, { fillStyle: "rgb(10 12 16 / 0.5)" }).fillRect(x(step), 0, width, height);
      Object.assign(ctx, { fillStyle: "#fff" }).fillRect(Math.round(x(step)), 0, 1, height);
    }
    this.#read();
  }

  #read() {
    const pointed = this.#pointed;
    this.#readout.hidden = pointed === null;
    if (pointed === null) return;
    const index = Math.max(
      0,
      this.#steps.findLastIndex((step) => step <= pointed),
    );
    const rows = this.#series.map(({ name, colour, values }) =>
      h(
        "div",
        {},
        swatch(colour),
        h("span", { class: "grow" }, name),
        values[index]?.toLocaleString() ?? "–",
      ),
    );
    this.#readout.replaceChildren(h("strong", {}, `Step ${this.#steps[index].toLocaleString()}`), ...rows);
  }
}

/** @param {string} colour */
export function swatch(colour) {
  const element = h("i", { class: "lab-swatch" });
  element.style.background = colour;
  return element;
}
