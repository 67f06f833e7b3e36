/** The live link: while you develop, the editor's strokes show in the running game. */
import { AREA, CHUNK } from "./chunks.js";
import { GAME_FILE, hasMark, planesOf, sectionsOf } from "./game-file.js";

/** @import { World } from "./world.js" */

const RETRY_MS = 1000;
/** Added to a run's length, it says that the run's cells stay as they are. */
const KEEP = 128;

/**
 * @param {World} world @param {string} address As the export dialog shows it.
 * @param {(isLinked: boolean) => void} [onChange] Is told of each connection and each break.
 * @returns {() => void} Ends the link.
 */
export function link(world, address, onChange) {
  /** @type {WebSocket} */
  let socket;
  /** @type {ReturnType<typeof setTimeout>} */
  let retry;
  // A whole file takes a moment to read, and the edits after it must wait.
  let applied = Promise.resolve();
  const connect = () => {
    const url = new URL(address);
    url.searchParams.set("edition", world.file.tables.edition);
    socket = new WebSocket(url);
    socket.binaryType = "arraybuffer";
    socket.onopen = () => onChange?.(true);
    socket.onmessage = ({ data }) => {
      const bytes = new Uint8Array(data);
      applied = applied
        .then(() => (hasMark(bytes, GAME_FILE) ? world.replace(bytes) : world.applyEdit(bytes)))
        .catch(console.error);
    };
    socket.onclose = () => {
      retry = setTimeout(connect, RETRY_MS);
      onChange?.(false);
    };
  };
  connect();
  return () => {
    clearTimeout(retry);
    socket.onclose = null;
    socket.close();
  };
}

/** @param {Uint8Array<ArrayBuffer>} message */
export function* editedChunks(message) {
  for (const plane of planesOf(sectionsOf(message))) {
    for (const number of plane.numbers) yield { plane: plane.id, number, record: plane.record(number) };
  }
}

/** The x and y within its chunk, and the id, of each cell that an edit sets. @param {Uint8Array} record */
export function* editedCells(record) {
  for (let at = 0, index = 0; index < AREA; at += 3) {
    // A record of no bytes is an empty chunk.
    const [length = CHUNK, low = 0, high = 0] = record.subarray(at, at + 3);
    if (length > KEEP) index += length - KEEP;
    else
      for (const end = index + length; index < end; index++)
        yield [index & 63, index >> 6, low | (high << 8)];
  }
}
