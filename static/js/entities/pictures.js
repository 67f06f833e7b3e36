/** The pixels of sprites, icons and tiles, from the world's sheets and images. */
import { h } from "../ui/dom.js";

/** @import { App } from "../app.js" */
/** @import { Box } from "../types.js" */
/** @import { Catalogue, Picture } from "./catalogue.js" */

export class Pictures {
  /** By asset. @type {Map<string, {image: HTMLImageElement, loaded: Promise<unknown>}>} */
  #files = new Map();
  #app;
  #catalogue;

  /** @param {App} app @param {Catalogue} catalogue */
  constructor(app, catalogue) {
    this.#app = app;
    this.#catalogue = catalogue;
  }

  /** The image that holds it and its part of that, unless the world no longer has it. @param {Picture} picture */
  source({ image: id, sheet: sheetId, column = 0, row = 0, columns = 1, rows = 1 }) {
    const image = this.#catalogue.tables.value.images.find((one) => one.id === id);
    if (image) return this.#part(`pictures/${id}`, image.asset, [0, 0, image.width, image.height]);
    const sheet = this.#app.spec.value.sheets.find((one) => one.id === sheetId);
    if (!sheet) return null;
    const size = sheet.cell_size;
    return this.#part(`sheets/${sheetId}`, sheet.asset, [
      column * size,
      row * size,
      columns * size,
      rows * size,
    ]);
  }

  /** A small picture for a control. @param {Picture} picture */
  icon(picture) {
    const source = this.source(picture);
    const [, , width, height] = source?.part ?? [0, 0, 1, 1];
    const canvas = h("canvas", { class: "entity-icon pixelated", width, height });
    source?.loaded.then(() => {
      if (source.image.naturalWidth)
        canvas.getContext("2d")?.drawImage(source.image, ...source.part, 0, 0, width, height);
    });
    return canvas;
  }

  /** @param {string} path @param {string} asset @param {Box} part */
  #part(path, asset, part) {
    let file = this.#files.get(asset);
    if (!file) {
      const image = h("img", { src: `${this.#app.base}/${path}.png?asset=${asset}` });
      file = { image, loaded: image.decode().then(this.#app.view.redraw, () => {}) };
      this.#files.set(asset, file);
      this.#app.track(file.loaded);
    }
    return { ...file, part };
  }
}
