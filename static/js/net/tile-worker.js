/** Fetches and decodes tiles, where no frame can hold that up. `tiles.js` is the page's side. */

/** @type {Map<number, AbortController>} */
const requests = new Map();

addEventListener("message", async ({ data: { id, url, cache } }) => {
  if (!url) return requests.get(id)?.abort();
  const request = new AbortController();
  requests.set(id, request);
  try {
    const response = await fetch(url, { cache, signal: request.signal });
    // A response's own `blob()` goes through another process, which takes milliseconds longer.
    const picture = await createImageBitmap(new Blob([await response.arrayBuffer()]));
    postMessage({ id, picture }, { transfer: [picture] });
  } catch {
    postMessage({ id, picture: null });
  }
  requests.delete(id);
});
