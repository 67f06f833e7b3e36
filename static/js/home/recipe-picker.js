/** Choosing a recipe, built in or the user's own, and turning its knobs. */
import { button, field, segmented, slider } from "../ui/controls.js";
import { h, messageOf } from "../ui/dom.js";
import { chooseFiles } from "../ui/files.js";
import { api, base64 } from "../ui/http.js";
import { Value } from "../ui/value.js";

/** @typedef {{name: string, label: string, min: number, max: number}} Knob */
/** @typedef {{name?: string, toml?: string, title: string, description: string, knobs: Knob[]}} Recipe */
/** @typedef {{recipe?: string, toml?: string, knobs: Record<string, number>}} Choice */

/** More than the server takes, so that it is the one to refuse a file that is too long. */
const MOST_BYTES_SENT = 2 ** 20;

export class RecipePicker {
  /** As the server wants it in an order. */
  choice = new Value(/** @type {Choice} */ ({ knobs: {} }));
  #builtIn;
  #recipe;
  #showError;
  #tabs = h("div");

  /** @param {Recipe[]} builtIn @param {(error: unknown) => void} showError */
  constructor(builtIn, showError) {
    this.#builtIn = builtIn;
    this.#showError = showError;
    this.#recipe = new Value(builtIn[0]);
    const description = h("p", { class: "dim" });
    const knobs = h("div", { class: "column knobs" });
    const own = button({
      label: "Use a recipe file…",
      tip: "A TOML recipe of your own. You can also drop it here.",
      icon: "upload",
      kind: "quiet dim",
      onclick: async () => (await chooseFiles({ accept: ".toml" })).map((file) => this.load(file)),
    });
    this.element = h("div", { class: "column recipe" }, field("Recipe", this.#tabs), description, knobs, own);
    this.#offer(builtIn);
    this.#recipe.watch((recipe) => {
      this.choice.value = { recipe: recipe.name, toml: recipe.toml, knobs: {} };
      description.textContent = recipe.description;
      knobs.replaceChildren(...recipe.knobs.map((knob) => this.#knob(knob)));
    });
  }

  /** @param {File} file */
  async load(file) {
    try {
      const toml = await base64(file.slice(0, MOST_BYTES_SENT));
      const checked = await api("/api/recipes/check", { json: { toml } });
      const recipe = { ...checked, toml, title: checked.title || file.name };
      this.#offer([...this.#builtIn, recipe]);
      this.#recipe.value = recipe;
      this.#showError(null);
    } catch (error) {
      this.#showError(`${file.name}: ${messageOf(error)}`);
    }
  }

  /** @param {Recipe[]} recipes */
  #offer(recipes) {
    const options = recipes.map((recipe) => ({ value: recipe, label: recipe.title }));
    this.#tabs.replaceChildren(segmented(this.#recipe, { label: "Recipe", options }));
  }

  /** @param {Knob} knob */
  #knob({ name, label, min, max }) {
    const factor = new Value(1);
    const shown = h("span", { class: "number dim" });
    factor.watch((now) => {
      shown.textContent = `${Math.round(now * 100)}%`;
      this.choice.value = { ...this.choice.value, knobs: { ...this.choice.value.knobs, [name]: now } };
    });
    return field(label, h("div", { class: "row" }, slider(factor, { label, min, max }), shown));
  }
}
