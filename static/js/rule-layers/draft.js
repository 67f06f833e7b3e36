/** The rules being edited. A change shows at once and is sent; the server's word follows. */
import { Value } from "../ui/value.js";

/** @import { App } from "../app.js" */
/** @import { LayerRule, LayerRules, Area } from "../net/messages.js" */
/** @typedef {import("../net/messages.js").Test} Test */
/** @typedef {import("../net/messages.js").Tile} Tile */
/** @typedef {import("../net/messages.js").Variant} Variant */
/** @typedef {Required<LayerRule>} Rule */
/** @typedef {{name: string, rules: Rule[], on: boolean, only_in?: number[] | null}} Group */
/** @typedef {{name: string, blocks: number[]}} BlockSet */
/**
 * @typedef {object} Rules
 * @property {number} source
 * @property {number} pixels
 * @property {Group[]} groups
 * @property {BlockSet[]} sets
 * @property {Area[]} areas
 * @property {number} [seed]
 */
/** @typedef {[group: number, rule: number]} Place */

/** @type {Rule} */
export const PLAIN_RULE = {
  pattern: [],
  variants: [],
  on: true,
  stops: true,
  flip_x: false,
  flip_y: false,
  chance: 1,
  seed: 0,
  every: [1, 1],
  start: [0, 0],
  checker: "none",
  noise: null,
  offset_x: [0, 0],
  offset_y: [0, 0],
  opacity: 1,
  outside: "edge",
};

export const newSeed = () => Math.floor(Math.random() * 1e7);

/** With the defaults that the server leaves out. @param {LayerRules} sent @returns {Rules} */
function inFull({ groups = [], sets = [], ...rest }) {
  const whole = (/** @type {Partial<Rule>} */ rule) => ({ ...PLAIN_RULE, ...rule });
  return {
    areas: [],
    ...rest,
    groups: groups.map((group) => ({
      on: true,
      ...group,
      rules: (group.rules ?? []).map(whole),
    })),
    sets: sets.map((set) => ({ blocks: [], ...set })),
  };
}

export class Draft {
  #unanswered = 0;

  /** @param {App} app @param {number} id The layer's. */
  constructor(app, id) {
    this.app = app;
    this.id = id;
    this.rules = new Value(inFull(/** @type {LayerRules} */ (this.layer?.rules)));
    this.stop = app.spec.watch(() => this.#follow());
  }

  get layer() {
    return this.app.spec.value.layers.find(({ id }) => id === this.id);
  }

  /** Empty once the layer is gone. */
  get name() {
    return this.layer?.name ?? "";
  }

  /** @param {Partial<Pick<Rules, "groups" | "sets" | "seed" | "areas">>} fields */
  async change(fields) {
    this.rules.value = { ...this.rules.value, ...fields };
    this.#unanswered++;
    await this.app.do("set_rules", { layer: this.name, ...fields });
    this.#unanswered--;
    this.#follow();
  }

  /** @param {number} place @param {Partial<Group>} fields */
  changeGroup(place, fields) {
    const { groups } = this.rules.value;
    return this.change({ groups: groups.with(place, { ...groups[place], ...fields }) });
  }

  /** @param {Place} place @param {Partial<Rule>} fields */
  changeRule([group, place], fields) {
    const { rules } = this.rules.value.groups[group];
    return this.changeGroup(group, { rules: rules.with(place, { ...rules[place], ...fields }) });
  }

  /** @param {Place | null} place @returns {Rule | undefined} */
  ruleAt(place) {
    return place ? this.rules.value.groups[place[0]]?.rules[place[1]] : undefined;
  }

  /** News from before the latest change would take that change back. */
  #follow() {
    if (!this.#unanswered && this.layer?.rules) this.rules.value = inFull(this.layer.rules);
  }
}
