/** Reading and checking the data file. Cenote's docs/game-file.md describes it. */
import { Shapes } from "./shapes.js";

/** @import { Tables } from "./tables.js" */
/** @typedef {{mark: string, name: string}} Kind */
/** @typedef {{tag: string, bytes: Uint8Array<ArrayBuffer>}} Section */

export const VERSION = 1;
export const ENVELOPE_SIZE = 16;
/** @type {Kind} */
export const GAME_FILE = { mark: "CENOTEGM", name: "game file" };

/** A file that cannot be used. The message says why. */
export class CenoteError extends Error {
  name = "CenoteError";
}

export class GameFile {
  /** @param {Uint8Array} bytes @param {Kind} kind */
  static async read(bytes, kind = GAME_FILE) {
    if (!hasMark(bytes, kind)) throw new CenoteError(`This is not a Cenote ${kind.name}.`);
    const version = bytes.length < ENVELOPE_SIZE ? VERSION : viewOf(bytes).getUint32(8, true);
    if (version > VERSION) {
      throw new CenoteError(`This ${kind.name} was made by a newer Cenote. Export the runtime again.`);
    }
    try {
      const body = await piped([bytes.slice(ENVELOPE_SIZE)], new DecompressionStream("gzip"));
      if (body.length !== viewOf(bytes).getUint32(12, true)) throw new RangeError("wrong length");
      return new GameFile(sectionsOf(body));
    } catch (cause) {
      throw new CenoteError(`This ${kind.name} is damaged.`, { cause });
    }
  }

  /** @param {Section[]} sections */
  constructor(sections) {
    /** @param {string} tag */
    const find = (tag) => sections.find((section) => section.tag === tag)?.bytes ?? new Uint8Array();
    /** @type {Tables} */
    this.tables = JSON.parse(textOf(find("HEAD")));
    /** The tables' rows, by id. */
    this.blocks = new Map(this.tables.blocks?.map((block) => [block.id, block]));
    this.liquids = new Map(this.tables.liquids?.map((liquid) => [liquid.id, liquid]));
    /** By name. */
    this.kinds = new Map(this.tables.kinds?.map((kind) => [kind.name, kind]));
    this.shapes = new Shapes(this.blocks);
    /** A PNG of the sprites. */
    this.atlas = find("ATLS");
    /** A PNG of the entities' pictures. */
    this.figures = find("FIGS");
    const images = sections.filter(({ tag }) => tag === "IMAG");
    /** A PNG for each image layer, by its id. */
    this.images = new Map(images.map(({ bytes }) => [viewOf(bytes).getInt32(0, true), bytes.subarray(4)]));
    this.planes = new Map(planesOf(sections).map((plane) => [plane.id, plane]));
  }
}

/** The chunks of a tile layer, of the liquids or of the entities, still packed. */
export class Plane {
  #starts;
  #records;

  /** @param {Uint8Array} bytes */
  constructor(bytes) {
    const view = viewOf(bytes);
    const count = view.getUint32(4, true);
    const index = Uint32Array.from({ length: 2 * count + 1 }, (_, at) => view.getUint32(8 + 4 * at, true));
    this.id = view.getInt32(0, true);
    /** The chunks that are not empty, rising. */
    this.numbers = index.subarray(0, count);
    this.#starts = index.subarray(count);
    this.#records = bytes.subarray(8 + index.byteLength);
    if (this.#starts[count] !== this.#records.length) throw new RangeError("a plane is cut short");
  }

  /** @param {number} number @returns {Uint8Array} No bytes if the chunk is empty. */
  record(number) {
    let [low, high] = [0, this.numbers.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.numbers[middle] < number) low = middle + 1;
      else high = middle;
    }
    if (this.numbers[low] !== number) return new Uint8Array();
    return this.#records.subarray(this.#starts[low], this.#starts[low + 1]);
  }
}

/** @param {Uint8Array<ArrayBuffer>} body @returns {Section[]} */
export function sectionsOf(body) {
  const sections = [];
  for (let start = 0; start < body.length; ) {
    const end = start + 8 + viewOf(body).getUint32(start + 4, true);
    if (end > body.length) throw new RangeError("a section is cut short");
    sections.push({ tag: textOf(body.subarray(start, start + 4)), bytes: body.subarray(start + 8, end) });
    start = end;
  }
  return sections;
}

/** @param {Section[]} sections */
export function planesOf(sections) {
  return sections.filter(({ tag }) => tag === "PLAN").map(({ bytes }) => new Plane(bytes));
}

/** @param {Uint8Array} bytes @param {Kind} kind */
export function hasMark(bytes, kind) {
  return textOf(bytes.subarray(0, kind.mark.length)) === kind.mark;
}

/** @param {BlobPart[]} parts @param {CompressionStream | DecompressionStream} through */
export async function piped(parts, through) {
  return new Uint8Array(await new Response(new Blob(parts).stream().pipeThrough(through)).arrayBuffer());
}

/** @param {Uint8Array} bytes */
export function textOf(bytes) {
  return new TextDecoder().decode(bytes);
}

/** @param {Uint8Array} bytes */
export function viewOf(bytes) {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
}
