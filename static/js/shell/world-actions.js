/** Actions on the world as a whole, and on its history. */
import { count, h } from "../ui/dom.js";
import { download } from "../ui/http.js";
import { toast } from "../ui/toast.js";
import { CHUNK } from "../view/boxes.js";

/** @import { App } from "../app.js" */
/** @import { Cell } from "../types.js" */

/** @param {App} app */
export function installWorldActions(app) {
  const { actions, history, net } = app;
  // An edit on its way is not in the history yet, but can be undone.
  const canUndo = () => history.value.done.length + net.unsaved.value > 0;
  const mine = sharesHistory(app);
  actions.add({
    id: "edit.undo",
    label: "Undo",
    keys: ["Mod+Z"],
    icon: "undo",
    menu: "edit",
    group: 0,
    repeat: true,
    enabled: canUndo,
    run: () => app.do("undo", { mine: mine() }),
  });
  const canRedo = () => history.value.undone.length + net.unsaved.value > 0 || mine();
  actions.add({
    id: "edit.redo",
    label: "Redo",
    keys: ["Mod+Y", "Mod+Shift+Z"],
    icon: "redo",
    menu: "edit",
    group: 0,
    repeat: true,
    enabled: canRedo,
    run: () => app.do("redo", { mine: mine() }),
  });
  net.unsaved.watch((unsaved) => unsaved || actions.refresh());
  actions.add({
    id: "world.home",
    label: "All worlds",
    icon: "home",
    menu: "world",
    group: 0,
    run: () => location.assign("/"),
  });
  actions.add({
    id: "world.save",
    label: "Check that all is saved",
    keys: ["Mod+S"],
    icon: "check",
    menu: "world",
    group: 9,
    run: () => confirmSaved(app),
  });
  actions.add({
    id: "world.download",
    label: "Download the world file",
    icon: "download",
    menu: "world",
    group: 2,
    run: () => net.caughtUp().then(() => download(`${app.base}/download`)),
  });
  actions.add({
    id: "run.cancel",
    label: "Cancel the long work",
    keys: ["Escape"],
    enabled: () => app.state.value.busy !== null,
    run: () => app.do("cancel"),
  });
  reportDamage(app);
}

/** Gives whether this tab and another have both edited, so that each should undo only its own. @param {App} app */
function sharesHistory({ history, net }) {
  const { done, undone } = history.value;
  const lastBeforeLoad = Math.max(0, ...[...done, ...undone].map(({ id }) => id));
  return () => {
    const { done, undone } = history.value;
    const authors = [...done, ...undone].filter(({ id }) => id > lastBeforeLoad).map(({ by }) => by);
    const isScriptLast = done.at(-1)?.by === null && !net.unsaved.value;
    return authors.includes("other") && (authors.includes("me") || net.unsaved.value > 0) && !isScriptLast;
  };
}

/** @param {App} app */
async function confirmSaved({ net }) {
  if (!net.online.value) {
    const waiting = net.unsaved.value
      ? `${count(net.unsaved.value, "edit")} will be sent when it is back`
      : "every edit so far is saved";
    throw new Error(`The connection is lost; ${waiting}.`);
  }
  await net.caughtUp();
  if (net.saveError.value) throw new Error(`The last edit was refused: ${net.saveError.value}`);
  toast("All is saved. Cenote saves every edit as you make it.");
}

/** @param {App} app */
function reportDamage({ net, view, slots }) {
  /** @type {Cell[]} */
  let damaged = [];
  const banner = h("button", {
    id: "damaged",
    class: "banner",
    hidden: true,
    "data-repeats": "",
    "data-tip": "Go to the next damaged chunk",
  });
  let visits = 0;
  banner.addEventListener("click", () => {
    const [x, y] = damaged[visits++ % damaged.length];
    view.lookAt((x + 0.5) * CHUNK, (y + 0.5) * CHUNK);
  });
  slots.stage.append(banner);
  net.on("damaged", ({ chunks }) => {
    damaged = chunks;
    const places = damaged
      .slice(0, 4)
      .map(([x, y]) => `(${x}, ${y})`)
      .join(", ");
    banner.hidden = !damaged.length;
    banner.textContent = `${count(damaged.length, "damaged chunk")}, shown as empty: ${places}${damaged.length > 4 ? "…" : ""}`;
    view.redraw();
  });
  view.addOverlay({
    order: 11,
    draw(ctx, frame) {
      Object.assign(ctx, { strokeStyle: "#ff7a7a", lineWidth: 2 * frame.ratio }).setLineDash([8, 6]);
      for (const [x, y] of damaged) ctx.strokeRect(...frame.rect(x * CHUNK, y * CHUNK, CHUNK, CHUNK));
    },
  });
}
