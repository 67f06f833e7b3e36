/** The timeline as a slider, with a tick at each edit. */
import { h } from "../ui/dom.js";

/** @import { Runner } from "./runner.js" */

/** @param {Runner} runner */
export function scrubber(runner) {
  const range = h("input", {
    type: "range",
    "aria-label": "Timeline",
    "data-tip": "Timeline: drag to go back and forth. Ticks are edits.",
  });
  const ticks = h("div", { class: "lab-ticks" });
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
    while (ticks.children.length > steps.length) ticks.lastChild?.remove();
    steps.forEach((step, index) => {
      const tick = /** @type {HTMLElement} */ (ticks.children[index] ?? ticks.appendChild(h("i")));
      tick.style.left = `${(100 * (step - first)) / (last - first)}%`;
    });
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
