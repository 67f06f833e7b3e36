/** The server's worlds folder, and what can be done to the worlds in it. */
import { ask, confirm } from "../ui/dialog.js";
import { messageOf } from "../ui/dom.js";
import { api } from "../ui/http.js";
import { runJob } from "../ui/jobs.js";
import { toast } from "../ui/toast.js";
import { Value } from "../ui/value.js";

/**
 * @typedef {object} Listed
 * @property {string} name
 * @property {number} changed In seconds since 1970.
 * @property {number} bytes
 * @property {number} [width]
 * @property {number} [height]
 * @property {string} [error] Why it cannot be opened.
 */
/** @typedef {{id: string, name: string, deleted_at: number}} Deleted */

/** Null until the server has answered. */
export const library = new Value(/** @type {{worlds: Listed[], deleted: Deleted[]} | null} */ (null));

/** @param {string} name */
export const addressOf = (name) => `/worlds/${encodeURIComponent(name)}/`;
/** @param {string} name */
const apiOf = (name) => `/api/worlds/${encodeURIComponent(name)}`;
/** @param {unknown} error */
const complain = (error) => toast(messageOf(error), { kind: "error" });

let latest = 0;

export async function refresh() {
  const turn = ++latest;
  const listing = await api("/api/worlds").catch(complain);
  if (!listing || turn !== latest) return;
  if (JSON.stringify(listing) !== JSON.stringify(library.value)) library.value = listing;
}

/** Shows a refusal, and then the folder as it has become. @param {() => unknown} work */
export async function attempt(work) {
  try {
    await work();
  } catch (error) {
    complain(error);
  }
  await refresh();
}

/** @param {string} name */
export function rename(name) {
  const run = (/** @type {string} */ text) => api(`${apiOf(name)}/rename`, { json: { name: text } });
  return ask({ title: `Rename ${name}`, label: "Name", value: name, verb: "Rename", run });
}

/** @param {string} name */
export async function duplicate(name) {
  const copy = await runJob(`Copying ${name}`, api(`${apiOf(name)}/duplicate`, { json: {} }));
  if (copy) toast(`Made ${copy.name}.`);
}

/** @param {string} name */
export async function moveToTrash(name) {
  const { id } = await api(apiOf(name), { method: "DELETE" });
  const action = { label: "Undo", run: () => attempt(() => takeBack(id)) };
  toast(`Moved ${name} to the trash.`, { action });
}

/** @param {string} id */
export async function takeBack(id) {
  const { name } = await api(`/api/trash/${id}/restore`, { json: {} });
  toast(`Restored as ${name}.`);
}

/** @param {Deleted[]} worlds @param {string} what */
export async function deleteForGood(worlds, what) {
  const text = `This removes ${what} from the disk. It cannot be undone.`;
  if (!(await confirm({ title: "Delete for good?", text, verb: "Delete for good", danger: true }))) return;
  for (const { id } of worlds) await api(`/api/trash/${id}`, { method: "DELETE" });
}
