/** Deleted worlds, which stay until they are deleted for good. */
import { button, iconButton } from "../ui/controls.js";
import { byId, count, h } from "../ui/dom.js";
import { attempt, deleteForGood, library, takeBack } from "./library.js";
import { ago } from "./wording.js";

/** @import { Deleted } from "./library.js" */

export function installTrash() {
  const summary = h("summary", { "data-tip": "Deleted worlds, which can be restored" });
  const list = h("ul", { "aria-label": "Deleted worlds" });
  const emptyTrash = () => {
    const deleted = library.value?.deleted ?? [];
    return deleteForGood(deleted, count(deleted.length, "world"));
  };
  const empty = button({ label: "Empty the trash", kind: "quiet error", onclick: () => attempt(emptyTrash) });
  byId("trash").append(summary, list, empty);
  library.watch((listing) => {
    const deleted = listing?.deleted ?? [];
    byId("trash").hidden = !deleted.length;
    summary.textContent = `Trash (${deleted.length})`;
    list.replaceChildren(...deleted.map(row));
  });
}

/** @param {Deleted} world */
function row(world) {
  const { id, name, deleted_at: time } = world;
  const restore = button({ label: "Restore", icon: "undo", onclick: () => attempt(() => takeBack(id)) });
  restore.ariaLabel = `Restore ${name}`;
  const onclick = () => attempt(() => deleteForGood([world], name));
  return h(
    "li",
    { class: "row" },
    h("span", { class: "grow ellipsis", "data-tip": name }, name),
    h("span", { class: "note" }, `deleted ${ago(time)}`),
    restore,
    iconButton({ label: `Delete ${name} for good`, icon: "trash", onclick }),
  );
}
