/** Starts the home page. */
import { isImportDialogOpen, openImportDialog } from "../import/dialog.js";
import { button } from "../ui/controls.js";
import { byId } from "../ui/dom.js";
import { onFileDrop } from "../ui/files.js";
import { belongsToControl, keyOf } from "../ui/keys.js";
import { installTooltips } from "../ui/tooltips.js";
import { attempt, refresh } from "./library.js";
import { openNewWorldDialog } from "./new-world.js";
import { installShelf } from "./shelf.js";
import { installTrash } from "./trash.js";

const create = () => attempt(() => openNewWorldDialog());
const importMap = () => attempt(() => openImportDialog());

installTooltips();
installTrash();
const finder = installShelf();
byId("start").append(
  button({ label: "New world", icon: "plus", kind: "primary", key: "N", onclick: create }),
  button({
    label: "Import",
    tip: "Import a map from Tiled, LDtk, a PNG sketch or a CSV grid, or a world file",
    icon: "upload",
    key: "I",
    onclick: importMap,
  }),
);

onFileDrop("Drop a map, a world or a recipe", (files) => {
  const isRecipe = files.length === 1 && /\.toml$/i.test(files[0].name) && !isImportDialogOpen();
  return attempt(() => (isRecipe ? openNewWorldDialog(files[0]) : openImportDialog(files)));
});

addEventListener("keydown", (event) => {
  const run = { N: create, I: importMap, "/": () => finder.focus() }[keyOf(event)];
  if (!run || event.repeat || belongsToControl(event) || document.querySelector("dialog[open]")) return;
  event.preventDefault();
  run();
});

// Worlds change in other tabs and on the command line, and Back may show this page as it was left.
addEventListener("focus", refresh);
addEventListener("pageshow", (event) => event.persisted && refresh());
refresh();
