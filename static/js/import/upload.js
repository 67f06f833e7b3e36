/** The files of one import. The server keeps nothing between requests, so they go with each. */

const USEFUL =
  /\.(cenote|tm[xj]|ts[xj]|t[xj]|xml|json|ldtkl?|npz|[ct]sv|zip|png|gif|bmp|jpe?g|webp|ase(prite)?)$/i;
const MAX_FILES = 9000;
const MAX_BYTES = 1000 * 2 ** 20;

export class Upload {
  /** @type {Map<string, File>} */
  files = new Map();

  /**
   * A file replaces an earlier one of the same path. A folder's sounds, code and the like are left out.
   * @param {File[]} files
   */
  add(files) {
    const useful = files.filter((file) => USEFUL.test(file.name));
    const all = new Map(this.files);
    // With nothing useful, one file still goes, for the server to say what is wrong with it.
    for (const file of useful.length ? useful : files.slice(0, 1)) {
      all.set(file.webkitRelativePath || file.name, file);
    }
    if (all.size > MAX_FILES || [...all.values()].reduce((sum, file) => sum + file.size, 0) > MAX_BYTES) {
      throw new Error(
        `An upload is at most ${MAX_FILES.toLocaleString("en")} files and 1,000 MB. ` +
          "Choose only the map and the files that it uses, or run cenote import.",
      );
    }
    this.files = all;
  }

  /** @param {Record<string, string>} fields */
  form(fields) {
    const form = new FormData();
    for (const [name, value] of Object.entries(fields)) form.append(name, value);
    for (const [path, file] of this.files) form.append("files", file, path);
    return form;
  }
}
