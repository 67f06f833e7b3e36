/** The dialog that writes the world, or a part of it, for an engine or another editor. */
import { openDialog } from "../ui/dialog.js";
import { count, h } from "../ui/dom.js";
import { api, download } from "../ui/http.js";
import { runJob } from "../ui/jobs.js";
import { toast } from "../ui/toast.js";
import { remembered } from "../ui/value.js";
import { optionControls } from "./options.js";
import { regionControls } from "./region.js";

/** @import { App } from "../app.js" */
/** @import { Value } from "../ui/value.js" */
/**
 * @typedef {object} Format
 * @property {string} name
 * @property {string} ending
 * @property {string} title
 * @property {string} summary
 * @property {string} usage How to open it.
 * @property {string[]} options
 */

/**
 * @param {App} app
 * @param {Format[]} formats
 */
export function openExportDialog(app, formats) {
  const chosen = remembered("export.format", formats[0].name);
  const current = () => formats.find((format) => format.name === chosen.value) ?? formats[0];
  const area = regionControls(app);
  const options = optionControls(app, area.region);
  const about = h("div", { class: "export-about" });
  const settings = h("div", { class: "column" });
  const usage = h("p", { class: "note export-usage" });
  chosen.watch(() => {
    const format = current();
    about.replaceChildren(h("h3", {}, format.title), h("p", { class: "dim" }, format.summary));
    settings.replaceChildren(...options.controlsFor(format));
    usage.textContent = format.usage;
  });
  const form = h("div", { class: "export-form column grow" }, about, ...area.controls, settings, usage);
  const list = formatList(formats, chosen, current());
  openDialog({
    title: "Export",
    body: h("div", { class: "export" }, list, form),
    width: 680,
    actions: [
      {
        label: "Export",
        kind: "primary",
        run: () => exportWorld(app, current(), { ...area.values(), ...options.valuesFor(current()) }),
      },
    ],
  });
  list.querySelector(/** @type {"input"} */ (":checked"))?.focus();
}

/**
 * @param {Format[]} formats
 * @param {Value<string>} chosen
 * @param {Format} first
 */
function formatList(formats, chosen, first) {
  const items = formats.map((format) =>
    h(
      "label",
      { class: "export-format", "data-tip": format.summary },
      h("input", {
        type: "radio",
        name: "export-format",
        checked: format === first,
        onchange: () => {
          chosen.value = format.name;
        },
      }),
      h("span", { class: "grow" }, format.title),
      h("code", {}, format.ending),
    ),
  );
  return h("div", { class: "export-formats", role: "radiogroup", "aria-label": "Format" }, ...items);
}

/**
 * @param {App} app
 * @param {Format} format
 * @param {object} options
 * @returns {Promise<boolean>} False if it was cancelled.
 */
async function exportWorld(app, format, options) {
  if (!app.net.online.value) throw new Error("The server cannot be reached. Export once it is back.");
  const path = `/api${app.base}/export`;
  // The export is read from the world's file, so edits on their way must arrive first.
  const started = app
    .settled()
    .then(() => api(path, { method: "POST", json: { format: format.name, ...options } }));
  const result = await runJob(`Exporting ${app.name}`, started);
  if (!result) return false;
  download(result.url);
  toast(`Exported ${result.name} (${fileSize(result.bytes)})`);
  if (result.damaged.length) {
    const [x, y] = result.damaged[0];
    const chunks = count(result.damaged.length, "damaged chunk");
    toast(`The export has nothing in ${chunks}, starting with chunk (${x}, ${y}).`, { kind: "error" });
  }
  return true;
}

/** @param {number} bytes */
function fileSize(bytes) {
  return bytes < 2 ** 20 ? `${Math.ceil(bytes / 2 ** 10)} KB` : `${(bytes / 2 ** 20).toFixed(1)} MB`;
}
