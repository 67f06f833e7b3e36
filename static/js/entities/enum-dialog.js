/** The dialog that makes or changes an enum. */
import { button, field, iconButton, textInput } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { Value } from "../ui/value.js";
import { sendWithConsent } from "./consent.js";
import { pictureButton } from "./picture-picker.js";

/** @import { App } from "../app.js" */
/** @import { Choice, Enum } from "./catalogue.js" */
/** @import { Entities } from "./index.js" */

/** Resolves to its id if it was saved. @param {App} app @param {Entities} entities @param {Enum} [old] Without one, it makes one. */
export async function openEnumDialog(app, entities, old) {
  const name = new Value(old?.name ?? "");
  const list = h("div", { class: "column enum-values" });
  /** @type {Map<Element, () => Choice & {was?: string}>} */
  const readers = new Map();
  /** @type {number | undefined} */
  let saved;

  /** @param {Choice} choice */
  function addRow(choice) {
    const [draft, text] = [{ ...choice }, new Value(choice.name)];
    const picture = pictureButton(app, entities, "its icon", (icon) => Object.assign(draft, { icon }));
    picture.show(choice.icon ?? null);
    const colour = h("input", {
      type: "color",
      value: choice.colour ?? "#000000",
      "aria-label": "Its colour",
      "data-tip": "Its colour, if any",
    });
    colour.addEventListener("change", () => Object.assign(draft, { colour: colour.value }));
    const input = textInput(text, { label: "Value", placeholder: "value" });
    input.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || !text.value.trim() || row.nextSibling) return;
      event.stopPropagation();
      addBlank();
    });
    /** @type {HTMLElement} */
    const row = h(
      "div",
      { class: "row" },
      input,
      colour,
      picture.element,
      iconButton({
        label: "Move the value up",
        icon: "up",
        onclick: () => row.previousElementSibling?.before(row),
      }),
      iconButton({ label: "Remove the value", icon: "trash", onclick: () => row.remove() }),
    );
    readers.set(row, () => ({ ...draft, name: text.value.trim(), was: choice.name || undefined }));
    return list.appendChild(row);
  }
  const addBlank = () => addRow({ name: "" }).querySelector("input")?.focus();
  for (const choice of old?.values ?? [{ name: "" }]) addRow(choice);

  async function save() {
    const wanted = name.value.trim();
    if (!wanted) throw new Error("an enum needs a name");
    if (
      !old &&
      entities.catalogue.tables.value.enums.some((other) => other.name.toLowerCase() === wanted.toLowerCase())
    ) {
      throw new Error(`there is already an enum called “${wanted}”`);
    }
    const values = [...list.children].flatMap((row) => readers.get(row)?.() ?? []).filter(({ name }) => name);
    saved = (await sendWithConsent(app, "set_enum", { enum: old?.id, name: wanted, values }))?.enum;
    return Boolean(saved);
  }
  const body = [
    field("Name", textInput(name, { label: "Enum's name", placeholder: "Item" })),
    list,
    h("div", {}, button({ label: "Add a value", icon: "plus", kind: "quiet", onclick: addBlank })),
  ];
  const actions = [
    ...(old ? [{ label: "Remove the enum", run: () => app.net.send("remove_enum", { enum: old.id }) }] : []),
    { label: old ? "Save" : "Make the enum", kind: "primary", run: save },
  ];
  await openDialog({ title: old ? `The enum ${old.name}` : "A new enum", body, actions, width: 460 }).closed;
  return saved;
}
