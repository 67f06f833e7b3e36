/** The dialog that makes a new world from another editor's files. */
import { button, field, select, textInput } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { count, h, messageOf, sentence } from "../ui/dom.js";
import { chooseFiles } from "../ui/files.js";
import { api } from "../ui/http.js";
import { icon } from "../ui/icons.js";
import { runJob } from "../ui/jobs.js";
import { Value } from "../ui/value.js";
import { choiceControls } from "./choices.js";
import { showReport } from "./report.js";
import { Upload } from "./upload.js";

/** @import { Choices, Options } from "./choices.js" */
/** @typedef {{map: string, options(): Options}} Chosen */

/** @type {ImportDialog | null} */
let open = null;

export const isImportDialogOpen = () => open !== null;

/**
 * If the dialog is open already, the files are added to it.
 * @param {File[]} [files]
 * @returns {Promise<void>} Resolves once the dialog, and its report if a world was made, are closed.
 */
export function openImportDialog(files = []) {
  open ??= new ImportDialog();
  open.add(files);
  return open.ended;
}

class ImportDialog {
  #upload = new Upload();
  #name = new Value("");
  #suggestedName = "";
  #request = new AbortController();
  /** @type {Chosen | null} */
  #shown = null;
  /** @type {Promise<Chosen | null>} Null while there is nothing to import. */
  #chosen = Promise.resolve(null);
  /** @type {Parameters<typeof showReport>[0] | null} */
  #report = null;
  #zone = h("div", { class: "import-zone" });
  #form = h("div", { class: "import-form column" });
  #dialog;

  constructor() {
    this.#showFiles();
    this.#dialog = openDialog({
      title: "Import a map",
      body: [this.#zone, this.#form],
      width: 560,
      actions: [{ label: "Import", kind: "primary", run: () => this.#import() }],
    });
    this.#zone.querySelector("button")?.focus();
    this.ended = this.#dialog.closed.then(async () => {
      open = null;
      this.#request.abort();
      if (this.#report) await showReport(this.#report);
    });
  }

  /** @param {File[]} files */
  add(files) {
    if (!files.length) return;
    try {
      this.#upload.add(files);
    } catch (error) {
      this.#dialog.showError(error);
      return;
    }
    this.#showFiles();
    this.#chosen = this.#ask(this.#shown?.map ?? "");
  }

  #clear() {
    this.#request.abort();
    this.#upload = new Upload();
    this.#shown = null;
    this.#chosen = Promise.resolve(null);
    this.#form.replaceChildren();
    this.#dialog.showError(null);
    this.#showFiles();
  }

  #showFiles() {
    const paths = [...this.#upload.files.keys()];
    const verb = paths.length ? "Add" : "Choose";
    const buttons = h(
      "div",
      { class: "row" },
      button({
        label: `${verb} files…`,
        onclick: async () => this.add(await chooseFiles({ multiple: true })),
      }),
      button({
        label: `${verb} a folder…`,
        onclick: async () => this.add(await chooseFiles({ folder: true })),
      }),
      paths.length ? button({ label: "Clear", kind: "quiet", onclick: () => this.#clear() }) : null,
    );
    const text = paths.length
      ? [
          h("strong", {}, count(paths.length, "file")),
          h("span", { class: "import-paths dim" }, paths.slice(0, 20).join(", ")),
        ]
      : [
          icon("upload"),
          h("strong", {}, "Drop a map with its tilesets and images, a folder or a zip"),
          h(
            "span",
            { class: "dim" },
            "Tiled, LDtk, a PNG sketch, a CSV grid, or Cenote's .cenote, .json and .npz",
          ),
        ];
    const hadFocus = this.#zone.contains(document.activeElement);
    this.#zone.classList.toggle("import-filled", paths.length > 0);
    this.#zone.replaceChildren(...text, buttons);
    if (hadFocus) buttons.querySelector("button")?.focus();
  }

  /**
   * Have the server look at the files, and show what can be chosen.
   * @param {string} map Which of several. If it is not one of them, the likeliest.
   */
  async #ask(map) {
    this.#request.abort();
    this.#request = new AbortController();
    const { signal } = this.#request;
    this.#dialog.showError(null);
    this.#form.replaceChildren(h("progress", { "aria-label": "Reading the files" }));
    try {
      const body = this.#upload.form({ map });
      return this.#showChoices(await api("/api/import/choices", { method: "POST", body, signal }));
    } catch (error) {
      if (!signal.aborted) this.#form.replaceChildren(problem(error));
      return null;
    }
  }

  /** @param {Choices} choices */
  #showChoices(choices) {
    if (this.#name.value === this.#suggestedName) this.#name.value = choices.name;
    this.#suggestedName = choices.name;
    this.#form.replaceChildren(field(choices.format, this.#mapControl(choices)));
    if (choices.refusal) {
      this.#form.append(problem(choices.refusal));
      return null;
    }
    const { controls, options } = choiceControls(
      choices,
      this.#shown?.map === choices.map ? this.#shown.options() : {},
    );
    const name = textInput(this.#name, { label: "Name of the new world" });
    this.#form.append(field("New world", name), ...controls);
    name.focus();
    this.#shown = { map: choices.map, options };
    return this.#shown;
  }

  /** @param {Choices} choices */
  #mapControl({ maps, map }) {
    if (maps.length === 1) return h("span", { class: "import-paths" }, map);
    const chosen = new Value(map);
    chosen.watch((other) => {
      if (other !== map) this.#chosen = this.#ask(other);
    });
    return select(chosen, {
      label: "Which map to import",
      options: maps.map((path) => ({ value: path, label: path })),
    });
  }

  async #import() {
    if (!this.#upload.files.size) throw new Error("Choose the files to import first.");
    const chosen = await this.#chosen;
    if (!chosen) return false;
    const fields = { map: chosen.map, name: this.#name.value, options: JSON.stringify(chosen.options()) };
    const started = api("/api/import", { method: "POST", body: this.#upload.form(fields) });
    this.#report = await runJob(`Importing ${chosen.map}`, started);
    return this.#report !== null;
  }
}

/** @param {unknown} error */
function problem(error) {
  return h("p", { class: "error", role: "alert" }, sentence(messageOf(error)));
}
