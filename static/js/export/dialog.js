/** The dialog that writes the world, or a part of it, for an engine or another editor. */
import { field, segmented } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { count, h } from "../ui/dom.js";
import { api, download } from "../ui/http.js";
import { runJob } from "../ui/jobs.js";
import { toast } from "../ui/toast.js";
import { remembered, Value } from "../ui/value.js";
import { destinationControls, followLinks, liveLinkControl } from "./links.js";
import { momentControls } from "./moment.js";
import { optionControls } from "./options.js";
import { regionControls } from "./region.js";

/** @import { App } from "../app.js" */
/** @import { Links } from "./links.js" */
/**
 * @typedef {object} Format
 * @property {string} name
 * @property {string} ending
 * @property {string} title
 * @property {string} summary
 * @property {string} usage How to open it.
 * @property {string[]} options
 * @property {{value: string, label: string, usage: string}[]} engines Only the game has any.
 */

const LAYOUTS = [
  { value: "imported", label: "As imported" },
  { value: "plain", label: "A new map" },
];
const RETURN_USAGE =
  "Its layers, tilesets, objects and properties keep their names, ids and types. Put it in the old map's place.";

/**
 * @param {App} app
 * @param {Format[]} formats
 * @param {Links} known
 */
export function openExportDialog(app, formats, known) {
  const links = new Value(known);
  // A world from Tiled has a choice of its own, which starts as its map's format.
  const { imported } = app.spec.value;
  const chosen = imported
    ? remembered(`export.format.${app.name}`, /\.(tmj|json)$/i.test(imported.name) ? "tmj" : "tmx")
    : remembered("export.format", formats[0].name);
  const engine = remembered("export.engine", "web");
  const layout = new Value(imported ? "imported" : "plain");
  const linked = known.exports?.findLast((each) => each.linked);
  chosen.value = linked?.format ?? chosen.value;
  engine.value = linked?.engine ?? engine.value;
  const current = () => formats.find((format) => format.name === chosen.value) ?? formats[0];
  const canReturn = () => Boolean(imported) && current().options.includes("as_imported");
  const returns = () => canReturn() && layout.value === "imported";
  const layoutChoice = field("Map", segmented(layout, { label: "Map", options: LAYOUTS }));
  const engines = formats.flatMap((format) => format.engines);
  const engineChoice = field("Engine", segmented(engine, { label: "Engine", options: engines }));
  const liveLink = h("div", {}, liveLinkControl(app, links, engine));
  const area = regionControls(app);
  const options = optionControls(app, area.region);
  const destination = destinationControls(app, links);
  const moment = momentControls(app, destination.isLinking);
  const about = h("div", { class: "export-about" });
  const settings = h("div", { class: "column" });
  const usage = h("p", { class: "note export-usage" });
  function show() {
    const format = current();
    about.replaceChildren(
      h("h3", {}, format.title),
      h(
        "p",
        { class: "dim" },
        returns() ? `${imported?.name} as your game expects it, with your edits.` : format.summary,
      ),
    );
    settings.replaceChildren(...options.controlsFor(format));
    settings.hidden = !settings.firstChild || returns();
    layoutChoice.hidden = !canReturn();
    for (const control of area.controls) control.hidden = returns();
    engineChoice.hidden = liveLink.hidden = !format.engines.length;
    usage.textContent = (format.engines.find(({ value }) => value === engine.value) ?? format).usage;
    if (returns()) usage.textContent = RETURN_USAGE;
  }
  chosen.watch(show);
  engine.watch(show);
  layout.watch(show);
  const rows = [
    engineChoice,
    layoutChoice,
    ...area.controls,
    settings,
    ...destination.controls,
    moment.control,
  ];
  const form = h("div", { class: "export-form column grow" }, about, ...rows, liveLink, usage);
  const list = formatList(formats, chosen, current());
  const run = () =>
    exportWorld(
      app,
      current(),
      destination.folder(),
      returns()
        ? { as_imported: true, ...moment.values() }
        : {
            ...area.values(),
            ...moment.values(),
            engine: current().engines.length ? engine.value : null,
            ...options.valuesFor(current()),
          },
    );
  const { closed } = openDialog({
    title: "Export",
    body: h("div", { class: "export" }, list, form),
    width: 720,
    actions: [{ label: "Export", kind: "primary", run }],
  });
  followLinks(app, links, closed);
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
      h("code", {}, format.engines.length ? "alive" : format.ending),
    ),
  );
  return h("div", { class: "export-formats", role: "radiogroup", "aria-label": "Format" }, ...items);
}

/**
 * @param {App} app
 * @param {Format} format
 * @param {string | null} folder The folder to link, or null for a download.
 * @param {object} options
 * @returns {Promise<boolean>} False if it was cancelled.
 */
async function exportWorld(app, format, folder, options) {
  if (!app.net.online.value) throw new Error("The server cannot be reached. Export once it is back.");
  const [path, json] =
    folder === null
      ? ["export", { format: format.name, ...options }]
      : ["links", { folder, format: format.name, options }];
  // The export is read from the world's file, so edits on their way must arrive first.
  const started = app.settled().then(() => api(`/api${app.base}/${path}`, { json }));
  const result = await runJob(`Exporting ${app.name}`, started);
  if (!result) return false;
  if (folder === null) {
    download(result.url);
    toast(`Exported ${result.name} (${fileSize(result.bytes)})`);
  } else toast(`Exported to ${result.folder}, which now follows every edit`);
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
