/** The panel that shows which rule drew the inspected cell. */
import { refresher } from "../net/refresher.js";
import { iconButton } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { FLIP_DIAGONAL, FLIP_X, FLIP_Y } from "../view/flips.js";
import { patternOf, patternPicture } from "./pattern.js";
import { refiller } from "./rows.js";
import { openRuleEditor } from "./rule-editor.js";
import { spritePicture } from "./sprite-pictures.js";

/** @import { App } from "../app.js" */
/** @typedef {import("../net/messages.js").MatchedRule} Match */

const WHILE_PLAYING_MS = 200;
const FLIPS = {
  [FLIP_X]: "mirrored in X",
  [FLIP_Y]: "mirrored in Y",
  [FLIP_X | FLIP_Y]: "turned 180°",
  [FLIP_DIAGONAL | FLIP_X]: "turned 90°",
  [FLIP_DIAGONAL | FLIP_Y]: "turned 270°",
};

/** @param {App} app */
export function installMatchedRules(app) {
  const element = h("div", { class: "column" });
  const section = app.panels.add({ id: "rule", tab: "inspect", title: "Rule", order: 20, element });
  const refill = refiller(element);
  async function read() {
    const at = app.inspected.value;
    /** @type {Match[]} */
    const matches = at ? (await app.net.send("matched_rules", { at })).matches : [];
    section.hidden = !matches.length;
    refill([matches, app.spec.value.look], () => matches.map((match) => describe(app, match)));
  }
  const refresh = refresher(app, read, WHILE_PLAYING_MS);
  app.inspected.watch(refresh);
  app.spec.watch(() => app.inspected.value && refresh());
  app.net.on("dirty", () => app.inspected.value && refresh());
}

/** @param {App} app @param {Match} match */
function describe(app, { layer, block, neighbours, rule, flip, pattern, sprite }) {
  const name = app.spec.value.blocks.find(({ id }) => id === block)?.name;
  const verdict = pattern ? [`Rule ${rule + 1}`, FLIPS[flip]].filter(Boolean).join(", ") : "No rule matched";
  function onclick() {
    app.block.value = block;
    return openRuleEditor(app, rule);
  }
  /** @param {string} caption @param {Node | string} picture */
  const figure = (caption, picture) => h("div", { class: "figure note" }, picture, caption);
  return h(
    "div",
    { class: "match", role: "group", "aria-label": `Rule on ${layer}` },
    h(
      "div",
      { class: "row" },
      h("span", { class: "grow ellipsis" }, verdict, h("span", { class: "dim" }, ` · ${name} on ${layer}`)),
      iconButton({ label: "Open in the rule editor", icon: "pencil", onclick }),
    ),
    h(
      "div",
      { class: "row" },
      figure("Neighbours", patternPicture(patternOf(neighbours))),
      icon("right"),
      pattern && figure("Pattern", patternPicture(pattern)),
      pattern && icon("right"),
      sprite ? figure(pattern ? "Sprite" : "Default", spritePicture(app, sprite)) : figure("No sprite", ""),
    ),
  );
}
