/** @import { App } from "../app.js" */

import { api } from "../ui/http.js";
import { openExportDialog } from "./dialog.js";

/** @param {App} app */
export function install(app) {
  app.actions.add({
    id: "world.export",
    label: "Export…",
    keys: ["Mod+E"],
    icon: "download",
    menu: "world",
    group: 2,
    run: async () => openExportDialog(app, await api("/api/export/formats")),
  });
}
