/** The dialog that gives a tile of a sheet its frames. */
import { chooseBlock } from "../panels/choosing.js";
import { iconButton } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { numberInput } from "../ui/numbers.js";
import { Value } from "../ui/value.js";
import { frameAt } from "../view/motion.js";
import { tileBox } from "./large-tiles.js";
import { SheetBoard } from "./sheet-board.js";
import { sheetPath, sheetPicture } from "./sprite-pictures.js";

/** @import { App } from "../app.js" */
/** @import { Box, Sheet } from "../types.js" */

const [USUAL_MS, MAX_MS, MAX_FRAMES] = [150, 3_600_000, 256];
const BOARD_WIDTH = 520;

/** @param {App} app @param {Sheet} sheet @param {number} index @param {Box} chosen Its tiles are the frames, if it has none yet. */
export async function openAnimationDialog(app, sheet, index, chosen) {
  const [picture, { columns, cell_size: size }] = [await sheetPicture(app, sheet), sheet];
  const [left, top, width, height] = tileBox(sheet, index);
  /** From a frame's top left tile to its index. */
  const inset = index - top * columns - left;
  const own = sheet.tiles.find((tile) => tile.index === index)?.frames;
  const frames = new Value((own ?? []).map((frame) => ({ index: frame.index, ms: new Value(frame.ms) })));
  const everyMs = new Value(own?.[0].ms ?? USUAL_MS);

  /** An oversized tile takes the whole frames, in step with its own place, that a box touches. @param {Box} box */
  function append([x, y, across, down]) {
    const start = (/** @type {number} */ at, /** @type {number} */ first, /** @type {number} */ step) =>
      first + Math.floor((at - first) / step) * step;
    const added = [];
    for (let row = start(y, top, height); row < y + down; row += height) {
      for (let column = start(x, left, width); column < x + across; column += width) {
        const fits =
          Math.min(row, column) >= 0 && column + width <= columns && (row + height) * columns <= sheet.count;
        if (fits) added.push({ index: row * columns + column + inset, ms: new Value(everyMs.value) });
      }
    }
    frames.value = [...frames.value, ...added].slice(0, MAX_FRAMES);
    board.box.value = null;
  }
  /** @param {HTMLCanvasElement} canvas @param {number} shown */
  function draw(canvas, shown) {
    Object.assign(canvas, { width: width * size, height: height * size });
    const [x, y] = [(shown - inset) % columns, Math.floor((shown - inset) / columns)];
    if (picture) canvas.getContext("2d")?.drawImage(picture, -x * size, -y * size);
    return canvas;
  }
  const newCanvas = () => h("canvas", { class: "checker pixelated" });

  const board = new SheetBoard(append);
  const pitch = Math.max(16, Math.min(48, Math.floor(BOARD_WIDTH / columns)));
  board.show(sheetPath(app, sheet), columns, Math.ceil(sheet.count / columns), pitch);
  if (!own) append(chosen);
  const [playing, list] = [newCanvas(), h("div", { class: "frame-list grow" })];
  frames.watch((all) => {
    const cards = all.map((frame, place) =>
      h(
        "div",
        { class: "frame-card" },
        draw(newCanvas(), frame.index),
        numberInput(frame.ms, { label: `Milliseconds of frame ${place + 1}`, min: 1, max: MAX_MS }),
        iconButton({
          label: `Remove frame ${place + 1}`,
          icon: "close",
          onclick: () => frames.set(all.filter((other) => other !== frame)),
        }),
      ),
    );
    list.replaceChildren(...cards);
  });
  const every = numberInput(everyMs, { label: "Milliseconds of every frame", min: 1, max: MAX_MS });
  every.addEventListener("change", () => {
    for (const { ms } of frames.value) ms.value = everyMs.value;
  });

  /** @param {typeof frames.value} wanted */
  async function save(wanted) {
    const listed = wanted.map((frame) => ({ index: frame.index, ms: frame.ms.value }));
    chooseBlock(app, (await app.net.send("set_tile", { sheet: sheet.id, index, frames: listed })).block);
  }
  const hint = h("span", { class: "grow" }, "Click or drag on the sheet to add frames.");
  const dialog = openDialog({
    title: "Animate the tile",
    width: 580,
    body: [
      h("div", { class: "row frames" }, playing, list),
      h("div", { class: "row dim frame-pace" }, hint, "Every frame", every, "ms"),
      h("div", { class: "sheet-scroll" }, board.element),
    ],
    actions: [
      ...(own ? [{ label: "Stop animating", run: () => save([]) }] : []),
      { label: "Animate", kind: "primary", run: () => save(frames.value) },
    ],
  });
  (function play() {
    const timed = frames.value.map(
      (frame) => /** @type {[number, number]} */ ([frame.index, frame.ms.value]),
    );
    draw(playing, timed.length ? frameAt(timed, performance.now()).shown : index);
    if (dialog.element.open) requestAnimationFrame(play);
  })();
}
