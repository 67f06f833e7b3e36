/** Tiles, fetched and decoded by a worker. */

const worker = new Worker(import.meta.resolve("./tile-worker.js"));
/** @type {Map<number, (picture: ImageBitmap | null) => void>} */
const waiting = new Map();
let lastId = 0;

worker.addEventListener("message", ({ data: { id, picture } }) => {
  waiting.get(id)?.(picture);
  waiting.delete(id);
});

/**
 * Resolves to null if it cannot be had, or is aborted in time.
 * @param {string} url
 * @param {{signal: AbortSignal, cache: RequestCache}} options
 * @returns {Promise<ImageBitmap | null>}
 */
export function fetchTile(url, { signal, cache }) {
  const id = ++lastId;
  worker.postMessage({ id, url, cache });
  signal.addEventListener("abort", () => worker.postMessage({ id }));
  return new Promise((resolve) => waiting.set(id, resolve));
}
