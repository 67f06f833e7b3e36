/** Tiles, fetched and decoded by a worker. */

/** @import { MotionData } from "../view/motion.js" */
/** @typedef {{image: ImageBitmap | null, motion?: MotionData}} Fetched */

const worker = new Worker("/static/js/net/tile-worker.js");
/** @type {Map<number, (fetched: Fetched) => void>} */
const waiting = new Map();
let lastId = 0;

worker.addEventListener("message", ({ data: { id, ...fetched } }) => {
  waiting.get(id)?.(fetched);
  waiting.delete(id);
});

/**
 * The image is null if it cannot be had, or is aborted in time.
 * @param {string} url
 * @param {{signal: AbortSignal, cache: RequestCache}} options
 * @returns {Promise<Fetched>}
 */
export function fetchTile(url, { signal, cache }) {
  const id = ++lastId;
  worker.postMessage({ id, url, cache });
  signal.addEventListener("abort", () => worker.postMessage({ id }));
  return new Promise((resolve) => waiting.set(id, resolve));
}
