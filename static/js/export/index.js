/** @import { App } from "../app.js" */

import { api } from "../ui/http.js";
import { openExportDialog } from "./dialog.js";
import { fetchLinks, warnOfBrokenLinks } from "./links.js";

/** @param {App} app */
export function install(app) {
  app.actions.add({
    id: "world.export",
    label: "Export…",
    keys: ["Mod+E"],
    icon: "download",
    menu: "world",
    group: 2,
    run: async () =>
      openExportDialog(app, ...(await Promise.all([api("/api/export/formats"), fetchLinks(app)]))),
  });
  warnOfBrokenLinks(app);
}
