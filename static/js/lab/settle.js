/** The dialog that runs a world to rest. */
import { field, segmented } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { count, h } from "../ui/dom.js";
import { numberInput } from "../ui/numbers.js";
import { toast } from "../ui/toast.js";
import { remembered, Value } from "../ui/value.js";
import { MAX_STEPS } from "./runner.js";

/** @import { App } from "../app.js" */
/** @import { Runner } from "./runner.js" */

/** @type {{value: "classic" | "level", label: string}[]} */
/** @type {{value: import("../types.js").Spec["model"], label: string}[]} */
export const MODELS = [
  { value: "classic", label: "Classic" },
  { value: "level", label: "Level" },
];

/** @type {Record<string, string>} */
const MEANINGS = {
  classic:
    "Liquids fall and spread. Surfaces jitter for ever and joined vessels do not level, so it stops once nothing has fallen, drained or reacted for 200 steps.",
  level:
    "Joined vessels level out, lighter liquids rise above heavier ones, and it stops once nothing moves at all.",
};

/**
 * @param {App} app
 * @param {Runner} runner
 */
export function openSettleDialog(app, runner) {
  const model = new Value(app.spec.value.model);
  const limit = remembered("lab.limit", 100_000);
  const meaning = h("p", { class: "note lab-meaning" });
  model.watch((name) => {
    meaning.textContent = MEANINGS[name];
  });

  async function settle() {
    const ack = await runner.do("settle", { limit: limit.value, model: model.value });
    if (!ack) return;
    const steps = count(ack.steps, "step");
    if (ack.at_rest) toast(`Settled after ${steps}`);
    else if (ack.restless) toast(`Stopped after ${steps}. This world cannot rest: ${ack.restless}.`);
    else toast(`Still moving after ${steps}`, { action: { label: "Go on", run: settle } });
  }

  openDialog({
    title: "Settle the liquids",
    width: 400,
    body: [
      h("p", {}, "Runs the whole world to rest, as one undo step."),
      field("Model", segmented(model, { label: "Model", options: MODELS })),
      meaning,
      field("Step limit", numberInput(limit, { label: "Step limit", min: 1, max: MAX_STEPS })),
    ],
    // The dialog closes at once, so that the editor's progress bar and its Cancel can be reached.
    actions: [{ label: "Settle", kind: "primary", run: () => void settle() }],
  });
}
