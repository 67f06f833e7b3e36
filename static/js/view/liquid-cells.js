/** The page's copy of the liquids in its window, kept up by the server's binary messages. */
import { Value } from "../ui/value.js";
import { CHUNK, contains, overlap, placeKey, positions, squaresUnder } from "./boxes.js";

/** @import { Connection } from "../net/connection.js" */
/** @import { Box, Cell } from "../types.js" */
/** @typedef {{x: number, y: number, width: number, height: number, cells: Uint8Array}} Override */

const MESSAGE_TYPE = 1;
const WHOLE = 0xffff;
const HEADER_BYTES = 11;

export class LiquidCells {
  /** One cell in so many is known, each way. */
  stride = 1;
  /** The chunks that have changed, for whoever draws them to take. @type {Map<number, Cell>} */
  changed = new Map();
  /** The cells that are shown in place of the world's. */
  cover = new Value(/** @type {Override | null} */ (null));
  /** @type {Map<number, {x: number, y: number, samples: Uint8Array}>} */
  #chunks = new Map();
  #onChange;

  /** @param {Connection} net @param {() => void} onChange */
  constructor(net, onChange) {
    this.#onChange = onChange;
    net.on(MESSAGE_TYPE, (message) => this.#receive(message));
  }

  /** Samples along a chunk's side. */
  get side() {
    return CHUNK / this.stride;
  }

  /** The liquid's id, or 0. In a far view it is that of a cell nearby. @param {number} x @param {number} y */
  at(x, y) {
    const chunk = this.#chunks.get(placeKey(Math.floor(x / CHUNK), Math.floor(y / CHUNK)));
    const [column, row] = [Math.floor((x % CHUNK) / this.stride), Math.floor((y % CHUNK) / this.stride)];
    return chunk?.samples[row * this.side + column] ?? 0;
  }

  /** The id that is shown in place of the world's, if one is. @param {number} x @param {number} y */
  coverAt(x, y) {
    const cover = this.cover.value;
    if (!cover || !contains([cover.x, cover.y, cover.width, cover.height], x, y)) return null;
    return cover.cells[(y - cover.y) * cover.width + x - cover.x];
  }

  /** Show other cells in a rectangle than the world has, or with null stop doing so. @param {Override | null} override */
  override(override) {
    for (const { x, y, width, height } of [this.cover.value, override].flatMap((one) => one ?? [])) {
      for (const place of positions(squaresUnder([x, y, width, height], CHUNK))) this.mark(...place);
    }
    this.cover.value = override;
    this.#onChange();
  }

  /** What to draw in a chunk, if anything. @param {number} x @param {number} y */
  shown(x, y) {
    const [real, cover, { side, stride }] = [
      this.#chunks.get(placeKey(x, y))?.samples,
      this.cover.value,
      this,
    ];
    if (!cover) return real;
    const part = overlap([cover.x, cover.y, cover.width, cover.height], [x * CHUNK, y * CHUNK, CHUNK, CHUNK]);
    if (!part[2] || !part[3]) return real;
    return (real ?? new Uint8Array(side * side)).map((id, index) => {
      const column = x * CHUNK + (index % side) * stride + (stride >> 1);
      const row = y * CHUNK + (Math.floor(index / side) + 1) * stride - 1;
      return contains(part, column, row) ? cover.cells[(row - cover.y) * cover.width + column - cover.x] : id;
    });
  }

  markAll() {
    for (const { x, y } of this.#chunks.values()) this.mark(x, y);
    this.override(this.cover.value);
  }

  /** Have a chunk drawn afresh. @param {number} x @param {number} y */
  mark(x, y) {
    this.changed.set(placeKey(x, y), [x, y]);
  }

  /** docs/scripting.md has the format. @param {DataView} message */
  #receive(message) {
    const word = (/** @type {number} */ offset) => message.getUint16(offset, true);
    const bytes = new Uint8Array(message.buffer);
    /** @type {Box} */
    const area = [word(3), word(5), word(7), word(9)];
    const isAfresh = bytes[2];
    this.stride = bytes[1];
    for (const [key, { x, y }] of this.#chunks) {
      if ((isAfresh || !contains(area, x, y)) && this.#chunks.delete(key)) this.mark(x, y);
    }
    for (let at = HEADER_BYTES; at < bytes.length; ) {
      const [x, y, count] = [word(at), word(at + 2), word(at + 4)];
      const key = placeKey(x, y);
      at += 6;
      this.mark(x, y);
      if (count === WHOLE) {
        this.#chunks.set(key, { x, y, samples: bytes.slice(at, at + this.side ** 2) });
        at += this.side ** 2;
      } else if (count) {
        const samples = this.#chunks.get(key)?.samples ?? [];
        for (let i = 0; i < count; i++) samples[word(at + 2 * i)] = bytes[at + 2 * count + i];
        at += 3 * count;
      } else this.#chunks.delete(key);
    }
    this.#onChange();
  }
}
