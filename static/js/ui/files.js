/** Getting files from the user, by dialog or by dropping. */
import { h, messageOf } from "./dom.js";
import { icon } from "./icons.js";
import { toast } from "./toast.js";

/** @param {{accept?: string, multiple?: boolean, folder?: boolean}} [options] @returns {Promise<File[]>} */
export function chooseFiles({ accept, multiple, folder } = {}) {
  const input = h("input", { type: "file", accept, multiple, webkitdirectory: folder });
  return new Promise((resolve) => {
    input.onchange = input.oncancel = () => resolve([...(input.files ?? [])]);
    input.click();
  });
}

/**
 * Takes files dropped anywhere on the page. One from inside a folder has its path as its name.
 * @param {string} invitation Shown while files are held over the page.
 * @param {(files: File[]) => unknown} handle
 */
export function onFileDrop(invitation, handle) {
  const veil = h("div", { class: "drop-veil", popover: "manual" }, icon("upload"), invitation);
  let depth = 0;
  document.body.append(veil);
  for (const type of /** @type {const} */ (["dragenter", "dragover", "dragleave", "drop"])) {
    addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      depth = type === "drop" ? 0 : depth + { dragenter: 1, dragover: 0, dragleave: -1 }[type];
      veil.togglePopover(depth > 0);
      if (type !== "drop") return;
      droppedFiles(event.dataTransfer)
        .then((files) => files.length && handle(files))
        .catch((error) => toast(messageOf(error), { kind: "error" }));
    });
  }
}

/** @param {DataTransfer} transfer */
async function droppedFiles(transfer) {
  const entries = [...transfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.some((entry) => entry.isDirectory)) return [...transfer.files];
  return (await Promise.all(entries.map(filesIn))).flat();
}

/** @param {FileSystemEntry} entry @returns {Promise<File[]>} */
async function filesIn(entry) {
  if (entry.isFile) {
    /** @type {File} */
    const file = await new Promise((...ends) => /** @type {FileSystemFileEntry} */ (entry).file(...ends));
    return [new File([file], entry.fullPath.slice(1), { type: file.type })];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  const files = [];
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const batch = await new Promise((...ends) => reader.readEntries(...ends));
    if (!batch.length) return files.flat();
    files.push(...(await Promise.all(batch.filter(({ name }) => !name.startsWith(".")).map(filesIn))));
  }
}
