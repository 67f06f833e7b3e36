/** Choosing a picture: some cells of a sheet, or an image of its own. */
import { ENDINGS } from "../tilesets/art-files.js";
import { sheetPath } from "../tilesets/sprite-pictures.js";
import { button, iconButton, select } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { chooseFiles } from "../ui/files.js";
import { base64 } from "../ui/http.js";
import { openMenu } from "../ui/menu.js";
import { Value } from "../ui/value.js";

/** @import { App } from "../app.js" */
/** @import { Picture } from "./catalogue.js" */
/** @import { Entities } from "./index.js" */

const ROOM = 520;
const [MIN_PITCH, MAX_PITCH] = [16, 48];
const IMAGE_ENDINGS = ENDINGS.replace(/,\.tsx.*/, "");

/** Shows a picture, and lets it be changed or cleared. @param {App} app @param {Entities} entities @param {string} label @param {(picture: Picture | null) => unknown} save */
export function pictureButton(app, entities, label, save) {
  /** @type {Picture | null} */
  let held = null;
  /** @param {Picture | null} picture */
  function change(picture) {
    show(picture);
    save(picture);
  }
  const choose = button({
    label: "",
    tip: `Choose ${label}`,
    onclick: () => pickPicture(app, entities, held, change),
  });
  Object.assign(choose, { ariaLabel: `Choose ${label}`, className: "picture-button" });
  const clear = iconButton({ label: `Clear ${label}`, icon: "close", onclick: () => change(null) });
  /** @param {Picture | null} picture */
  function show(picture) {
    held = picture;
    clear.hidden = !picture;
    choose.replaceChildren(picture ? entities.looks.pictures.icon(picture) : "Picture…");
  }
  return { element: h("div", { class: "row" }, choose, clear), show };
}

/** @param {App} app @param {Entities} entities @param {Picture | null} current @param {(picture: Picture) => unknown} take */
function pickPicture(app, { catalogue, looks }, current, take) {
  const { sheets } = app.spec.value;
  const sheetId = new Value((sheets.find(({ id }) => id === current?.sheet) ?? sheets.at(-1))?.id ?? 0);
  const scroller = h("div", { class: "picture-scroll" });
  /** @param {Picture} picture */
  function done(picture) {
    dialog.close();
    take(picture);
  }
  sheetId.watch((id) => {
    const sheet = sheets.find((one) => one.id === id);
    scroller.replaceChildren(
      sheet ? sheetBoard(app, sheet, current?.sheet === id ? current : null, done) : "",
    );
  });
  async function upload() {
    const [file] = await chooseFiles({ accept: IMAGE_ENDINGS });
    if (!file) return;
    const fields = { name: file.name.slice(-120), data: await base64(file) };
    await app.net.send("add_image", fields).then(({ image }) => done({ image }), dialog.showError);
  }
  const images = catalogue.tables.value.images.map(({ id, name }) =>
    h(
      "button",
      {
        class: "picture-button",
        "aria-label": name,
        "data-tip": `${name} · Right-click to remove it`,
        onclick: () => done({ image: id }),
        oncontextmenu(/** @type {MouseEvent} */ event) {
          event.preventDefault();
          const element = /** @type {HTMLElement} */ (event.currentTarget);
          const run = () =>
            app.net.send("remove_image", { image: id }).then(() => element.remove(), dialog.showError);
          openMenu(element, [{ label: "Remove", icon: "trash", danger: true, run }]);
        },
      },
      looks.pictures.icon({ image: id }),
    ),
  );
  const options = sheets.map(({ id, name }) => ({ value: id, label: name }));
  const bar = h(
    "div",
    { class: "row" },
    select(sheetId, { label: "Sheet", options }),
    h("span", { class: "note grow" }, "Click a cell, or drag over several"),
    button({
      label: "Use an image…",
      icon: "upload",
      tip: "A picture of any size",
      onclick: () => void upload(),
    }),
  );
  const body = [bar, scroller, images.length > 0 && h("div", { class: "picture-images" }, ...images)];
  const dialog = openDialog({ title: "Choose a picture", body, width: ROOM + 50 });
}

/** @param {App} app @param {import("../types.js").Sheet} sheet @param {Picture | null} current @param {(picture: Picture) => unknown} done */
function sheetBoard(app, sheet, current, done) {
  const { columns } = sheet;
  const [rows, pitch] = [
    Math.ceil(sheet.count / columns),
    Math.max(MIN_PITCH, Math.min(MAX_PITCH, Math.floor(ROOM / columns))),
  ];
  const image = h("img", {
    src: sheetPath(app, sheet),
    alt: "",
    draggable: false,
    width: columns * pitch,
    height: rows * pitch,
  });
  const mark = h("span", { class: "picture-mark" });
  const label = "The sheet. The arrows move, with Shift to take more, and Enter picks";
  const board = h(
    "div",
    { class: "picture-board checker pixelated", tabIndex: 0, role: "application", "aria-label": label },
    image,
    mark,
  );
  let from = [current?.column ?? 0, current?.row ?? 0];
  let to = [from[0] + (current?.columns ?? 1) - 1, from[1] + (current?.rows ?? 1) - 1];
  let isPressed = false;

  const picture = () => ({
    sheet: sheet.id,
    column: Math.min(from[0], to[0]),
    row: Math.min(from[1], to[1]),
    columns: Math.abs(to[0] - from[0]) + 1,
    rows: Math.abs(to[1] - from[1]) + 1,
  });
  /** @param {number[]} cell @param {boolean} extend */
  function point([column, row], extend) {
    to = [Math.max(0, Math.min(column, columns - 1)), Math.max(0, Math.min(row, rows - 1))];
    if (!extend) from = to;
    const [, left, top, width, height] = Object.values(picture()).map((cells) => `${cells * pitch}px`);
    Object.assign(mark.style, { left, top, width, height });
  }
  /** @param {PointerEvent} event */
  function follow({ clientX, clientY }) {
    const { left, top } = image.getBoundingClientRect();
    point([Math.floor((clientX - left) / pitch), Math.floor((clientY - top) / pitch)], isPressed);
  }
  board.addEventListener("pointermove", follow);
  board.addEventListener("pointerdown", (event) => {
    follow(event);
    isPressed = true;
    board.setPointerCapture(event.pointerId);
  });
  board.addEventListener("pointerup", () => isPressed && done(picture()));
  board.addEventListener("keydown", (event) => {
    const way = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key];
    if (way) point([to[0] + way[0], to[1] + way[1]], event.shiftKey);
    else if (event.key === "Enter") done(picture());
    else return;
    mark.scrollIntoView({ block: "nearest", inline: "nearest" });
    event.preventDefault();
  });
  point(to, true);
  return board;
}
