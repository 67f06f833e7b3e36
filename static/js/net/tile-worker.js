/** Fetches and decodes tiles, where no frame can hold that up. `tiles.js` is the page's side. */

const MOTION_SECTION = 0x6d6f5665; // "moVe"

/** @type {Map<number, AbortController>} */
const requests = new Map();

addEventListener("message", async ({ data: { id, url, cache } }) => {
  if (!url) return requests.get(id)?.abort();
  const request = new AbortController();
  requests.set(id, request);
  try {
    const response = await fetch(url, { cache, signal: request.signal });
    // A response's own `blob()` goes through another process, which takes milliseconds longer.
    const png = await response.arrayBuffer();
    const image = await createImageBitmap(new Blob([png]));
    postMessage({ id, image, motion: await motionIn(png) }, { transfer: [image] });
  } catch {
    postMessage({ id, image: null });
  }
  requests.delete(id);
});

/** What a tile's PNG says of its animated cells, if it has any. @param {ArrayBuffer} png */
async function motionIn(png) {
  const view = new DataView(png);
  for (let at = 8; at + 12 <= png.byteLength; at += 12 + view.getUint32(at)) {
    if (view.getUint32(at + 4) !== MOTION_SECTION) continue;
    const motion = JSON.parse(new TextDecoder().decode(new Uint8Array(png, at + 8, view.getUint32(at))));
    const sheet = Uint8Array.from(atob(motion.sheet), (letter) => letter.charCodeAt(0));
    return { ...motion, sheet: await createImageBitmap(new Blob([sheet])) };
  }
}
