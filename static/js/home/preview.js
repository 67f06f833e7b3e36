/** A picture of the world that an order would make: first its bare terrain, which is quick, then all of it. */
import { h, messageOf, sentence } from "../ui/dom.js";
import { fetchPicture } from "../ui/http.js";

/** @typedef {{size: number[]}} Order */

/** How long an order must stand before the slow picture is asked for. */
const STEADY_MS = 200;

export class Preview {
  #canvas = h("canvas", { role: "img", "aria-label": "Preview of the world" });
  #caption = h("figcaption", { class: "note", role: "status" });
  element = h("figure", { class: "preview" }, h("div", {}, this.#canvas), this.#caption);
  /** @type {Order | null} */
  #wanted = null;
  #maxCells;

  /** @param {number} maxCells Past this, a world is previewed as terrain only. */
  constructor(maxCells) {
    this.#maxCells = maxCells;
  }

  /** @param {Order} order */
  show(order) {
    this.#wanted = order;
    if (this.element.ariaBusy) return;
    this.element.ariaBusy = "true";
    // One gesture may change several things, such as both sides.
    queueMicrotask(() => this.#catchUp());
  }

  stop() {
    this.#wanted = null;
  }

  /** One request at a time, however fast a knob is dragged, since the server cannot drop one. */
  async #catchUp() {
    for (let order = null; this.#wanted && order !== this.#wanted; ) {
      order = this.#wanted;
      await this.#follow(order).catch((error) => {
        this.#canvas.hidden = true;
        this.#say(sentence(messageOf(error)), "error");
      });
    }
    this.element.ariaBusy = null;
  }

  /** @param {Order} order */
  async #follow(order) {
    this.#say("Drawing…");
    await this.#draw({ ...order, terrain_only: true });
    if (order.size[0] * order.size[1] > this.#maxCells)
      return this.#say("The terrain only. Structures, pools and plants are added when it is made.");
    await new Promise((resolve) => setTimeout(resolve, STEADY_MS));
    if (order !== this.#wanted) return;
    await this.#draw(order);
    this.#say("This is the world that will be made.");
  }

  /** @param {object} json */
  async #draw(json) {
    const picture = await fetchPicture("/api/recipes/preview", { json });
    Object.assign(this.#canvas, { width: picture.width, height: picture.height, hidden: false });
    this.#canvas.classList.toggle("pixelated", Math.max(picture.width, picture.height) < 300);
    this.#canvas.getContext("2d")?.drawImage(picture, 0, 0);
    picture.close();
  }

  /** @param {string} text */
  #say(text, kind = "note") {
    Object.assign(this.#caption, { textContent: text, className: kind });
  }
}
