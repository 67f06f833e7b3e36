/** A pattern of up to 9 × 9 cells: its picture, and editing it by clicks. */
import { refiller } from "../tilesets/rows.js";
import { segmented, select } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { arrowsMoveFocus } from "../ui/keys.js";
import { Value } from "../ui/value.js";

/** @import { App } from "../app.js" */
/** @import { Draft, Test } from "./draft.js" */
/** @typedef {Omit<Test, "x" | "y">} Ask */

const MAX_BLOCKS_LISTED = 200;
const SIZES = [1, 2, 3, 4].map((radius) => ({ value: radius, label: String(2 * radius + 1) }));
/** @type {Ask} */
const ANY_BLOCK = { negated: true };

/** @param {Test[]} pattern */
const radiusOf = (pattern) => Math.max(1, ...pattern.flatMap(({ x, y }) => [Math.abs(x), Math.abs(y)]));
/** @param {Ask} ask */
const subjectOf = ({ block, set }) => (set ? `set ${set}` : `block ${block ?? 0}`);
/** "Any block" is kept as "not empty". @param {Ask} ask */
const isDenial = ({ block, set, negated = false }) => (set || block ? negated : !negated);

/** @param {App} app @param {Ask | undefined} ask */
function meaning(app, ask) {
  if (!ask) return "anything";
  const name = ask.set ?? app.spec.value.blocks.find(({ id }) => id === ask.block)?.name;
  return name ? `${ask.negated ? "not " : ""}${name}` : ask.negated ? "any block" : "empty";
}

/** @param {App} app @param {HTMLElement} cell @param {Ask | undefined} ask */
function dress(app, cell, ask) {
  cell.dataset.ask = ask ? (isDenial(ask) ? "no" : "yes") : "";
  cell.replaceChildren(ask?.block ? app.sprites.icon(ask.block) : (ask?.set?.slice(0, 2) ?? ""));
  return cell;
}

/** @param {number} radius @param {(x: number, y: number) => HTMLElement} cellAt */
function grid(radius, cellAt) {
  const side = 2 * radius + 1;
  const cells = Array.from({ length: side * side }, (_, at) =>
    cellAt((at % side) - radius, Math.floor(at / side) - radius),
  );
  cells[cells.length >> 1].classList.add("middle");
  const element = h("span", { class: "layer-pattern" }, ...cells);
  element.style.setProperty("--side", String(side));
  return element;
}

/** @param {Test[]} pattern @param {number} x @param {number} y */
const testAt = (pattern, x, y) => pattern.find((test) => test.x === x && test.y === y);

/** @param {App} app @param {Test[]} pattern */
export const patternPicture = (app, pattern) =>
  grid(radiusOf(pattern), (x, y) => dress(app, h("span"), testAt(pattern, x, y)));

/** What a click can ask for: the sets, and the blocks, with those that rules use and the palette's first. @param {Draft} draft */
function askable({ app, rules }) {
  const { groups, sets } = rules.value;
  const used = new Set(
    groups.flatMap((group) => group.rules.flatMap((rule) => rule.pattern.map((test) => test.block))),
  );
  const isNear = (/** @type {{id: number}} */ { id }) => Number(used.has(id) || id === app.block.value);
  const blocks = app.spec.value.blocks.toSorted((one, other) => isNear(other) - isNear(one));
  return [
    { ask: ANY_BLOCK, label: "Any block" },
    ...sets.map(({ name }) => ({ ask: { set: name }, label: `${name} (set)` })),
    ...blocks.slice(0, MAX_BLOCKS_LISTED).map(({ id, name }) => ({ ask: { block: id }, label: name })),
  ].map((option) => ({ ...option, value: subjectOf(option.ask) }));
}

/** @param {Draft} draft @param {(pattern: Test[]) => void} onchange */
export function patternEditor(draft, onchange) {
  const [subject, radius] = [new Value(subjectOf(ANY_BLOCK)), new Value(1)];
  const [board, chooser] = [
    h("div", { class: "pattern-board", role: "group", "aria-label": "Pattern" }),
    h("div"),
  ];
  const [refillBoard, refillChooser] = [refiller(board), refiller(chooser)];
  /** @type {Test[]} */
  let pattern = [];
  let options = askable(draft);
  arrowsMoveFocus(board);

  /** @param {number} x @param {number} y @param {Ask | null} ask */
  const put = (x, y, ask) =>
    onchange([...pattern.filter((test) => test.x !== x || test.y !== y), ...(ask ? [{ ...ask, x, y }] : [])]);
  /** @param {number} x @param {number} y */
  function step(x, y) {
    const [old, { ask }] = [
      testAt(pattern, x, y),
      options.find(({ value }) => value === subject.value) ?? options[0],
    ];
    if (!old || subjectOf(old) !== subjectOf(ask)) put(x, y, ask);
    else put(x, y, isDenial(old) ? null : { ...old, negated: !old.negated });
  }
  /** @param {number} x @param {number} y */
  function cellAt(x, y) {
    const oncontextmenu = (/** @type {Event} */ event) => {
      event.preventDefault();
      put(x, y, null);
    };
    const properties = { "data-x": x, "data-y": y, "data-repeats": "", oncontextmenu };
    return h("button", { type: "button", ...properties, onclick: () => step(x, y) });
  }
  function draw() {
    refillBoard(radius.value, () => [grid(radius.value, cellAt)]);
    for (const cell of board.querySelectorAll("button")) {
      const [x, y] = [Number(cell.dataset.x), Number(cell.dataset.y)];
      const test = testAt(pattern, x, y);
      dress(draft.app, cell, test).ariaLabel = `${x}, ${y}: ${meaning(draft.app, test)}`;
      cell.dataset.tip = meaning(draft.app, test);
    }
    options = askable(draft);
    if (!options.some(({ value }) => value === subject.value)) subject.value = options[0].value;
    refillChooser(options, () => [select(subject, { label: "What a click asks for", options })]);
  }
  radius.watch((now) => {
    const kept = pattern.filter(({ x, y }) => Math.max(Math.abs(x), Math.abs(y)) <= now);
    if (kept.length < pattern.length) onchange(kept);
    draw();
  });

  const side = h(
    "div",
    { class: "column grow" },
    chooser,
    segmented(radius, { label: "The pattern's size", options: SIZES }),
    h(
      "p",
      { class: "note" },
      "Click a cell to ask for this there, again to forbid it, and again to allow anything.",
    ),
  );
  return {
    element: h("div", { class: "row pattern-editor" }, board, side),
    /** @param {Test[]} now @param {boolean} isAnother Whether it is another rule's. */
    show(now, isAnother) {
      pattern = now;
      radius.value = Math.max(radiusOf(now), isAnother ? 1 : radius.value);
      draw();
    },
  };
}
