/** The user's own art: adding and replacing sheets, the rule editor, and which rule drew a cell. */
import { toast } from "../ui/toast.js";
import { isAddDialogOpen, openAddDialog } from "./add-dialog.js";
import { holdsMap, looksLikeArt } from "./art-files.js";
import { installMatchedRules } from "./matched-rules.js";
import { openRuleEditor } from "./rule-editor.js";
import { openShapeEditor } from "./shape-editor.js";
import { openSheetList } from "./sheet-list.js";

/** @import { App } from "../app.js" */

const SHAPE_ICON = "M4 20L20 4v16zM4 14V4h10";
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
  app.actions.add({
    id: "tilesets.layout",
    label: "Show the palette as a sheet",
    icon: "image",
    menu: "view",
    group: 4,
    enabled: () => app.spec.value.sheets.length > 0,
    checked: () => app.paletteSheet.value > 0,
    run() {
      const { sheets, blocks } = app.spec.value;
      const group = blocks.find(({ id }) => id === app.block.value)?.group;
      const own = sheets.find(({ name }) => name === group) ?? sheets[0];
      app.paletteSheet.value = app.paletteSheet.value ? 0 : own.id;
      app.panels.current.value = "paint";
    },
  });
  const { animates } = app.view.tiles;
  app.actions.add({
    id: "tilesets.animate",
    label: "Play animated tiles",
    menu: "view",
    group: 4,
    checked: () => animates.value,
    run: () => animates.set(!animates.value),
  });
  let told = /** @type {Record<string, string>} */ ({});
  app.net.on("sheet_links", ({ problems }) => {
    for (const { id, name } of app.spec.value.sheets) {
      if (problems[id] && problems[id] !== told[id])
        toast(`“${name}” cannot follow its file: ${problems[id]}`, { kind: "error" });
    }
    told = problems;
  });
  app.actions.add({
    id: "tilesets.shape",
    label: "Edit the block's shape and properties…",
    icon: SHAPE_ICON,
    ...place,
    enabled: () => app.block.value > 0,
    run: () => void openShapeEditor(app),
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
