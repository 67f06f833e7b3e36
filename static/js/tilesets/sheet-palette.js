/** The palette's other face: one sheet as it is laid out, to take tiles from or to make an autotile of a patch. */
import { refresher } from "../net/refresher.js";
import { chooseBlock, chooseMotif } from "../panels/choosing.js";
import { button, iconButton, select } from "../ui/controls.js";
import { count, h } from "../ui/dom.js";
import { toast } from "../ui/toast.js";
import { Value } from "../ui/value.js";
import { contains, overlap } from "../view/boxes.js";
import { openAnimationDialog } from "./animation-dialog.js";
import { TERRAINS } from "./cutting-form.js";
import { asOneTile, largeTiles } from "./large-tiles.js";
import { refiller } from "./rows.js";
import { SheetBoard } from "./sheet-board.js";
import { sheetPath } from "./sprite-pictures.js";

/** @import { App } from "../app.js" */
/** @import { Box } from "../types.js" */

const PITCHES = [8, 12, 16, 24, 32, 48, 64];
const [ROOM, MIN_FITTED, MAX_FITTED] = [256, 16, 32];
const SMALLEST_AUTOTILE = 9;
const LARGEST_TILE = 32;

/** It shows `app.paletteSheet`. @param {App} app */
export function sheetPalette(app) {
  const { spec, paletteSheet } = app;
  const sheet = () => spec.value.sheets.find(({ id }) => id === paletteSheet.value);
  const layout = new Value({ rows: /** @type {number[][]} */ ([]), autotiles: /** @type {number[]} */ ([]) });
  const pitch = new Value(MIN_FITTED);
  const board = new SheetBoard(take);
  const [chooser, autotiles] = [h("span", { class: "row" }), h("div", { class: "sheet-autotiles" })];
  const [refillChooser, refillAutotiles] = [refiller(chooser), refiller(autotiles)];

  /** The oversized tile that holds all of a box. @param {Box | null} box */
  function largeAt(box) {
    const shown = sheet();
    return shown && box && largeTiles(shown).find((tile) => String(overlap(tile.box, box)) === String(box));
  }

  /** The block of each cell of the sheet. An oversized tile's is only in the cell that it stands on. */
  function blockRows() {
    const shown = sheet();
    const large = shown ? largeTiles(shown) : [];
    return layout.value.rows.map((row, y) =>
      row.map((id, x) => {
        const over = large.filter(({ box }) => contains(box, x, y));
        return over.length && over.every(({ index }) => index !== y * row.length + x) ? 0 : id;
      }),
    );
  }

  /** @param {Box} dragged */
  function take(dragged) {
    const box = largeAt(dragged)?.box ?? dragged;
    const [x, y, width, height] = box;
    const motif = blockRows()
      .slice(y, y + height)
      .map((row) => row.slice(x, x + width));
    if (motif.flat().some(Boolean)) {
      chooseMotif(app, motif);
      board.box.value = box;
    } else markChoice();
  }

  /** Marks what is chosen, wherever that was done. */
  function markChoice() {
    const rows = blockRows();
    const motif = app.motif.value ?? [[app.block.value]];
    const [across, down] = [motif[0].length, motif.length];
    const liesAt = (/** @type {number} */ x, /** @type {number} */ y) =>
      motif.every((ids, row) => ids.every((id, column) => rows[y + row]?.[x + column] === id));
    const y = rows.findIndex((row, y) => row.some((_, x) => liesAt(x, y)));
    /** @type {Box | null} */
    const box = y < 0 ? null : [rows[y].findIndex((_, x) => liesAt(x, y)), y, across, down];
    board.box.value = largeAt(box)?.box ?? box;
    for (const one of autotiles.querySelectorAll("button"))
      one.ariaPressed = String(!app.motif.value && Number(one.value) === app.block.value);
  }

  async function makeAutotile() {
    const box = board.box.value;
    const ack = box && (await app.do("make_autotile", { sheet: paletteSheet.value, box }));
    if (!ack) return;
    chooseBlock(app, ack.blocks[0]);
    const made = `Made ${count(ack.blocks.length, "autotile")} of the ${TERRAINS[ack.layout]} layout`;
    const action = { label: "Edit its rules", run: () => app.actions.run("tilesets.rules") };
    toast(ack.recognised ? `${made}.` : `${made}, taking the tiles in the template's order.`, { action });
  }
  const maker = button({
    label: "Make autotile",
    tip: "Drag over a 3 × 3, 16-tile or 47-tile patch, and this makes one block that joins up by itself",
    onclick: makeAutotile,
  });
  async function joinOrSplit() {
    const [shown, box] = [sheet(), board.box.value];
    if (!shown || !box) return;
    const large = largeAt(box);
    const fields = large ? { index: large.index, overhang: [0, 0, 0, 0] } : asOneTile(shown, box);
    const ack = await app.do("set_tile", { sheet: shown.id, ...fields });
    if (ack) chooseBlock(app, ack.block);
  }
  const joiner = iconButton({
    label: "One large tile",
    tip: "Make the chosen tiles one large tile, such as a tree or a door, or split it again",
    icon: "fit",
    onclick: joinOrSplit,
  });
  const animator = iconButton({
    label: "Animate",
    tip: "Animate the first of the chosen tiles, with them all as its frames",
    icon: "play",
    onclick() {
      const [shown, box] = [sheet(), board.box.value];
      if (!shown || !box) return;
      const index = largeAt([box[0], box[1], 1, 1])?.index ?? box[1] * shown.columns + box[0];
      return openAnimationDialog(app, shown, index, box);
    },
  });
  board.box.watch((box) => {
    animator.disabled = !box;
    joiner.disabled = !box || box[2] * box[3] < 2 || Math.max(box[2], box[3]) > LARGEST_TILE;
    joiner.ariaPressed = String(Boolean(largeAt(box)));
    maker.disabled = !box || box[2] * box[3] < SMALLEST_AUTOTILE;
  });

  function show() {
    const [shown, { sheets, blocks }] = [sheet(), spec.value];
    if (!shown) return;
    const options = sheets.map(({ id, name }) => ({ value: id, label: name }));
    refillChooser(options, () => [select(paletteSheet, { label: "Sheet to show", options })]);
    board.show(sheetPath(app, shown), shown.columns, Math.ceil(shown.count / shown.columns), pitch.value);
    const listed = blocks.filter(({ id }) => layout.value.autotiles.includes(id)).reverse();
    refillAutotiles(listed, () =>
      listed.map(({ id, name }) => {
        const onclick = () => chooseBlock(app, id);
        return h(
          "button",
          { value: id, "aria-label": name, "data-tip": name, onclick },
          app.sprites.icon(id),
        );
      }),
    );
  }
  let asked = "";
  const refresh = refresher(app, async () => {
    const wanted = `${paletteSheet.value} ${spec.value.look}`;
    if (!sheet() || wanted === asked) return;
    asked = wanted;
    // The sheet may have gone meanwhile.
    layout.value = await app.net
      .send("sheet_blocks", { sheet: paletteSheet.value })
      .catch(() => layout.value);
  });
  paletteSheet.watch(() => {
    const fitted = Math.max(MIN_FITTED, Math.min(MAX_FITTED, ROOM / (sheet()?.columns ?? 1)));
    pitch.value = PITCHES.findLast((one) => one <= fitted) ?? MIN_FITTED;
  });
  for (const value of [spec, paletteSheet]) value.watch(refresh);
  for (const value of [spec, paletteSheet, pitch, layout]) value.watch(show);
  for (const value of [app.block, app.motif, layout]) value.watch(markChoice);

  /** @param {string} label @param {string} icon @param {number} way */
  function zoomer(label, icon, way) {
    const onclick = () => pitch.set(PITCHES[PITCHES.indexOf(pitch.value) + way] ?? pitch.value);
    return iconButton({ label, icon, repeats: true, onclick });
  }
  const zoomers = [zoomer("Show the sheet smaller", "minus", -1), zoomer("Show the sheet larger", "plus", 1)];
  const element = h(
    "div",
    { class: "sheet-palette" },
    h("div", { class: "sheet-scroll" }, board.element),
    autotiles,
    h("div", { class: "row" }, maker, joiner, animator, h("span", { class: "grow" }), ...zoomers),
  );
  return { element, chooser };
}
