/** @import { App } from "../app.js" */
import { isImportDialogOpen, openImportDialog } from "./dialog.js";

/** @param {App} app */
export function install(app) {
  app.actions.add({
    id: "world.import",
    label: "Import a map…",
    icon: "upload",
    menu: "world",
    group: 2,
    run: () => openImportDialog(),
  });
  // An image dropped on the open dialog is one that its map lacks, not a new tileset.
  app.onDrop({ order: 0, accepts: isImportDialogOpen, handle: openImportDialog });
  app.onDrop({ order: 20, accepts: () => true, handle: openImportDialog });
}
