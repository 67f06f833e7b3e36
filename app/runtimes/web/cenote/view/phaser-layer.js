/** One layer in a Phaser scene: an image for each of its pictures that the camera sees. */
import { newPicture } from "./art.js";

/** @import { Box } from "../chunks.js" */
/** @import { Picture } from "./art.js" */
/** @import { LayerPicture } from "./layer-picture.js" */

let textureCount = 0;

export class PhaserLayer {
  /** @type {Map<Picture, {texture: any, version: number}>} */
  #textures = new Map();
  /** @type {any[]} */
  #images = [];
  #scene;
  #source;
  #depth;

  /** @param {any} scene @param {LayerPicture} source @param {number} depth */
  constructor(scene, source, depth) {
    this.#scene = scene;
    this.#source = source;
    this.#depth = depth;
  }

  /** @param {Box} view In cells. @param {number[]} cellPixels @param {number} ms */
  show(view, [across, down], ms) {
    const [scene, source] = [this.#scene, this.#source];
    const { opacity, parallax } = source.layer;
    const middle = { x: view.x + view.width / 2, y: view.y + view.height / 2 };
    const shown = [...source.covering(view, source.shiftAt(middle), ms)];
    // The scroll factor adds the rest of the shift, once the camera has moved in this frame.
    const { width, height } = scene.cameras.main;
    const shift = source.shiftAt({ x: width / 2 / across, y: height / 2 / down });
    for (const [at, { picture, box, version }] of shown.entries()) {
      const key = this.#keyOf(picture, version);
      this.#images[at] ??= scene.add.image(0, 0, key).setOrigin(0).setDepth(this.#depth).setAlpha(opacity);
      this.#images[at]
        .setTexture(key)
        .setScrollFactor(...parallax)
        .setPosition((box.x + shift.x) * across, (box.y + shift.y) * down)
        .setDisplaySize(box.width * across, box.height * down);
    }
    this.#keepOnly(shown.map(({ picture }) => picture));
  }

  destroy() {
    this.#keepOnly([]);
  }

  /** @param {Picture} picture @param {number} version */
  #keyOf(picture, version) {
    const known = this.#textures.get(picture);
    const texture = known?.texture ?? newTexture(this.#scene, picture);
    if (known && known.version !== version) texture.refresh();
    this.#textures.set(picture, { texture, version });
    return texture.key;
  }

  /** @param {Picture[]} pictures One for each image in use. */
  #keepOnly(pictures) {
    for (const image of this.#images.splice(pictures.length)) image.destroy();
    const kept = new Set(pictures);
    for (const [picture, { texture }] of this.#textures) {
      if (kept.has(picture)) continue;
      this.#scene.textures.remove(texture.key);
      this.#textures.delete(picture);
    }
  }
}

/** @param {any} scene @param {Picture} picture */
export function newTexture(scene, picture) {
  if (picture instanceof HTMLCanvasElement)
    return scene.textures.addCanvas(`cenote-${textureCount++}`, picture);
  const ctx = newPicture(picture.width, picture.height);
  ctx.drawImage(picture, 0, 0);
  return scene.textures.addCanvas(`cenote-${textureCount++}`, ctx.canvas);
}
