/** The bar under the canvas, and its keys. */
import { button, select } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { numberInput } from "../ui/numbers.js";
import { toast } from "../ui/toast.js";
import { remembered, Value } from "../ui/value.js";
import { ICONS } from "./icons.js";
import { mirrored } from "./mirrored.js";
import { openRecordDialog } from "./record.js";
import { MAX_STEPS } from "./runner.js";
import { scrubber } from "./scrubber.js";
import { MODELS, openSettleDialog } from "./settle.js";

/** @import { App } from "../app.js" */
/** @import { LastStep } from "./last-step.js" */
/** @import { Runner } from "./runner.js" */

const REPEATED = ["back", "step", "phase", "run"];
const SPEEDS = [1, 2, 5, 10, 25, 50, 100, 200, 500];

/**
 * @param {App} app
 * @param {Runner} runner
 * @param {LastStep} lastStep
 */
export function installTransport(app, runner, lastStep) {
  const batch = remembered("lab.batch", 100);
  addActions(app, runner, lastStep, batch);
  const buttons = (/** @type {string[]} */ ...ids) =>
    ids.map((id) => app.actions.button(`lab.${id}`, { repeats: REPEATED.includes(id) }));
  const group = (/** @type {Node[]} */ ...controls) => h("div", { class: "lab-group" }, ...controls);
  app.slots.transport.append(
    h(
      "div",
      { class: "lab-transport" },
      group(...buttons("rewind", "back"), playButton(app), ...buttons("step", "phase")),
      counter(runner),
      scrubber(runner),
      speedChoice(app),
      group(numberInput(batch, { label: "Steps to run", min: 1, max: MAX_STEPS }), ...buttons("run")),
      group(
        modelChoice(app),
        button({
          label: "Settle",
          tip: "Run the whole world until its liquids rest",
          onclick: () => app.actions.run("lab.settle"),
        }),
      ),
      group(...buttons("moves", "record")),
    ),
  );
  let told = app.state.value.stopped_because;
  app.state.watch(({ stopped_because: reason }) => {
    if (reason && reason !== told) toast(`Paused: ${reason}`);
    told = reason;
  });
}

/**
 * @param {App} app
 * @param {Runner} runner
 * @param {LastStep} lastStep
 * @param {Value<number>} batch
 */
function addActions(app, runner, lastStep, batch) {
  const move = (/** @type {"step" | "back"} */ op, count = 1) => {
    const endsAStep = lastStep.leavePhases() && op === "step";
    if (!runner.isBehind) runner.do(op, { count: endsAStep ? count - 1 : count });
  };
  const groups = [
    [
      {
        id: "play",
        label: "Play or pause",
        keys: ["Enter"],
        icon: "play",
        run: () => app.do(app.state.value.playing ? "pause" : "play"),
      },
      { id: "step", label: "Step forward", keys: ["."], repeat: true, run: () => move("step") },
      { id: "back", label: "Step back", keys: [","], repeat: true, run: () => move("back") },
      { id: "phase", label: "Step one phase", keys: [">"], run: () => lastStep.nextPhase() },
      { id: "run", label: "Run a number of steps", keys: ["End"], run: () => move("step", batch.value) },
      {
        id: "rewind",
        label: "Rewind to the start of the run",
        keys: ["Home"],
        run: () => runner.do("rewind"),
      },
    ],
    [
      {
        id: "moves",
        label: "Show what the last step did",
        keys: ["M"],
        run: () => lastStep.toggleMoves(),
        checked: () => lastStep.showsMoves.value,
      },
    ],
    [
      { id: "settle", label: "Settle the liquids…", run: () => openSettleDialog(app, runner) },
      { id: "record", label: "Record…", run: () => openRecordDialog(app, runner) },
    ],
  ];
  groups.forEach((actions, group) => {
    for (const action of actions) {
      const path = ICONS[/** @type {keyof typeof ICONS} */ (action.id)];
      app.actions.add({ icon: path, ...action, id: `lab.${action.id}`, menu: "run", group });
    }
  });
  lastStep.showsMoves.watch(() => app.actions.refresh());
}

/** @param {App} app */
function playButton(app) {
  const element = app.actions.button("lab.play");
  const playing = new Value(false);
  element.className = "square primary lab-play";
  playing.watch((on) => {
    element.replaceChildren(icon(on ? "pause" : "play"));
    element.ariaLabel = element.dataset.tip = on ? "Pause" : "Play";
  });
  app.state.watch((state) => {
    playing.value = state.playing;
  });
  return element;
}

/** @param {Runner} runner */
function counter(runner) {
  const number = h("strong", { class: "number" });
  const element = h("div", { class: "lab-counter" }, h("span", { class: "dim" }, "Step"), number);
  runner.timeline.watch(({ step, last }) => {
    number.textContent = step.toLocaleString();
    element.classList.toggle("lab-past", step < last);
  });
  return element;
}

/** @param {App} app */
function speedChoice(app) {
  const speed = mirrored(
    app.state,
    (state) => SPEEDS.find((known) => known >= state.speed) ?? Math.max(...SPEEDS),
    (rate) => app.do("speed", { steps_per_second: rate }),
  );
  const options = SPEEDS.map((value) => ({ value, label: `${value} / s` }));
  return select(speed, { label: "Speed, in steps a second", options });
}

/** @param {App} app */
function modelChoice(app) {
  const model = mirrored(
    app.spec,
    (spec) => spec.model,
    (name) => app.do("set_world", { model: name }),
  );
  return select(model, { label: "Liquid model", options: MODELS });
}
