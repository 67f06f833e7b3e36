/** Named snapshots: a panel in the History tab. */
import { button, iconButton } from "../ui/controls.js";
import { ask, confirm } from "../ui/dialog.js";
import { count, h } from "../ui/dom.js";
import { arrowsMoveFocus } from "../ui/keys.js";
import { toast } from "../ui/toast.js";
import { installChanges } from "./changes.js";
import { installConflicts } from "./conflicts.js";

/** @import { App } from "../app.js" */
/** @import { Value } from "../ui/value.js" */
/** @typedef {import("../net/messages.js").SnapshotSummary} Snapshot */

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** @param {App} app */
export function install(app) {
  /** @type {Snapshot[]} */
  let snapshots = [];
  const list = h("div", { class: "snapshots" });
  const none = h(
    "p",
    { class: "note" },
    "A snapshot keeps the whole world as it is now, to return to any day.",
  );
  const run = () => take(app, snapshots);
  arrowsMoveFocus(list);
  installConflicts(app);
  const since = installChanges(app);
  app.net.on("snapshots", (message) => {
    snapshots = message.snapshots;
    if (!snapshots.some(({ name }) => name === since.value)) since.value = null;
    list.replaceChildren(
      ...(snapshots.length ? snapshots.map((snapshot) => row(app, snapshot, since)) : [none]),
    );
  });
  const label = "Take a snapshot…";
  app.actions.add({ id: "world.snapshot", label, icon: "camera", menu: "world", group: 9, run });
  const buttons = [iconButton({ label, icon: "plus", onclick: run })];
  app.panels.add({ id: "snapshots", tab: "history", title: "Snapshots", order: 20, element: list, buttons });
}

/** @param {App} app @param {Snapshot} snapshot @param {Value<string | null>} since */
function row(app, { name, taken, step }, since) {
  const back = button({
    label: "Restore",
    tip: "Return the world to this snapshot. It can be undone.",
    onclick: () => restore(app, name),
  });
  back.ariaLabel = `Restore ${name}`;
  return h(
    "div",
    { class: "snapshot" },
    h("span", { class: "ellipsis", "data-tip": name }, name),
    iconButton({ label: `Show the changes since ${name}`, icon: "eye", onclick: () => since.set(name) }),
    back,
    iconButton({ label: `Delete ${name}`, icon: "trash", onclick: () => remove(app, name) }),
    h("span", { class: "note ellipsis" }, `${WHEN.format(taken * 1000)} · step ${step.toLocaleString()}`),
  );
}

/** @param {App} app @param {Snapshot[]} others */
async function take(app, others) {
  let number = others.length + 1;
  while (others.some(({ name }) => name.toLowerCase() === `snapshot ${number}`)) number++;
  const taken = await ask({
    title: "Take a snapshot",
    label: "Name",
    value: `Snapshot ${number}`,
    verb: "Take",
    run(name) {
      if (!name) throw new Error("A snapshot needs a name.");
      return app.net.send("take_snapshot", { name });
    },
  });
  if (taken) toast(`Kept “${taken}”. It is listed in the History tab.`);
}

/** @param {App} app @param {string} name */
async function restore(app, name) {
  const ack = await app.do("restore_snapshot", { name });
  if (!ack) return;
  if (!ack.damaged?.length) return toast(`Restored “${name}”. Undo takes that back.`);
  const lost = `${count(ack.damaged.length, "damaged chunk")}, the first at (${ack.damaged[0].join(", ")})`;
  toast(`Restored “${name}”, except for ${lost}.`, { kind: "error" });
}

/** @param {App} app @param {string} name */
async function remove(app, name) {
  const text = `The snapshot ${name} will be gone for good. The world stays as it is.`;
  if (await confirm({ title: "Delete the snapshot?", text, verb: "Delete", danger: true }))
    await app.do("delete_snapshot", { name });
}
