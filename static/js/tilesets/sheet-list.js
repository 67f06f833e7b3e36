/** The dialog that lists a world's sheets, to replace, download, rename or remove one. */
import { button, iconButton } from "../ui/controls.js";
import { ask, openDialog } from "../ui/dialog.js";
import { count, h } from "../ui/dom.js";
import { api, download } from "../ui/http.js";
import { openAddDialog } from "./add-dialog.js";
import { sheetPath } from "./sprite-pictures.js";

/** @import { App } from "../app.js" */
/** @import { Fields, Op } from "../net/connection.js" */
/** @import { Sheet } from "../types.js" */

const LINK_ICON = "M10 14l4-4M9 10.5l-3 3a3.2 3.2 0 0 0 4.5 4.5l3-3M15 13.5l3-3A3.2 3.2 0 0 0 13.5 6l-3 3";

/** @param {App} app */
export function openSheetList(app) {
  const [list, note] = [h("div", { class: "column" }), h("p", { class: "note" })];
  const dialog = openDialog({
    title: "Sprite sheets",
    body: [list, note],
    width: 600,
    dismiss: "Close",
    actions: [{ label: "Add a tileset…", run: () => openAddDialog(app) }],
  });
  /** @template {Op} O @template Given @param {O} op @param {Fields<O, Given>} fields */
  const send = (op, fields) => app.net.send(op, fields).then(() => dialog.showError(null), dialog.showError);

  /** @param {Sheet} sheet */
  function row(sheet) {
    const { id, name, cell_size: size } = sheet;
    const rename = (/** @type {string} */ text) => app.net.send("rename_sheet", { sheet: id, name: text });
    const link = (/** @type {string} */ path) => api(`${app.base}/sheets/${id}/link`, { json: { path } });
    const facts = `${count(sheet.count, "sprite")} of ${size} px${sheet.link ? ` · follows ${sheet.link.path}` : ""}`;
    return h(
      "div",
      { class: "row sheet-row", role: "group", "aria-label": name },
      h("img", { class: "checker pixelated", src: sheetPath(app, sheet), alt: "", loading: "lazy" }),
      h("div", { class: "grow" }, h("div", { class: "ellipsis" }, name), h("div", { class: "note" }, facts)),
      size !== app.spec.value.cell_size &&
        button({
          label: `Use ${size} px cells`,
          tip: "Switch the world to this sheet's cell size, so that it is not scaled",
          onclick: () => send("set_world", { cell_size: size }),
        }),
      button({
        label: "Replace…",
        tip: "Give it new pixels; blocks, rules and cells stay",
        onclick() {
          dialog.close();
          openAddDialog(app, [], id);
        },
      }),
      iconButton({
        label: sheet.link ? "Unlink" : "Link to a file",
        tip: sheet.link
          ? "Stop following its file"
          : "Link it to a file, and restyle the world whenever that is saved",
        icon: LINK_ICON,
        kind: sheet.link ? "quiet linked" : "quiet",
        onclick: () =>
          sheet.link
            ? send("unlink_sheet", { sheet: id })
            : ask({
                title: "Link the sheet",
                label: "The file's path: whole, or from the world's folder",
                verb: "Link",
                run: link,
              }),
      }),
      iconButton({
        label: "Download",
        icon: "download",
        onclick: () => download(sheetPath(app, sheet), `${name}.png`),
      }),
      iconButton({
        label: "Rename",
        icon: "pencil",
        onclick: () =>
          ask({ title: "Rename the sheet", label: "Name", value: name, verb: "Rename", run: rename }),
      }),
      iconButton({
        label: "Remove",
        tip: "Remove it and its blocks",
        icon: "trash",
        onclick: () => send("remove_sheet", { sheet: id }),
      }),
    );
  }

  const stop = app.spec.watch(({ sheets, cell_size: size }) => {
    list.replaceChildren(...sheets.map(row));
    note.textContent = `The world's cells are ${size} px. A sheet of another size is scaled to that.`;
  });
  dialog.closed.then(stop);
}
