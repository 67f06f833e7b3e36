/** The dialog that generates the selection again. It stays open, so that one seed after another can be tried. */
import { RecipePicker } from "../home/recipe-picker.js";
import { checkbox, field, iconButton } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { api } from "../ui/http.js";
import { numberInput } from "../ui/numbers.js";
import { toast } from "../ui/toast.js";
import { Value } from "../ui/value.js";

/** @import { Selection } from "./selection.js" */

const randomSeed = () => Math.floor(Math.random() * 1_000_000);
let isOpen = false;

/** @param {Selection} selection */
export async function openRegenerateDialog(selection) {
  if (isOpen) return;
  isOpen = true;
  try {
    await build(selection, (await api("/api/recipes")).recipes).closed;
  } finally {
    isOpen = false;
  }
}

/** @param {Selection} selection @param {import("../home/recipe-picker.js").Recipe[]} recipes */
function build(selection, recipes) {
  const remembers = Boolean(selection.app.spec.value.recipe);
  const [seed, usesOwn] = [new Value(randomSeed()), new Value(remembers)];
  const filling = recipes.filter(({ name }) => name !== "blank");
  const picker = new RecipePicker(filling, (error) => dialog.showError(error));
  usesOwn.watch((own) => {
    picker.element.hidden = own;
  });

  /** @param {number} chosen */
  async function generate(chosen) {
    seed.value = chosen;
    const recipe = usesOwn.value ? {} : picker.choice.value;
    const ack = await selection.inTurn(() =>
      selection.edit("regenerate", { ...selection.fields, ...recipe, seed: chosen }),
    );
    if (ack?.missing) toast(`Left out, as this world lacks them: ${ack.missing.join(", ")}.`);
    return false;
  }

  const dice = iconButton({
    label: "Generate with another seed",
    icon: "dice",
    kind: "",
    repeats: true,
    onclick: () => generate(randomSeed()),
  });
  const dialog = openDialog({
    title: "Generate the selection again",
    modal: false,
    dismiss: "Done",
    body: h(
      "div",
      { class: "column" },
      field(
        "Seed",
        h(
          "div",
          { class: "row" },
          numberInput(seed, { label: "Seed", min: 0, max: Number.MAX_SAFE_INTEGER }),
          dice,
        ),
      ),
      remembers ? checkbox(usesOwn, { label: "Use the recipe that made this world" }) : null,
      picker.element,
    ),
    actions: [{ label: "Generate", kind: "primary", run: () => generate(seed.value) }],
  });
  return dialog;
}
