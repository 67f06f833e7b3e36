/** The dialog that generates a world. */
import { field, iconButton, select, textInput } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { api } from "../ui/http.js";
import { runJob } from "../ui/jobs.js";
import { numberInput } from "../ui/numbers.js";
import { Value } from "../ui/value.js";
import { addressOf, library } from "./library.js";
import { Preview } from "./preview.js";
import { RecipePicker } from "./recipe-picker.js";

const MAX_SIDE = 32_768;
const SIZES = {
  Small: [512, 512],
  Default: [1024, 1024],
  Wide: [4200, 1200],
  Deep: [768, 4096],
  Large: [8400, 2400],
};

/** @type {Promise<{picker: RecipePicker, closed: Promise<void>}> | null} */
let open = null;

/** Resolves once it is closed. @param {File} [recipe] It goes to the dialog that is open, if one is. */
export async function openNewWorldDialog(recipe) {
  try {
    open ??= build();
    const { picker, closed } = await open;
    if (recipe) picker.load(recipe);
    await closed;
  } finally {
    open = null;
  }
}

async function build() {
  const { recipes, max_previewed_cells: maxPreviewed } = await api("/api/recipes");
  const [name, seed] = [new Value(freeName()), new Value(randomSeed())];
  const [width, height] = SIZES.Default.map((side) => new Value(side));
  const picker = new RecipePicker(recipes, (error) => dialog.showError(error));
  const preview = new Preview(maxPreviewed);
  const art = new Value("");
  const order = () => ({
    size: [width.value, height.value],
    seed: seed.value,
    art: art.value || null,
    ...picker.choice.value,
  });
  for (const value of [seed, width, height, art, picker.choice]) value.watch(() => preview.show(order()));

  async function create() {
    const started = api("/api/worlds", { json: { ...order(), name: name.value } });
    const made = await runJob(`Generating ${name.value}`, started);
    if (made) location.assign(addressOf(made.name));
    return Boolean(made);
  }

  const form = h(
    "div",
    { class: "column" },
    field("Name", textInput(name, { label: "Name" })),
    field("Size", sizeControls(width, height)),
    field("Seed", seedControls(seed)),
    field("Use the art of", artMenu(art)),
    picker.element,
  );
  const dialog = openDialog({
    title: "New world",
    width: 940,
    body: h("div", { class: "new-world" }, preview.element, form),
    actions: [{ label: "Create", kind: "primary", run: create }],
  });
  return { picker, closed: dialog.closed.then(() => preview.stop()) };
}

const randomSeed = () => Math.floor(Math.random() * 1_000_000);

function freeName() {
  const taken = new Set(library.value?.worlds.map(({ name }) => name.toLowerCase()));
  let name = "New world";
  for (let number = 2; taken.has(name.toLowerCase()); number++) name = `New world ${number}`;
  return name;
}

/** @param {Value<number>} width @param {Value<number>} height */
function sizeControls(width, height) {
  const preset = new Value("Default");
  const options = [...Object.keys(SIZES), "Custom"].map((label) => ({ value: label, label }));
  const menu = select(preset, { label: "Usual sizes", options });
  menu.addEventListener("change", () => {
    const size = Object.entries(SIZES).find(([label]) => label === preset.value)?.[1];
    if (size) [width.value, height.value] = size;
  });
  const matches = (/** @type {number[]} */ size) => size[0] === width.value && size[1] === height.value;
  for (const side of [width, height]) {
    side.watch(() => preset.set(Object.entries(SIZES).find(([, size]) => matches(size))?.[0] ?? "Custom"));
  }
  const input = (/** @type {Value<number>} */ side, /** @type {string} */ label) =>
    numberInput(side, { label, min: 1, max: MAX_SIDE });
  return h(
    "div",
    { class: "row" },
    input(width, "Width in cells"),
    "×",
    input(height, "Height in cells"),
    menu,
  );
}

/** @param {Value<string>} art A world's name, or none. */
function artMenu(art) {
  const worlds = (library.value?.worlds ?? []).filter(({ error }) => !error);
  const options = worlds.map(({ name }) => ({ value: name, label: name }));
  return select(art, {
    label: "Use the art of",
    options: [{ value: "", label: "Cenote (built in)" }, ...options],
  });
}

/** @param {Value<number>} seed */
function seedControls(seed) {
  return h(
    "div",
    { class: "row seed" },
    numberInput(seed, { label: "Seed", min: 0, max: Number.MAX_SAFE_INTEGER }),
    iconButton({
      label: "Try another seed",
      icon: "dice",
      kind: "",
      repeats: true,
      onclick: () => seed.set(randomSeed()),
    }),
  );
}
