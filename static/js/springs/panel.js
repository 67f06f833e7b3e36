/** The panel that shows and changes the selected spring or sink. */
import { mirrored } from "../lab/mirrored.js";
import { checkbox, field, iconButton } from "../ui/controls.js";
import { count, h } from "../ui/dom.js";
import { numberInput } from "../ui/numbers.js";
import { Value } from "../ui/value.js";
import { kindChoice, MAX_SIDE, materialChoice, rateInput } from "./fields.js";

/** @import { App } from "../app.js" */
/** @import { SetSpring } from "../net/commands.js" */
/** @import { Spec, Spring } from "../types.js" */

const STEPS_A_SECOND = 50;

/** @param {App} app @param {Value<number | null>} selected */
export function installPanel(app, selected) {
  const element = h("div");
  const remove = () => selected.value !== null && app.do("remove_spring", { spring: selected.value });
  const buttons = [iconButton({ label: "Remove the spring or sink", icon: "trash", onclick: remove })];
  const title = "Spring or sink";
  const section = app.panels.add({ id: "spring", tab: "inspect", title, order: 6, element, buttons });
  /** Copies, so that the controls' watchers go with the form. @type {{spring: Value<Spring>, spec: Value<Spec>} | null} */
  let shown = null;

  function show() {
    const spring = app.spec.value.springs.find(({ id }) => id === selected.value);
    section.hidden = !spring;
    if (spring?.id !== shown?.spring.value.id) {
      element.querySelector(/** @type {"input"} */ (":focus"))?.blur();
      shown = spring ? { spring: new Value(spring), spec: new Value(app.spec.value) } : null;
      element.replaceChildren(...(shown ? [springForm(app, shown.spring, shown.spec)] : []));
    }
    if (!spring) return selected.set(null);
    shown?.spec.set(app.spec.value);
    shown?.spring.set(spring);
  }
  for (const value of [selected, app.spec]) value.watch(show);
}

/** @param {App} app @param {Value<Spring>} spring @param {Value<Spec>} spec */
function springForm(app, spring, spec) {
  const save = (/** @type {Partial<SetSpring>} */ fields) =>
    app.do("set_spring", { spring: spring.value.id, ...fields });
  /** @template {keyof Spring} Key @param {Key} key @param {(value: Spring[Key]) => Partial<SetSpring>} fields */
  const edited = (key, fields = (value) => ({ [key]: value })) =>
    mirrored(
      spring,
      (whole) => whole[key],
      (value) => save(fields(value)),
    );
  const takes = edited("takes", (takes) => ({
    takes,
    liquid: spring.value.liquid ?? (takes ? 0 : app.liquid.value),
  }));
  const liquid = mirrored(
    spring,
    (whole) => whole.liquid ?? 0,
    (liquid) => save({ liquid }),
  );
  const x = edited("x", (left) => ({ at: [left, y.value] }));
  /** @type {Value<number>} */
  const y = edited("y", (top) => ({ at: [x.value, top] }));
  const width = edited("width", (across) => ({ size: [across, height.value] }));
  /** @type {Value<number>} */
  const height = edited("height", (down) => ({ size: [width.value, down] }));
  const pair = (/** @type {Node[]} */ ...inputs) => h("div", { class: "row" }, ...inputs);
  const flow = h("p", { class: "note" });
  spring.watch(({ width, height, rate, takes }) => {
    const cells = count(Number((width * height * rate * STEPS_A_SECOND).toPrecision(3)), "cell");
    flow.textContent = `It ${takes ? "takes" : "gives"} up to ${cells} a second.`;
  });
  return h(
    "div",
    { class: "entity-form" },
    field("Kind", pair(kindChoice(takes), checkbox(edited("enabled"), { label: "On" }))),
    field("Material", materialChoice(spec, liquid, takes)),
    field("Rate", rateInput(edited("rate"))),
    field(
      "Corner",
      pair(
        numberInput(x, { label: "Left column", min: 0, max: () => spec.value.width - 1 }),
        numberInput(y, { label: "Top row", min: 0, max: () => spec.value.height - 1 }),
      ),
    ),
    field(
      "Size",
      pair(
        numberInput(width, { label: "Columns", min: 1, max: MAX_SIDE }),
        numberInput(height, { label: "Rows", min: 1, max: MAX_SIDE }),
      ),
    ),
    flow,
  );
}
