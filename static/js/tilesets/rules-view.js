/** A block's rules in order, its default sprites, and the neighbourhoods that no rule covers. */
import { button, iconButton, select } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { dragToReorder } from "../ui/reorder.js";
import { Value } from "../ui/value.js";
import { NO_RULE } from "./draft.js";
import { patternEditor, patternLegend, patternPicture } from "./pattern.js";
import { keptRows, refiller } from "./rows.js";
import { spritePicture } from "./sprite-pictures.js";

/** @import { App } from "../app.js" */
/** @import { Draft, Rule } from "./draft.js" */
/** @import { Sprite } from "./sprite-pictures.js" */

const NEIGHBOURHOODS = 256;
const MAX_SPRITES_SHOWN = 3;
/** @type {{value: Required<Rule>["transform"], label: string}[]} */
const TRANSFORMS = [
  { value: "fixed", label: "Fixed" },
  { value: "rotate", label: "Rotate" },
  { value: "mirror_x", label: "Mirror X" },
  { value: "mirror_y", label: "Mirror Y" },
  { value: "mirror_xy", label: "Mirror X and Y" },
];

/** @param {App} app @param {Draft} draft @param {Value<number | null>} picking */
export function rulesView(app, draft, picking) {
  const [list, coverage] = [h("div"), h("div", { class: "coverage column" })];
  const defaults = spritesButton(app, () => picking.set(NO_RULE));
  const otherwise = h(
    "div",
    { class: "rule row", role: "group", "aria-label": "Default" },
    h("span", { class: "dim rule-otherwise" }, "Otherwise"),
    defaults.element,
  );

  /** @param {number} place */
  function reveal(place) {
    const row = list.children[place] ?? otherwise;
    for (const other of [...list.children, otherwise]) other.ariaCurrent = other === row ? "true" : null;
    row.scrollIntoView({ block: "nearest" });
  }
  /** @param {number} place @param {Rule} rule */
  function insert(place, rule) {
    draft.change({ rules: draft.block.value.rules.toSpliced(place, 0, rule) });
    reveal(place);
  }
  /** It starts with the default sprites, so that no cell vanishes. @param {number} place @param {string} pattern */
  const add = (place, pattern) => insert(place, { pattern, sprites: draft.block.value.sprites });
  /** @param {number} from @param {number} to */
  function move(from, to) {
    const { rules } = draft.block.value;
    if (from === to || !rules[from] || !rules[to]) return;
    draft.change({ rules: rules.toSpliced(from, 1).toSpliced(to, 0, rules[from]) });
    reveal(to);
  }

  const showRules = keptRows(list, (place) => ruleRow(app, draft, place, { picking, insert, move }));
  const showCoverage = refiller(coverage);
  let shownBlock = 0;
  draft.block.watch(({ id, rules, sprites, matched, uncovered }) => {
    showRules(rules.map((rule, place) => ({ rule, fits: matched[place], last: rules.length - 1 })));
    defaults.show(sprites);
    const bare = NEIGHBOURHOODS - matched.reduce((sum, fits) => sum + fits, 0);
    const cover = (/** @type {string} */ pattern) => add(draft.block.value.rules.length, pattern);
    showCoverage([bare, uncovered, !sprites.length], () => gaps(bare, uncovered, !sprites.length, cover));
    if (id !== shownBlock) for (const row of [...list.children, otherwise]) row.ariaCurrent = null;
    shownBlock = id;
  });
  const tip = "Add a rule at the top, where it is tried first";
  const adder = button({ label: "Add a rule", icon: "plus", tip, onclick: () => add(0, "?.??#????") });
  const element = h(
    "div",
    { class: "rule-view column" },
    h("div", { class: "row rule-bar" }, adder, patternLegend()),
    h("div", { class: "rule-scroll" }, list, otherwise),
    coverage,
  );
  return { element, reveal };
}

/** @param {number} bare @param {string[]} patterns @param {boolean} isInvisible @param {(pattern: string) => void} cover */
function gaps(bare, patterns, isInvisible, cover) {
  if (!bare) return [h("p", { class: "row note" }, icon("check"), "The rules cover all 256 neighbourhoods.")];
  const outcome = isInvisible ? "where the block is invisible" : "which show the default sprites";
  const text = `No rule covers ${bare} of the 256 neighbourhoods, ${outcome}. Click one to give it a rule:`;
  const buttons = patterns.map((pattern) => {
    const properties = { class: "quiet", "data-tip": "Add a rule for this", onclick: () => cover(pattern) };
    return h("button", properties, patternPicture(pattern));
  });
  return [
    h("p", { class: isInvisible ? "note warning" : "note" }, text),
    h("div", { class: "gaps", role: "group", "aria-label": "Uncovered neighbourhoods" }, ...buttons),
  ];
}

/**
 * @param {App} app
 * @param {Draft} draft
 * @param {number} place
 * @param {{picking: Value<number | null>, insert(place: number, rule: Rule): void, move(from: number, to: number): void}} list
 */
function ruleRow(app, draft, place, { picking, insert, move }) {
  const pattern = patternEditor((changed) => draft.changeRule(place, { pattern: changed }));
  const sprites = spritesButton(app, () => picking.set(place));
  const transform = new Value(TRANSFORMS[0].value);
  const transforms = select(transform, { label: "Transform", options: TRANSFORMS });
  transforms.dataset.tip = "Also try the pattern turned or mirrored, and draw the sprite likewise";
  transforms.addEventListener("change", () => draft.changeRule(place, { transform: transform.value }));
  const fitted = h("span", { class: "note", "data-tip": "The neighbourhoods that it is the first to fit" });
  /** @param {string} label @param {string} picture @param {number} way */
  function mover(label, picture, way) {
    function onclick() {
      const row = way < 0 ? element.previousElementSibling : element.nextElementSibling;
      move(place, place + way);
      row?.querySelector(/** @type {"button"} */ (`[aria-label="${label}"]`))?.focus();
    }
    return iconButton({ label, icon: picture, onclick });
  }
  const [up, down] = [mover("Move up", "up", -1), mover("Move down", "down", 1)];
  const duplicate = () => insert(place, draft.block.value.rules[place]);
  const remove = () => draft.change({ rules: draft.block.value.rules.toSpliced(place, 1) });
  const handle = h("span", { class: "rule-number", "data-tip": "Drag to reorder" }, `${place + 1}`);
  /** @type {HTMLElement} */
  const element = h(
    "div",
    { class: "rule row", role: "group", "aria-label": `Rule ${place + 1}`, "data-row": place },
    handle,
    pattern.element,
    h("div", { class: "column grow" }, sprites.element, fitted),
    h(
      "div",
      { class: "column" },
      transforms,
      h(
        "div",
        { class: "rule-buttons" },
        up,
        down,
        iconButton({ label: "Duplicate the rule", icon: "copy", onclick: duplicate }),
        iconButton({ label: "Delete the rule", icon: "trash", onclick: remove }),
      ),
    ),
  );
  dragToReorder(handle, element, (over) => move(place, over));
  return {
    element,
    /** @param {{rule: Rule, fits?: number, last: number}} item */
    show({ rule, fits, last }) {
      pattern.show(rule.pattern);
      sprites.show(rule.sprites);
      transform.value = rule.transform ?? "fixed";
      fitted.textContent = fits === 0 ? "Never used: earlier rules fit first" : `Fits ${fits ?? "…"} of 256`;
      fitted.classList.toggle("warning", fits === 0);
      [up.disabled, down.disabled] = [place === 0, place === last];
    },
  };
}

/** @param {App} app @param {() => void} onclick */
function spritesButton(app, onclick) {
  const label = "Choose sprites and weights";
  const element = h("button", { class: "rule-sprites", "aria-label": label, "data-tip": label, onclick });
  const refill = refiller(element);
  /** @param {Sprite[]} sprites */
  function show(sprites) {
    const more = sprites.length - MAX_SPRITES_SHOWN;
    refill([sprites, app.spec.value.sheets], () => [
      ...sprites.slice(0, MAX_SPRITES_SHOWN).map((sprite) => spritePicture(app, sprite)),
      more > 0 ? `+${more}` : sprites.length ? "" : "No sprite",
    ]);
  }
  return { element, show };
}
