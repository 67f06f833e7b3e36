/** The user's own art: adding and replacing sheets, the rule editor, and which rule drew a cell. */
import { isAddDialogOpen, openAddDialog } from "./add-dialog.js";
import { holdsMap, looksLikeArt } from "./art-files.js";
import { installMatchedRules } from "./matched-rules.js";
import { openRuleEditor } from "./rule-editor.js";
import { openSheetList } from "./sheet-list.js";

/** @import { App } from "../app.js" */

const RULES_ICON = "M4 4h16v16H4zM9.3 4v16M14.7 4v16M4 9.3h16M4 14.7h16";

/** @param {App} app */
export function install(app) {
  const place = /** @type {const} */ ({ menu: "world", group: 3 });
  app.actions.add({
    id: "tilesets.add",
    label: "Add a tileset…",
    icon: "plus",
    ...place,
    run: () => openAddDialog(app),
  });
  app.actions.add({
    id: "tilesets.sheets",
    label: "Sprite sheets…",
    icon: "image",
    ...place,
    run: () => openSheetList(app),
  });
  app.actions.add({
    id: "tilesets.rules",
    label: "Edit the block's rules…",
    icon: RULES_ICON,
    ...place,
    enabled: () => app.block.value > 0,
    run: () => openRuleEditor(app),
  });
  app.onDrop({
    order: 10,
    accepts: (files) => isAddDialogOpen() || looksLikeArt(files),
    async handle(files) {
      if (isAddDialogOpen() || !(await holdsMap(files))) return openAddDialog(app, files);
      return app.dropHandlers.find((other) => other.order > 10 && other.accepts(files))?.handle(files);
    },
  });
  installMatchedRules(app);
}
