/** The block being edited. A change shows at once and is sent; the server's word follows. */
import { refresher } from "../net/refresher.js";
import { Value } from "../ui/value.js";

/** @import { App } from "../app.js" */
/** @import { Sprite } from "./sprite-pictures.js" */
/** @typedef {import("../net/messages.js").Rule} Rule */
/**
 * @typedef {object} RuleBlock
 * @property {number} id
 * @property {string} name
 * @property {Sprite[]} sprites
 * @property {Rule[]} rules
 * @property {number[]} connects
 * @property {number[]} matched How many of the 256 neighbourhoods each rule is the first to fit.
 * @property {string[]} uncovered
 */

/** The place of the sprites that are drawn where no rule fits. */
export const NO_RULE = -1;

/** @type {RuleBlock} */
const UNREAD = { id: 0, name: "", sprites: [], rules: [], connects: [], matched: [], uncovered: [] };

export class Draft {
  block = new Value(UNREAD);
  #unanswered = 0;
  #app;

  /** It follows the block that is chosen in the palette. @param {App} app */
  constructor(app) {
    this.#app = app;
    this.refresh = refresher(app, () => this.#read());
    this.stops = [app.block.watch(this.refresh), app.spec.watch(this.refresh)];
  }

  /** @param {Partial<Pick<RuleBlock, "name" | "sprites" | "rules" | "connects">>} fields */
  async change(fields) {
    this.block.value = { ...this.block.value, ...fields };
    this.#unanswered++;
    await this.#app.do("set_block", { block: this.block.value.id, ...fields });
    this.#unanswered--;
    this.refresh();
  }

  /** @param {number} place @param {Partial<Rule>} fields */
  changeRule(place, fields) {
    if (place === NO_RULE) return this.change(fields);
    const { rules } = this.block.value;
    return this.change({ rules: rules.with(place, { ...rules[place], ...fields }) });
  }

  /** @param {number} place */
  spritesAt(place) {
    const { sprites, rules } = this.block.value;
    return place === NO_RULE ? sprites : (rules[place]?.sprites ?? []);
  }

  async #read() {
    const answer = await this.#app.net
      .send("block_rules", { block: this.#app.block.value })
      .catch(() => null);
    // An answer from before the latest change would take that change back.
    if (!answer || this.#unanswered) return;
    const { block, matched, uncovered } = answer;
    const { id, name, sprites = [], rules = [], connects = [] } = block;
    this.block.value = { id, name, sprites, rules, connects, matched, uncovered };
  }
}
