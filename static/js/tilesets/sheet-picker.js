/** A sheet from which one sprite is picked, by the pointer or with the arrows and Enter. */
import { select } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { Value } from "../ui/value.js";
import { refiller } from "./rows.js";
import { sheetPath, sheetPicture } from "./sprite-pictures.js";

/** @import { App } from "../app.js" */
/** @import { Sprite } from "./sprite-pictures.js" */

const ROOM = 376;
const [MIN_PITCH, MAX_PITCH] = [16, 48];

/** @param {App} app @param {(sprite: Sprite, adds: boolean) => void} onpick It adds if Shift is held. */
export function sheetPicker(app, onpick) {
  const sheetId = new Value(0);
  const [chooser, image, marks] = [
    h("span", { class: "row grow" }),
    h("img", { alt: "", draggable: false }),
    h("div"),
  ];
  const cursor = h("span", { class: "sheet-mark cursor" });
  const label = "The sheet. The arrows move and Enter picks";
  const board = h(
    "div",
    { class: "sheet-board checker pixelated", tabIndex: 0, role: "application", "aria-label": label },
    image,
    marks,
    cursor,
  );
  const refillChooser = refiller(chooser);
  let [columns, pitch, total, index] = [1, MIN_PITCH, 1, 0];
  /** @type {Sprite[]} */
  let marked = [];
  /** @type {Sprite | undefined} */
  let followed;

  /** @param {HTMLElement} element @param {number} at */
  function place(element, at) {
    element.style.translate = `${(at % columns) * pitch}px ${Math.floor(at / columns) * pitch}px`;
    return element;
  }
  /** @param {number} at */
  function point(at) {
    index = Math.max(0, Math.min(at, total - 1));
    place(cursor, index);
  }
  const current = () => ({ sheet: sheetId.value, index });

  /** @param {Sprite} [target] To scroll to. */
  async function show(target) {
    const sheet = app.spec.value.sheets.find(({ id }) => id === sheetId.value);
    const picture = sheet && (await sheetPicture(app, sheet));
    if (!picture || sheet.id !== sheetId.value) return;
    [columns, total] = [picture.width / sheet.cell_size, sheet.count];
    pitch = Math.max(MIN_PITCH, Math.min(MAX_PITCH, Math.floor(ROOM / columns)));
    board.style.setProperty("--pitch", `${pitch}px`);
    const [width, height] = [columns * pitch, (picture.height / sheet.cell_size) * pitch];
    Object.assign(image, { src: sheetPath(app, sheet), width, height });
    const here = marked.filter((sprite) => sprite.sheet === sheet.id);
    marks.replaceChildren(...here.map((sprite) => place(h("span", { class: "sheet-mark" }), sprite.index)));
    point(target?.index ?? index);
    if (target) cursor.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  /** @param {MouseEvent} event */
  function follow({ clientX, clientY }) {
    const { left, top } = image.getBoundingClientRect();
    const column = Math.min(columns - 1, Math.floor((clientX - left) / pitch));
    point(Math.floor((clientY - top) / pitch) * columns + column);
  }
  board.addEventListener("pointermove", follow);
  board.addEventListener("click", (event) => {
    follow(event);
    onpick(current(), event.shiftKey);
  });
  board.addEventListener("keydown", (event) => {
    const way = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns }[event.key];
    if (way) point(index + way);
    else if (event.key === "Enter") onpick(current(), event.shiftKey);
    else return;
    cursor.scrollIntoView({ block: "nearest", inline: "nearest" });
    event.preventDefault();
  });
  sheetId.watch(() => app.track(show()));

  const advice = h("span", { class: "note" }, "Click a sprite; Shift+click adds it");
  const bar = h("div", { class: "row" }, chooser, advice);
  return {
    element: h("div", { class: "rule-view column" }, bar, h("div", { class: "sheet-scroll" }, board)),
    current,
    /** @param {Sprite[]} sprites To outline. @param {Sprite} [target] When it is another one, it is brought into view. */
    mark(sprites, target) {
      const { sheets } = app.spec.value;
      const options = sheets.map(({ id, name }) => ({ value: id, label: name }));
      refillChooser(options, () => [select(sheetId, { label: "Sheet", options })]);
      const isNew = target?.sheet !== followed?.sheet || target?.index !== followed?.index;
      [marked, followed] = [sprites, target];
      if (isNew || !sheets.some(({ id }) => id === sheetId.value))
        sheetId.value = target?.sheet ?? sheets[0]?.id;
      app.track(show(isNew ? target : undefined));
    },
  };
}
