/** Choosing between the level as designed and as it is now, which differ once the world has run. */
import { field, segmented } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { Value } from "../ui/value.js";

/** @import { App } from "../app.js" */

const OPTIONS = [
  { value: true, label: "As designed" },
  { value: false, label: "As it has run" },
];

/**
 * A download is what the user sees. A linked folder should not follow every run, so it starts as the design.
 * @param {App} app @param {Value<boolean>} isLinking
 */
export function momentControls(app, isLinking) {
  const [asDesigned, note] = [new Value(false), h("span")];
  const choice = segmented(asDesigned, { label: "Level", options: OPTIONS });
  const control = field("Level", choice, note);
  const { moved_on: hasRun, playing } = app.state.value;
  let isChosen = false;
  choice.addEventListener("click", () => {
    isChosen = true;
  });
  isLinking.watch((linking) => {
    if (!isChosen) asDesigned.value = linking;
    control.hidden = !(hasRun || playing || linking);
  });
  asDesigned.watch((designed) => {
    note.textContent = designed
      ? "Writes the level as you last edited it, without what has run since."
      : "Writes what you see, with all that has moved since your last edit.";
  });
  return { control, values: () => ({ as_designed: asDesigned.value }) };
}
