/** What a rule draws: tiles and stamps, picked from a sheet. */
import { refiller } from "../tilesets/rows.js";
import { sheetPicker } from "../tilesets/sheet-picker.js";
import { spritePicture } from "../tilesets/sprite-pictures.js";
import { iconButton, segmented } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { Value } from "../ui/value.js";

/** @import { Draft, Tile, Variant } from "./draft.js" */

const CLICKS = [
  { value: "replace", label: "Replace", tip: "A click on the sheet replaces the chosen variant" },
  { value: "add", label: "Add a variant", tip: "Each match draws one of the variants at random" },
  {
    value: "stamp",
    label: "Grow a stamp",
    tip: "A click adds a tile to the chosen variant, where it lies on the sheet",
  },
];

/** @param {Draft} draft @param {Variant} variant */
export function variantPicture({ app, rules }, { tiles }) {
  const [xs, ys] = [tiles.map(({ x = 0 }) => x), tiles.map(({ y = 0 }) => y)];
  const [left, top, { pixels }] = [Math.min(...xs), Math.min(...ys), rules.value];
  const share = 100 / (Math.max(Math.max(...xs) - left, Math.max(...ys) - top) + pixels);
  const pictures = tiles.map((tile, place) => {
    const picture = spritePicture(app, tile);
    const [x, y, side] = [xs[place] - left, ys[place] - top, pixels].map((length) => `${length * share}%`);
    Object.assign(picture.style, { left: x, top: y, width: side, height: side });
    return picture;
  });
  return h("span", { class: "stamp-picture" }, ...pictures);
}

/** @param {Draft} draft @param {(variants: Variant[]) => void} onchange */
export function variantsEditor(draft, onchange) {
  const [chosen, click] = [new Value(0), new Value("replace")];
  const list = h("div", { class: "row grow variant-list", role: "group", "aria-label": "Variants" });
  const refill = refiller(list);
  /** @type {Variant[]} */
  let variants = [];

  /** It gains the tile or, if it has that already, loses it. @param {Variant} variant @param {Tile} tile */
  function grown({ tiles }, tile) {
    const others = tiles.filter(({ sheet, index }) => sheet !== tile.sheet || index !== tile.index);
    const { columns = 1 } = draft.app.spec.value.sheets.find(({ id }) => id === tile.sheet) ?? {};
    const [{ index, x = 0, y = 0 }, { pixels }] = [tiles[0], draft.rules.value];
    const across = (tile.index % columns) - (index % columns);
    const down = Math.floor(tile.index / columns) - Math.floor(index / columns);
    if (others.length < tiles.length) return { tiles: others.length ? others : tiles };
    return { tiles: [...tiles, { ...tile, x: x + across * pixels, y: y + down * pixels }] };
  }
  const picker = sheetPicker(draft.app, (tile, adds) => {
    const old = variants[chosen.value];
    if (adds || click.value === "add" || !old?.tiles.length) {
      onchange([...variants, { tiles: [tile] }]);
      chosen.value = variants.length - 1;
    } else
      onchange(variants.with(chosen.value, click.value === "stamp" ? grown(old, tile) : { tiles: [tile] }));
  });
  const remove = iconButton({
    label: "Remove the variant",
    icon: "trash",
    onclick: () => onchange(variants.toSpliced(chosen.value, 1)),
  });

  /** @param {Variant} variant @param {number} place */
  const swatch = (variant, place) =>
    h(
      "button",
      { "aria-label": `Variant ${place + 1}`, onclick: () => chosen.set(place) },
      variantPicture(draft, variant),
    );
  function draw() {
    const nothing = h("span", { class: "note warning" }, "It draws nothing yet. Click a tile below.");
    refill([variants, draft.app.spec.value.sheets], () =>
      variants.length ? variants.map(swatch) : [nothing],
    );
    for (const [place, one] of list.querySelectorAll("button").entries())
      one.ariaPressed = String(place === chosen.value);
    remove.disabled = !variants.length;
    picker.mark(
      variants.flatMap(({ tiles }) => tiles),
      variants[chosen.value]?.tiles[0],
    );
  }
  chosen.watch(draw);
  const clicks = segmented(click, { label: "What a click on the sheet does", options: CLICKS });
  return {
    element: h(
      "div",
      { class: "rule-view column" },
      h("div", { class: "row" }, list, remove),
      clicks,
      picker.element,
    ),
    /** @param {Variant[]} now */
    show(now) {
      variants = now;
      chosen.value = Math.max(0, Math.min(chosen.value, now.length - 1));
      draw();
    },
  };
}
