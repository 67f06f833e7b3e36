/** The belt of things to pour and to build with: every material, and the first few blocks. */
import { Art, newPicture } from "../cenote/view/art.js";
import { element, notify } from "./hud.js";

/** @import { World } from "../cenote/world.js" */
/** @typedef {{name: string, liquid: number, block: number, icon: HTMLCanvasElement}} Item */

const BLOCKS_CARRIED = 4;

export class Belt {
  /** @type {Item[]} */
  #items = [];
  #place = 0;
  /** @type {Map<number, string>} */
  #colours = new Map();
  #art;

  /** @param {World} world @param {Art} art */
  constructor(world, art) {
    this.#art = art;
    this.#fill();
    world.on("reloaded", async () => {
      this.#art = await Art.load(world.file);
      this.#fill();
    });
  }

  get chosen() {
    return this.#items[this.#place] ?? { liquid: 0, block: 0 };
  }

  /** @param {number} place */
  choose(place) {
    if (!this.#items[place]) return;
    this.#place = place;
    this.#show();
    notify(this.#items[place].name);
  }

  /** @param {number} way */
  turn(way) {
    this.choose((this.#place + way + this.#items.length) % this.#items.length);
  }

  /** The colour of a block's crumbs. @param {number} block */
  colourOf(block) {
    if (!this.#colours.has(block)) {
      const pixel = newPicture(1, 1);
      pixel.drawImage(this.#pictureOf(block), 0, 0, 1, 1);
      this.#colours.set(block, `rgb(${pixel.getImageData(0, 0, 1, 1).data.subarray(0, 3)})`);
    }
    return this.#colours.get(block) ?? "";
  }

  #fill() {
    const { liquids, blocks } = this.#art.file.tables;
    this.#colours.clear();
    this.#items = [
      ...liquids.map(({ id, name, colour }) => ({ name, liquid: id, block: 0, icon: dropOf(colour) })),
      ...blocks
        .slice(0, BLOCKS_CARRIED)
        .map(({ id, name }) => ({ name, liquid: 0, block: id, icon: this.#pictureOf(id) })),
    ];
    element("#belt").replaceChildren(
      ...this.#items.map(({ name, icon }, place) => {
        const button = Object.assign(document.createElement("button"), { title: name, tabIndex: -1 });
        const key = Object.assign(document.createElement("small"), {
          textContent: place < 10 ? (place + 1) % 10 : "",
        });
        button.append(key, icon, name);
        button.onclick = () => this.choose(place);
        return button;
      }),
    );
    if (!this.#items[this.#place]) this.#place = 0;
    this.#show();
  }

  #show() {
    const buttons = [...element("#belt").children];
    for (const [place, button] of buttons.entries()) button.ariaPressed = String(place === this.#place);
    buttons[this.#place]?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  /** A block as it looks among its like. @param {number} id */
  #pictureOf(id) {
    const { blocks, tables } = this.#art.file;
    const block = blocks.get(id);
    const ctx = newPicture(tables.cell_size, tables.cell_size);
    if (block)
      this.#art.drawSprite(ctx, block.choices[tables.rule_tables[block.table][255]].sprites[0], 0, 0);
    return ctx.canvas;
  }
}

/** @param {string} colour */
function dropOf(colour) {
  const canvas = Object.assign(document.createElement("canvas"), { className: "drop", width: 1, height: 1 });
  canvas.style.background = colour;
  return canvas;
}
