/** The dialog for a world's liquids and reactions. Each change applies at once, and is one undo step. */
import { openDialog } from "../ui/dialog.js";
import { Value } from "../ui/value.js";
import { openLibrary } from "./library.js";
import { liquidsSection } from "./liquids.js";
import { reactionsSection } from "./reactions.js";

/** @import { App } from "../app.js" */
/** @typedef {App["do"]} Send Gives the ack, or null once the refusal is shown. */

/** @param {App} app */
export function install(app) {
  const place = /** @type {const} */ ({ menu: "world", group: 1 });
  app.actions.add({
    ...place,
    id: "liquids.table",
    label: "Liquids and reactions…",
    icon: "drop",
    run: () => openTable(app),
  });
  app.actions.add({
    ...place,
    id: "liquids.library",
    label: "Add sand, fire and more…",
    icon: "plus",
    run: () => openLibrary(app),
  });
}

/** Resolves when it is closed. @param {App} app */
async function openTable(app) {
  /** @type {Send} */
  async function send(op, fields) {
    dialog.showError(null);
    return app.net.send(op, fields).catch((error) => {
      dialog.showError(error);
      return null;
    });
  }
  // A copy, so that the controls' watchers go with the dialog.
  const spec = new Value(app.spec.value);
  const stopFollowing = app.spec.watch((now) => spec.set(now));
  const dialog = openDialog({
    title: "Liquids and reactions",
    width: 920,
    modal: false,
    body: [liquidsSection(spec, send, () => openLibrary(app)), reactionsSection(spec, send)],
  });
  Object.assign(dialog.element, { tabIndex: -1 }).focus();
  await dialog.closed;
  stopFollowing();
}
