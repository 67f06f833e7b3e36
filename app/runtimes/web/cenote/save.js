/** Saves: the chunks that have changed since the data file, and the step. */
import { Chunks, ENTITIES, LIQUIDS, pack, unpack } from "./chunks.js";
import { CenoteError, GameFile, piped, VERSION, viewOf } from "./game-file.js";

const SAVE = { mark: "CENOTESV", name: "save" };

/** @param {GameFile} file @param {Chunks} chunks @param {number} step */
export async function writeSave(file, chunks, step) {
  const { name, edition, width, height, seed } = file.tables;
  const body = section("HEAD", [JSON.stringify({ name, edition, width, height, seed, step })]);
  for (const [plane, records] of chunks.changes()) {
    if (plane !== ENTITIES) body.push(...section("PLAN", planeParts(plane, records)));
  }
  const packed = await piped(body, new CompressionStream("gzip"));
  const save = new Blob([SAVE.mark, words([VERSION, new Blob(body).size]), packed]);
  return new Uint8Array(await save.arrayBuffer());
}

/** The file's chunks with a save's on top of them. @param {GameFile} file @param {Uint8Array} bytes */
export async function readSave(file, bytes) {
  const { tables, planes } = await GameFile.read(bytes, SAVE);
  const { width, height, seed, layers } = file.tables;
  if (tables.width !== width || tables.height !== height || tables.seed !== seed) {
    throw new CenoteError("This is a save of another world.");
  }
  // The save may be of an edition with other layers and liquids.
  const chunks = new Chunks(file);
  /** @param {Uint8Array} record */
  const knownLiquids = (record) => pack(unpack(record).map((id) => (file.liquids.has(id) ? id : 0)));
  for (const plane of planes.values()) {
    if (plane.id !== LIQUIDS && !layers.some(({ id }) => id === plane.id)) continue;
    for (const number of plane.numbers) {
      const record = plane.record(number);
      chunks.setRecord(plane.id, number, plane.id === LIQUIDS ? knownLiquids(record) : record);
    }
  }
  return { chunks, step: tables.step };
}

/** @param {number} plane @param {Map<number, Uint8Array>} records @returns {BlobPart[]} */
function planeParts(plane, records) {
  const sorted = [...records].sort(([one], [other]) => one - other);
  const starts = [0];
  for (const [place, [, record]] of sorted.entries()) starts.push(starts[place] + record.length);
  const index = words([plane, sorted.length, ...sorted.map(([number]) => number), ...starts]);
  return [index, ...sorted.map(([, record]) => record.slice())];
}

/** @param {string} tag @param {BlobPart[]} parts @returns {BlobPart[]} */
function section(tag, parts) {
  const content = new Blob(parts);
  return [tag, words([content.size]), content];
}

/** @param {number[]} numbers */
function words(numbers) {
  const bytes = new Uint8Array(4 * numbers.length);
  for (const [at, number] of numbers.entries()) viewOf(bytes).setUint32(4 * at, number, true);
  return bytes;
}
