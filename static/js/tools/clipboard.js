/** The last clip copied. The browser keeps it, so it reaches every tab and world, and may be large. */

const [STORE, KEY] = ["clipboard", "clip"];

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
const outcome = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** @template T @param {(store: IDBObjectStore) => IDBRequest<T>} use */
async function withStore(use) {
  const opening = indexedDB.open("cenote.clipboard");
  opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
  const database = await outcome(opening);
  const request = use(database.transaction(STORE, "readwrite").objectStore(STORE));
  return outcome(request).finally(() => database.close());
}

/** @param {string | undefined} clip */
export const keepClip = (clip) => withStore((store) => store.put(clip, KEY));

/** @returns {Promise<string | undefined>} */
export const keptClip = () => withStore((store) => store.get(KEY));
