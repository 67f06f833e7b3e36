/** Choosing a rule's sprites from a sheet, and how likely each is. */
import { button, iconButton } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { numberInput } from "../ui/numbers.js";
import { Value } from "../ui/value.js";
import { FLIP_X, turned } from "../view/flips.js";
import { NO_RULE } from "./draft.js";
import { patternPicture } from "./pattern.js";
import { keptRows, refiller } from "./rows.js";
import { sheetPicker } from "./sheet-picker.js";
import { spritePicture } from "./sprite-pictures.js";

/** @import { App } from "../app.js" */
/** @import { Draft } from "./draft.js" */
/** @import { Sprite } from "./sprite-pictures.js" */

const MAX_WEIGHT = 1e6;
const MIRROR_ICON = "M12 3.5v17M8.5 7.5v9h-5zM15.5 7.5v9h5z";
const TURN_ICON = "M19 12a7 7 0 1 1-2.3-5.2L19 9M19 4v5h-5";

/** @param {App} app @param {Draft} draft @param {Value<number | null>} picking The rule's place. */
export function spritesView(app, draft, picking) {
  /** The variant that a click on the sheet changes. */
  const chosen = new Value(0);
  const [title, list] = [h("div", { class: "row grow" }), h("div", { class: "variants" })];
  const sprites = () => draft.spritesAt(picking.value ?? NO_RULE);
  const setSprites = (/** @type {Sprite[]} */ all) =>
    draft.changeRule(picking.value ?? NO_RULE, { sprites: all });

  /** @param {Sprite} sprite */
  function addVariant(sprite) {
    setSprites([...sprites(), sprite]);
    chosen.value = sprites().length - 1;
    list.lastElementChild?.scrollIntoView({ block: "nearest" });
  }
  const picker = sheetPicker(app, (sprite, adds) => {
    const old = sprites()[chosen.value];
    if (adds || !old) addVariant(sprite);
    else setSprites(sprites().with(chosen.value, { ...sprite, weight: old.weight }));
  });

  /** @param {number} place */
  function variantRow(place) {
    const change = (/** @type {Partial<Sprite>} */ fields) =>
      setSprites(sprites().with(place, { ...sprites()[place], ...fields }));
    const flip = () => sprites()[place].flip ?? 0;
    const weight = new Value(1);
    const input = numberInput(weight, { label: "Weight", min: 0, max: MAX_WEIGHT, step: 0.1 });
    input.addEventListener("change", () => change({ weight: weight.value }));
    const label = "Change this one with the next click on the sheet";
    const picture = h("button", { "aria-label": label, "data-tip": label, onclick: () => chosen.set(place) });
    const [refill, share] = [refiller(picture), h("span", { class: "note number grow" })];
    const element = h(
      "div",
      { class: "row variant", role: "group", "aria-label": `Variant ${place + 1}` },
      picture,
      h("span", { class: "dim" }, "Weight"),
      input,
      share,
      iconButton({
        label: "Mirror",
        icon: MIRROR_ICON,
        repeats: true,
        onclick: () => change({ flip: flip() ^ FLIP_X }),
      }),
      iconButton({
        label: "Turn",
        icon: TURN_ICON,
        repeats: true,
        onclick: () => change({ flip: turned(flip()) }),
      }),
      iconButton({
        label: "Remove",
        icon: "trash",
        onclick: () => setSprites(sprites().toSpliced(place, 1)),
      }),
    );
    /** @param {{sprite: Sprite, chance: number}} item */
    function show({ sprite, chance }) {
      refill([sprite, app.spec.value.sheets], () => [spritePicture(app, sprite)]);
      weight.value = sprite.weight ?? 1;
      share.textContent = `${Math.round(100 * chance)}%`;
      picture.ariaPressed = String(place === chosen.value);
    }
    return { element, show };
  }

  const [showVariants, refillTitle] = [keptRows(list, variantRow), refiller(title)];
  function show() {
    const [place, all] = [picking.value, sprites()];
    if (place === null) return;
    const pattern = draft.block.value.rules[place]?.pattern;
    refillTitle([place, pattern], () => [
      pattern ? patternPicture(pattern) : "",
      h("strong", {}, pattern ? `Sprites of rule ${place + 1}` : "Default sprites"),
    ]);
    chosen.value = Math.max(0, Math.min(chosen.value, all.length - 1));
    const total = all.reduce((sum, { weight = 1 }) => sum + weight, 0);
    showVariants(
      all.map((sprite) => ({ sprite, chance: total ? (sprite.weight ?? 1) / total : 1 / all.length })),
    );
    picker.mark(all, all[chosen.value] ?? draft.block.value.sprites[0]);
  }
  picking.watch(() => chosen.set(0));
  for (const value of [picking, chosen, draft.block]) value.watch(show);

  const back = button({
    label: "Rules",
    icon: "left",
    tip: "Back to the rules",
    onclick: () => picking.set(null),
  });
  const adder = button({
    label: "Add a variant",
    icon: "plus",
    tip: "Each cell shows one of the variants, by their weights",
    onclick: () => addVariant(sprites()[chosen.value] ?? picker.current()),
  });
  return h(
    "div",
    { class: "rule-view column" },
    h("div", { class: "row" }, back, title, adder),
    list,
    picker.element,
  );
}
