/** Turns the keys and the pointer into `steer` commands. */
import { h } from "../ui/dom.js";

/** @import { App } from "../app.js" */
/** @import { Pointer } from "../types.js" */

/** By their place on the keyboard, so that they lie together in any layout. @type {Record<string, string>} */
const KEYS = {
  KeyA: "left",
  ArrowLeft: "left",
  KeyD: "right",
  ArrowRight: "right",
  KeyW: "jump",
  ArrowUp: "jump",
  Space: "jump",
  KeyS: "dive",
  ArrowDown: "dive",
  KeyX: "dig",
};
const LEGEND = { Run: ["A", "D"], "Jump, swim, climb": ["Space"], "Dive, drop": ["S"], Dig: ["Click", "X"] };

export const legend = () =>
  Object.entries(LEGEND).map(([intent, keys]) =>
    h(
      "span",
      { class: "row playtest-keys" },
      ...keys.map((key) => h("kbd", {}, key)),
      h("span", { class: "dim" }, intent),
    ),
  );

export class Steering {
  /** The way that the keys run: -1, 0 or 1. */
  run = 0;
  /** The keys that are down, in the order of their pressing. @type {Set<string>} */
  #held = new Set();
  /** @type {Pointer | null} */
  #pointer = null;
  #sent = "";
  #app;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
  }

  /** Returns whether it is one of the character's keys. @param {KeyboardEvent} event */
  key({ type, code }) {
    if (!(code in KEYS)) return false;
    if (type === "keydown") this.#held.add(code);
    else this.#held.delete(code);
    this.#send();
    return true;
  }

  /** @param {Pointer} pointer */
  point = (pointer) => {
    this.#pointer = pointer;
    this.#send();
  };

  letGo() {
    this.#held.clear();
    [this.#pointer, this.#sent] = [null, ""];
    this.#send();
  }

  #send() {
    const intents = [...this.#held].map((code) => KEYS[code]);
    const way = intents.findLast((intent) => intent === "left" || intent === "right");
    this.run = way ? (way === "left" ? -1 : 1) : 0;
    const aimed = intents.includes("dig") ? null : this.#pointer;
    const fields = {
      run: this.run,
      jump: intents.includes("jump"),
      dive: intents.includes("dive"),
      dig: intents.includes("dig") || Boolean(aimed?.dragging),
      aim: aimed?.cell.map((place) => place + 0.5),
    };
    if (JSON.stringify(fields) === this.#sent) return;
    this.#sent = JSON.stringify(fields);
    this.#app.do("steer", fields);
  }
}
