/** The dialog that previews a sheet, and then adds it or puts it in another's place. */
import { refresher } from "../net/refresher.js";
import { chooseBlock } from "../panels/choosing.js";
import { button, checkbox, field, select, textInput } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { count, h } from "../ui/dom.js";
import { chooseFiles } from "../ui/files.js";
import { icon } from "../ui/icons.js";
import { toast } from "../ui/toast.js";
import { Value } from "../ui/value.js";
import { candidates, ENDINGS, encoded, isTileset, stemOf } from "./art-files.js";
import { cuttingForm } from "./cutting-form.js";
import { previewPane, smallPicture } from "./preview.js";

/** @import { App } from "../app.js" */
/** @typedef {import("../net/messages.js").ArtPreview} Preview */

const NEW_BLOCKS = 0;
/** More tiles than this are easier to find on their sheet than in a list. */
const MAX_LISTED = 28;

/** @type {AddDialog | null} */
let open = null;

export const isAddDialogOpen = () => open !== null;

/** @param {App} app @param {File[]} [files] @param {number} [sheet] The one to replace. */
export function openAddDialog(app, files = [], sheet = NEW_BLOCKS) {
  open ??= new AddDialog(app, sheet);
  open.add(files);
}

class AddDialog {
  /** @type {Map<string, File>} */
  #files = new Map();
  /** @type {File | null} */
  #main = null;
  /** @type {Preview | null} */
  #preview = null;
  #name = new Value("");
  #useCellSize = new Value(false);
  #form = cuttingForm(() => this.#refresh());
  #zone = h("div", { class: "art-zone" });
  #sheetPane = previewPane("The sheet");
  #scenePane = previewPane("A scene painted with it");
  #panes = h("div", { class: "art-panes", hidden: true }, this.#sheetPane.element, this.#scenePane.element);
  #nameInput = textInput(this.#name, { label: "Name" });
  #nameField = field("Name", this.#nameInput);
  #scaling = h("span");
  #switch = checkbox(this.#useCellSize, { label: "Switch the world to the sheet's cell size instead" });
  #notice = h("div", { class: "art-notice" }, this.#scaling, this.#switch);
  #notes = h("ul", { class: "art-notes note" });
  #app;
  #sheet;
  #dialog;
  #refresh;

  /** @param {App} app @param {number} sheet */
  constructor(app, sheet) {
    this.#app = app;
    this.#sheet = new Value(sheet);
    this.#refresh = refresher(app, () => this.#ask());
    const { sheets, cell_size: worldCell } = app.spec.value;
    const replacements = sheets.map(({ id, name }) => ({ value: id, label: `Replace ${name}` }));
    const options = [{ value: NEW_BLOCKS, label: "Add new blocks" }, ...replacements];
    const { layoutField, gridField } = this.#form;
    const use = field("Use it to", select(this.#sheet, { label: "What to do with the sheet", options }));
    const form = h("div", { class: "art-form" }, use, this.#nameField, gridField, layoutField);
    this.#dialog = openDialog({
      title: "Add a tileset",
      body: [this.#zone, this.#panes, form, this.#form.templates(worldCell), this.#notice, this.#notes],
      width: 740,
      actions: [{ label: "Add", kind: "primary", run: () => this.#apply() }],
    });
    this.#dialog.element.classList.add("art-dialog");
    this.#dialog.closed.then(() => {
      open = null;
    });
    this.#showFiles();
    this.#zone.querySelector("button")?.focus();
    for (const value of [this.#sheet, this.#useCellSize]) value.watch(this.#refresh);
  }

  /** @param {File[]} files */
  add(files) {
    if (!files.length) return;
    for (const file of files) this.#files.set(file.name, file);
    const [first] = candidates(files);
    const completesTileset = this.#main && isTileset(this.#main) && !this.#preview && !isTileset(first);
    this.#choose(completesTileset ? /** @type {File} */ (this.#main) : first);
  }

  /** @param {File} main */
  #choose(main) {
    const namesake = (/** @type {File} */ file) =>
      this.#app.spec.value.sheets.find(({ name }) => name === stemOf(file))?.id ?? NEW_BLOCKS;
    const before = this.#main;
    this.#main = main;
    if (before && main.name !== before.name) this.#form.clear();
    // The same file again, after a change in the paint program, is nearly always meant to replace itself.
    if (this.#sheet.value === (before ? namesake(before) : NEW_BLOCKS)) this.#sheet.value = namesake(main);
    this.#showFiles();
    this.#refresh();
  }

  #showFiles() {
    const main = this.#main;
    const onclick = async () => this.add(await chooseFiles({ accept: ENDINGS, multiple: true }));
    const choose = button({ label: "Choose files…", onclick });
    this.#zone.classList.toggle("empty", !main);
    if (!main) {
      const invitation = "Drop a sprite sheet, or a Tiled tileset (.tsx, .tsj) with its image";
      return this.#zone.replaceChildren(icon("upload"), h("strong", {}, invitation), choose);
    }
    const all = [...this.#files.values()];
    const files = [...new Set([...candidates(all), main])];
    const chosen = new Value(files.indexOf(main));
    chosen.watch((place) => files[place] === main || this.#choose(files[place]));
    const options = files.map(({ name }, value) => ({ value, label: name }));
    const name = h("strong", { class: "ellipsis" }, main.name);
    this.#zone.replaceChildren(
      files.length > 1 ? select(chosen, { label: "Which file", options }) : name,
      choose,
    );
  }

  /** The fields that the preview and the edit share. */
  async #fields() {
    if (!this.#main) throw new Error("Choose a sheet first.");
    const { layout, ...grid } = isTileset(this.#main) ? {} : this.#form.given();
    return {
      ...grid,
      sheet: this.#sheet.value || undefined,
      layout: this.#sheet.value ? undefined : layout,
      use_cell_size: this.#useCellSize.value,
      files: await encoded(this.#main, [...this.#files.values()]),
    };
  }

  async #ask() {
    const main = this.#main;
    this.#showControls();
    if (!main) return;
    this.#panes.ariaBusy = "true";
    this.#panes.hidden = false;
    try {
      this.#preview = await this.#app.net.send("preview_tileset", await this.#fields());
      this.#dialog.showError(null);
    } catch (error) {
      this.#preview = null;
      this.#dialog.showError(error);
    }
    this.#showControls();
    await this.#showPictures(main, this.#preview);
    this.#panes.ariaBusy = null;
  }

  #showControls() {
    const [preview, replaces] = [this.#preview, Boolean(this.#sheet.value)];
    const cutsItself = Boolean(this.#main && isTileset(this.#main));
    const [own, world] = [preview?.cell_size, this.#app.spec.value.cell_size];
    this.#nameField.hidden = replaces;
    this.#nameInput.placeholder = preview?.name ?? "";
    this.#form.gridField.hidden = cutsItself;
    this.#form.layoutField.hidden = cutsItself || replaces;
    this.#form.showGuess(preview?.cutting ?? {});
    this.#notice.hidden = !preview || own === world;
    this.#scaling.textContent = this.#useCellSize.value
      ? `The world's cells will go from ${world} px to ${own} px, and its other sheets will be scaled.`
      : `The sheet's ${own} px cells will be scaled to the world's ${world} px.`;
    this.#notes.replaceChildren(...(preview?.notes ?? []).map((note) => h("li", {}, note)));
    const primary = /** @type {HTMLElement} */ (this.#dialog.element.querySelector("footer .primary"));
    primary.textContent = primary.dataset.tip = replaces ? "Replace" : "Add";
  }

  /** @param {File} main @param {Preview | null} preview */
  async #showPictures(main, preview) {
    const decoded = (/** @type {string} */ png) =>
      createImageBitmap(new Blob([Uint8Array.from(atob(png), (letter) => letter.charCodeAt(0))]));
    // A sheet that does not divide is still shown, under the grid that was tried.
    const sheet = await (preview?.sheet ? decoded(preview.sheet) : smallPicture(main));
    const scene = preview && (await decoded(preview.scene));
    const cutting = preview?.sheet
      ? { cell_size: preview.cell_size }
      : (preview?.cutting ?? this.#form.typed());
    this.#sheetPane.show(
      sheet,
      sheet && !preview?.sheet ? `${sheet.width} × ${sheet.height} px` : "",
      cutting,
    );
    this.#panes.hidden = !sheet;
    this.#scenePane.show(scene, preview ? summary(preview, Boolean(this.#sheet.value)) : "");
  }

  async #apply() {
    const app = this.#app;
    const { sheet, layout, ...fields } = await this.#fields();
    const name = this.#name.value.trim() || undefined;
    const ack = await (sheet
      ? app.net.send("replace_sheet", { ...fields, sheet }).then((read) => ({ ...read, blocks: [] }))
      : app.net.send("add_tileset", { ...fields, layout, name }));
    if (ack.blocks.length) chooseBlock(app, ack.blocks[0]);
    if (!sheet)
      app.paletteSheet.value = ack.blocks.length > MAX_LISTED ? (app.spec.value.sheets.at(-1)?.id ?? 0) : 0;
    app.panels.current.value = "paint";
    const done = sheet ? "Replaced the sheet" : `Added ${count(ack.blocks.length, "block")}`;
    const [own, world] = [ack.cell_size, app.spec.value.cell_size];
    if (own === world) return toast(`${done}.`);
    const run = () => app.do("set_world", { cell_size: own });
    toast(`${done}, scaled from ${own} px to ${world} px.`, {
      action: { label: `Use ${own} px cells`, run },
    });
  }
}

/** @param {Preview} preview @param {boolean} replaces */
function summary({ count: blocks, terrains }, replaces) {
  if (replaces) return `Restyles ${count(blocks, "block")}; their cells and rules stay`;
  const plain = blocks - terrains;
  const parts = [terrains && count(terrains, "rule-tile block"), plain && count(plain, "plain block")];
  return parts.filter(Boolean).join(" and ");
}
