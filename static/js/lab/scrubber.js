/** The timeline as a slider, with a tick at each edit. */
import { h, svg } from "../ui/dom.js";

/** @import { Runner } from "./runner.js" */

/** @param {Runner} runner */
export function scrubber(runner) {
  const range = h("input", {
    type: "range",
    "aria-label": "Timeline",
    "data-tip": "Timeline: drag to go back and forth. Ticks are edits.",
  });
  // One path, measured in steps, since laying out hundreds of elements slows a running world.
  const [ticks, marks] = [svg("svg", { class: "lab-ticks", preserveAspectRatio: "none" }), svg("path", {})];
  ticks.append(marks);
  const [start, end] = [h("span", { class: "number" }), h("span", { class: "number" })];
  let seeks = 0;

  function showThumb() {
    const { step, first, last } = runner.timeline.value;
    Object.assign(range, { min: first, max: last, disabled: first === last });
    // While the server is catching up, the thumb stays under the pointer.
    if (!seeks) range.value = String(step);
    range.style.setProperty("--share", String((range.valueAsNumber - first) / Math.max(1, last - first)));
    start.textContent = first.toLocaleString();
    end.textContent = last.toLocaleString();
  }

  function showTicks() {
    const { first, last } = runner.timeline.value;
    const steps = first < last ? runner.edits.value.filter((step) => first <= step && step <= last) : [];
    ticks.setAttribute("viewBox", `0 0 ${Math.max(1, last - first)} 1`);
    marks.setAttribute("d", steps.map((step) => `M${step - first} 0v1`).join(""));
  }

  range.addEventListener("input", async () => {
    seeks++;
    showThumb();
    await runner.seek(range.valueAsNumber);
    seeks--;
    showThumb();
  });
  runner.timeline.watch(showThumb);
  runner.timeline.watch(showTicks);
  runner.edits.watch(showTicks);
  return h("div", { class: "lab-scrubber" }, start, h("div", { class: "lab-track" }, ticks, range), end);
}
