/** The world's stamps, with their pictures: save, paint with, rename and delete. */
import { decodePicture } from "../tools/piece.js";
import { iconButton } from "../ui/controls.js";
import { ask } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { openMenu } from "../ui/menu.js";

/** @import { App } from "../app.js" */
/** @import { Placer } from "../tools/placer.js" */
/** @import { Selection } from "../tools/selection.js" */
/** @import { Stamp } from "../types.js" */

const PICTURE_PIXELS = 128;

/** @param {App} app @param {Selection} selection @param {Placer} placer */
export function installStamps(app, selection, placer) {
  const list = h("div", { class: "stamps" });
  // A world may have hundreds, so each is drawn when it is first seen.
  const unseen = new IntersectionObserver((entries) => {
    for (const { target } of entries.filter(({ isIntersecting }) => isIntersecting)) {
      unseen.unobserve(target);
      app.track(drawPicture(app, /** @type {HTMLCanvasElement} */ (target)));
    }
  });
  let listed = "";
  function show() {
    const { stamps, look, liquids, layers } = app.spec.value;
    const wanted = JSON.stringify([stamps, look, liquids, layers.map(({ id }) => id)]);
    if (wanted !== listed) {
      unseen.disconnect();
      const note = h("p", { class: "note" }, "Select some cells, then press + to keep them.");
      list.replaceChildren(
        ...(stamps.length ? stamps.map((stamp) => stampCard(app, placer, stamp)) : [note]),
      );
      for (const canvas of list.querySelectorAll("canvas")) unseen.observe(canvas);
    }
    listed = wanted;
    for (const one of list.querySelectorAll(/** @type {"button"} */ (".stamp-choice"))) {
      one.ariaPressed = String(one.textContent === placer.stamp.value);
    }
  }

  app.actions.add({
    id: "edit.saveStamp",
    label: "Save the selection as a stamp…",
    keys: ["Mod+B"],
    icon: "plus",
    menu: "edit",
    group: 5,
    enabled: () => !selection.area.empty,
    async run() {
      const names = app.spec.value.stamps.map(({ name }) => name);
      let number = names.length + 1;
      while (names.includes(`stamp ${number}`)) number++;
      const run = (/** @type {string} */ name) =>
        app.net.send("save_stamp", { ...selection.fields, name: name || " " });
      if (
        await ask({ title: "Save as a stamp", label: "Name", value: `stamp ${number}`, verb: "Save", run })
      ) {
        app.panels.current.value = "paint";
        list.lastElementChild?.scrollIntoView({ block: "nearest" });
      }
    },
  });
  const buttons = [app.actions.button("edit.saveStamp")];
  app.panels.add({ id: "stamps", tab: "paint", title: "Stamps", order: 20, element: list, buttons });
  for (const value of [app.spec, placer.stamp]) value.watch(show);
}

/** @param {App} app @param {Placer} placer @param {Stamp} stamp */
function stampCard(app, placer, { name: stamp, width, height }) {
  const onclick = () => placer.takeStamp(stamp);
  const choice = h(
    "button",
    { class: "stamp-choice quiet", "data-tip": `${stamp} · ${width} × ${height}`, onclick },
    h("canvas", { class: "pixelated", "data-stamp": stamp }),
    h("span", { class: "ellipsis" }, stamp),
  );
  const run = (/** @type {string} */ name) => app.net.send("rename_stamp", { stamp, name: name || " " });
  const items = [
    {
      label: "Rename…",
      icon: "pencil",
      run: () => ask({ title: "Rename the stamp", label: "Name", value: stamp, verb: "Rename", run }),
    },
    { label: "Delete", icon: "trash", danger: true, run: () => app.do("remove_stamp", { stamp }) },
  ];
  const more = iconButton({ label: `More for ${stamp}`, icon: "more", onclick: () => openMenu(more, items) });
  const oncontextmenu = (/** @type {Event} */ event) => {
    event.preventDefault();
    more.click();
  };
  return h("div", { class: "stamp", oncontextmenu }, choice, more);
}

/** @param {App} app @param {HTMLCanvasElement} canvas */
async function drawPicture(app, canvas) {
  // The stamp may have gone meanwhile, and its card with it.
  const ack = await app.net
    .send("preview_clip", { stamp: canvas.dataset.stamp, longest: PICTURE_PIXELS })
    .catch(() => null);
  if (!ack) return;
  const picture = await decodePicture(ack.png);
  Object.assign(canvas, { width: picture.width, height: picture.height });
  canvas.getContext("2d")?.drawImage(picture, 0, 0);
}
