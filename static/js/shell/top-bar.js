/** The bar along the top: menus, undo, whether all is saved, and which chunks run. */
import { button, segmented } from "../ui/controls.js";
import { byId, count, h, sentence } from "../ui/dom.js";
import { openMenu } from "../ui/menu.js";
import { isEnabled } from "./actions.js";

/** @import { App } from "../app.js" */
/** @import { WindowMode } from "../types.js" */

const MENUS = { world: "World", edit: "Edit", view: "View", run: "Run" };
const SLOW_SAVE_MS = 400;
/** @type {{value: WindowMode, label: string, tip: string}[]} */
export const WINDOW_MODES = [
  { value: "view", label: "View", tip: "Run the chunks in and around the view" },
  {
    value: "game",
    label: "Game window",
    tip: "Run only the 5 × 5 chunks around the camera, as a game would",
  },
  { value: "world", label: "Whole world", tip: "Run every chunk" },
];

/** @param {App} app */
export function installTopBar(app) {
  const buttons = (/** @type {string[]} */ ...ids) => ids.map((id) => app.actions.button(id));
  const exporter = {
    label: "Export",
    icon: "download",
    key: "Mod+E",
    onclick: () => app.actions.run("world.export"),
  };
  byId("top").append(
    h(
      "nav",
      { "aria-label": "Menus" },
      ...Object.entries(MENUS).map(([id, label]) => menuButton(app, id, label)),
    ),
    ...buttons("edit.undo", "edit.redo"),
    savedStatus(app),
    h("span", { class: "dim" }, "Active"),
    segmented(app.windowMode, { label: "Which chunks run", options: WINDOW_MODES }),
    ...buttons("view.chunks", "help.search", "help.keys"),
    button(exporter),
  );
  app.slots.stage.append(offlineBanner(app), busyBar(app));
  addEventListener("beforeunload", (event) => app.net.unsaved.value && event.preventDefault());
}

/** @param {App} app @param {string} id @param {string} label */
function menuButton({ actions }, id, label) {
  function open() {
    const listed = [...actions.all.values()].filter(({ menu }) => menu === id);
    listed.sort((one, other) => (one.group ?? 0) - (other.group ?? 0));
    const items = listed.flatMap((action, place) => [
      ...(place && action.group !== listed[place - 1].group ? [null] : []),
      {
        label: action.label,
        icon: action.icon,
        key: action.keys?.[0],
        checked: action.checked?.(),
        disabled: !isEnabled(action),
        run: () => actions.run(action.id),
      },
    ]);
    openMenu(element, items);
  }
  const element = Object.assign(button({ label, kind: "quiet", onclick: open }), { ariaHasPopup: "menu" });
  element.addEventListener("pointerenter", () => {
    if (element.ariaExpanded !== "true" && element.parentElement?.querySelector("[aria-expanded=true]"))
      open();
  });
  return element;
}

/** @param {App} app */
function savedStatus({ net }) {
  const element = h("span", { id: "saved", class: "grow ellipsis", role: "status" });
  let timer = 0;
  /** @param {string} kind @param {string} text */
  function show(kind, text) {
    element.dataset.kind = kind;
    element.textContent = element.dataset.tip = text;
  }
  function update() {
    clearTimeout(timer);
    if (!net.online.value) show("bad", "Offline");
    else if (net.saveError.value) show("bad", `Not saved: ${net.saveError.value}`);
    else if (net.unsaved.value) timer = setTimeout(() => show("waiting", "Saving…"), SLOW_SAVE_MS);
    else if (element.dataset.kind !== "good") show("good", "Saved");
  }
  for (const value of [net.online, net.saveError, net.unsaved]) value.watch(update);
  return element;
}

/** @param {App} app */
function offlineBanner({ net }) {
  const element = h("div", { id: "offline", class: "banner", role: "alert" });
  function update() {
    const [refusal, unsaved] = [net.refusal.value, net.unsaved.value];
    const cause = refusal ? `The server says: ${refusal}.` : "The connection is lost.";
    const waiting = unsaved ? ` ${count(unsaved, "edit")} will be sent then; keep this tab open.` : "";
    element.hidden = net.online.value;
    element.textContent = net.online.value ? "" : `${cause} Trying to reconnect…${waiting}`;
  }
  for (const value of [net.online, net.refusal, net.unsaved]) value.watch(update);
  return element;
}

/** @param {App} app */
function busyBar(app) {
  const [label, bar] = [h("span"), h("progress", { "aria-label": "Progress" })];
  const cancel = button({ label: "Cancel", key: "Escape", onclick: () => app.actions.run("run.cancel") });
  const element = h("div", { id: "busy", class: "banner" }, label, bar, cancel);
  app.state.watch(({ busy }) => {
    element.hidden = !busy;
    if (!busy) return;
    label.textContent = sentence(busy.label);
    bar.value = busy.share;
  });
  return element;
}
