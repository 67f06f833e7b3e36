/** Requests to the server. A refusal is thrown with the server's own words. */
import { h } from "./dom.js";

/** @typedef {RequestInit & {json?: unknown}} RequestOptions */

/** @param {string} path @param {RequestOptions} [options] */
export async function request(path, { json, ...options } = {}) {
  const sent =
    json === undefined
      ? {}
      : { method: "POST", body: JSON.stringify(json), headers: { "Content-Type": "application/json" } };
  const response = await fetch(path, { ...sent, ...options }).catch((error) => {
    throw options.signal?.aborted ? error : new Error("The server cannot be reached.");
  });
  if (response.ok) return response;
  const refusal = await response.json().catch(() => ({}));
  throw new Error(refusal.error ?? `The server answered ${response.status} ${response.statusText}.`);
}

/** @param {string} path @param {RequestOptions} [options] @returns {Promise<any>} */
export async function api(path, options) {
  // On a page reached by Back, the browser would answer from its cache however old that is.
  return (await request(path, { cache: "no-store", ...options })).json();
}

/** @param {string} path @param {RequestOptions} [options] */
export const fetchPicture = async (path, options) =>
  createImageBitmap(await (await request(path, options)).blob());

/** @param {string} href @param {string} [name] By default the server names the file. */
export const download = (href, name = "") => h("a", { href, download: name }).click();

/** @param {Blob} blob @returns {Promise<string>} */
export function base64(blob) {
  const reader = new FileReader();
  return new Promise((resolve, reject) => {
    reader.onload = () => resolve(String(reader.result).replace(/^.*,/s, ""));
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob);
  });
}
