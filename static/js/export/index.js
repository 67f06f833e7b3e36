/** @import { App } from "../app.js" */

import { loadStyle } from "../ui/dom.js";
import { api } from "../ui/http.js";
import { openExportDialog } from "./dialog.js";

/** @param {App} app */
export async function install(app) {
  const [formats] = await Promise.all([
    api("/api/export/formats"),
    loadStyle(import.meta.resolve("./export.css")),
  ]);
  app.actions.add({
    id: "world.export",
    label: "Export…",
    keys: ["Mod+E"],
    icon: "download",
    menu: "world",
    group: 2,
    run: () => openExportDialog(app, formats),
  });
}
