/** Where and how often a rule applies, and where its tiles land. */
import { refiller } from "../tilesets/rows.js";
import { checkbox, field, iconButton, select } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { numberInput } from "../ui/numbers.js";
import { Value } from "../ui/value.js";
import { newSeed, PLAIN_RULE } from "./draft.js";

/** @import { Child } from "../ui/dom.js" */
/** @import { Draft, Rule } from "./draft.js" */

const MAX_PERIOD = 1024;
const MAX_OFFSET = 4096;
/** @type {{value: Rule["checker"], label: string}[]} */
const CHECKERS = [
  { value: "none", label: "In line" },
  { value: "rows", label: "Checkered rows" },
  { value: "columns", label: "Checkered columns" },
];
/** @type {{value: Rule["outside"], label: string}[]} */
const EDGES = [
  { value: "edge", label: "The edge cell again" },
  { value: 0, label: "Empty cells" },
  { value: "fail", label: "No match" },
];

/** @param {Child[]} children */
const row = (...children) =>
  h(
    "div",
    { class: "row" },
    ...children.map((one) => (typeof one === "string" ? h("span", { class: "dim" }, one) : one)),
  );

/** @param {Draft} draft @param {(fields: Partial<Rule>) => void} change */
export function optionsEditor(draft, change) {
  let rule = PLAIN_RULE;
  /** @type {(() => void)[]} */
  const showers = [];

  /** @template T @param {() => T} read @param {(value: T) => Partial<Rule>} write @param {(value: Value<T>) => HTMLElement} make */
  function bound(read, write, make) {
    const value = new Value(read());
    const control = make(value);
    control.addEventListener("change", () => change(write(value.value)));
    showers.push(() => value.set(read()));
    return control;
  }
  /** @param {string} label @param {number} min @param {number} max @param {() => number} read @param {(value: number) => Partial<Rule>} write */
  const number = (label, min, max, read, write) =>
    bound(read, write, (value) => numberInput(value, { label, min, max }));
  /** @param {string} label @param {() => number} read @param {(share: number) => Partial<Rule>} write */
  const percent = (label, read, write) =>
    number(
      label,
      0,
      100,
      () => Math.round(100 * read()),
      (value) => write(value / 100),
    );
  /** @param {string} label @param {() => boolean} read @param {(on: boolean) => Partial<Rule>} write */
  const tick = (label, read, write) => bound(read, write, (value) => checkbox(value, { label }));
  /** @param {"every" | "start"} name @param {string[]} labels @param {number} min */
  const pair = (name, labels, min) =>
    labels.map((label, axis) =>
      number(
        label,
        min,
        MAX_PERIOD,
        () => rule[name][axis],
        (value) => ({ [name]: rule[name].with(axis, value) }),
      ),
    );
  /** Either end takes the other with it. @param {"offset_x" | "offset_y"} name */
  function range(name) {
    const ends = ["Least", "Most"].map((word, end) =>
      number(
        `${word} offset in ${name.at(-1)}`,
        -MAX_OFFSET,
        MAX_OFFSET,
        () => rule[name][end],
        (value) => ({
          [name]: end ? [Math.min(rule[name][0], value), value] : [value, Math.max(rule[name][1], value)],
        }),
      ),
    );
    return row(ends[0], "to", ends[1], "px");
  }

  const patches = row(
    number(
      "Patch size",
      1,
      256,
      () => rule.noise?.size ?? 8,
      (size) => ({ noise: { ...rule.noise, size } }),
    ),
    "cells wide, over",
    percent(
      "Patch cover",
      () => rule.noise?.cover ?? 0.5,
      (cover) => ({ noise: { ...rule.noise, cover } }),
    ),
    "%",
  );
  const reroll = () => change({ seed: newSeed(), noise: rule.noise && { ...rule.noise, seed: newSeed() } });
  const [noiseRow, outside, edges] = [field("", patches), new Value(rule.outside), h("div")];
  const refillEdges = refiller(edges);
  edges.addEventListener("change", () => change({ outside: outside.value }));
  const element = h(
    "div",
    { class: "column rule-options" },
    field(
      "Chance",
      row(
        percent(
          "Chance",
          () => rule.chance,
          (chance) => ({ chance }),
        ),
        "%",
        iconButton({ label: "Roll again", icon: "dice", repeats: true, onclick: reroll }),
      ),
    ),
    field(
      "Noise",
      tick(
        "Only in patches",
        () => Boolean(rule.noise),
        (on) => ({ noise: on ? { seed: newSeed() } : null }),
      ),
    ),
    noiseRow,
    field(
      "Every",
      row(
        ...pair("every", ["Every so many columns", "Every so many rows"], 1),
        bound(
          () => rule.checker,
          (checker) => ({ checker }),
          (value) => select(value, { label: "Checker", options: CHECKERS }),
        ),
      ),
    ),
    field("From", row(...pair("start", ["First column", "First row"], 0))),
    field("Offset x", range("offset_x")),
    field("Offset y", range("offset_y")),
    field(
      "Opacity",
      row(
        percent(
          "Opacity",
          () => rule.opacity,
          (opacity) => ({ opacity }),
        ),
        "%",
      ),
    ),
    field("Past the edge", edges),
  );
  return {
    element,
    switches: row(
      tick(
        "Mirror x",
        () => rule.flip_x,
        (on) => ({ flip_x: on }),
      ),
      tick(
        "Mirror y",
        () => rule.flip_y,
        (on) => ({ flip_y: on }),
      ),
      tick(
        "Later rules draw here too",
        () => !rule.stops,
        (on) => ({ stops: !on }),
      ),
    ),
    /** @param {Rule} now */
    show(now) {
      rule = now;
      for (const show of showers) show();
      noiseRow.hidden = !rule.noise;
      const { app } = draft;
      const blocks = app.spec.value.blocks.filter(({ id }) => id === rule.outside || id === app.block.value);
      const options = [...EDGES, ...blocks.map(({ id, name }) => ({ value: id, label: name }))];
      outside.value = rule.outside;
      refillEdges(options, () => [select(outside, { label: "What lies past the edge", options })]);
    },
  };
}
