/** From an edit to the game: folders that the server keeps up to date, and the live link. */
import { button, checkbox, field, iconButton, segmented, textInput } from "../ui/controls.js";
import { count, h, messageOf, sentence } from "../ui/dom.js";
import { api } from "../ui/http.js";
import { toast } from "../ui/toast.js";
import { Value } from "../ui/value.js";

/** @import { App } from "../app.js" */
/**
 * @typedef {object} Remembered
 * @property {string} out
 * @property {string} folder
 * @property {string} format
 * @property {string | null} engine
 * @property {boolean} linked
 * @property {string | null} error
 */
/**
 * @typedef {object} Links
 * @property {Remembered[] | null} exports Null on a shared server, which links no folders.
 * @property {string | null} key The live link's, while that is on.
 * @property {number} games
 */

const POLL_MS = 1000;

/** @param {App} app @returns {Promise<Links>} */
export const fetchLinks = (app) => api(`/api${app.base}/links`);

/**
 * Keeps `links` current until `closed`.
 * @param {App} app
 * @param {Value<Links>} links
 * @param {Promise<void>} closed
 */
export function followLinks(app, links, closed) {
  const timer = setInterval(async () => {
    const before = links.value;
    const now = await fetchLinks(app).catch(() => before);
    if (links.value === before && JSON.stringify(now) !== JSON.stringify(before)) links.value = now;
  }, POLL_MS);
  closed.then(() => clearInterval(timer));
}

/**
 * Says when a linked folder stops being written, which nobody would see with the dialog closed.
 * @param {App} app
 */
export function warnOfBrokenLinks(app) {
  /** @type {string | null | undefined} */
  let told;
  // Leaving for the game is when it matters.
  addEventListener("blur", async () => {
    const broken = (await fetchLinks(app).catch(() => null))?.exports?.find(({ error }) => error)?.error;
    if (broken && broken !== told) toast(`A linked folder is out of date: ${broken}`, { kind: "error" });
    told = broken;
  });
}

/** Where the export goes. `folder` gives null for a download. @param {App} app @param {Value<Links>} links */
export function destinationControls(app, links) {
  const { exports } = links.value;
  if (!exports) return { controls: [], isLinking: new Value(false), folder: () => null };
  const isLinking = new Value(exports.some(({ linked }) => linked));
  const path = new Value(exports.at(-1)?.folder ?? "");
  const options = [
    { value: false, label: "Download" },
    { value: true, label: "Linked folder" },
  ];
  const input = textInput(path, { label: "Folder", placeholder: "The full path of your game's folder" });
  const typed = field("Folder", input, "Written now, and again after every edit.");
  isLinking.watch((now) => Object.assign(typed, { hidden: !now }));
  const choice = segmented(isLinking, { label: "Destination", options });
  choice.addEventListener("click", () => input.focus());

  const list = h("div", { class: "export-links", role: "list", "aria-label": "Linked folders" });
  const listed = field("Linked", list);
  links.watch((now) => {
    const linked = now.exports?.filter((each) => each.linked) ?? [];
    list.replaceChildren(...linked.map((each) => linkRow(app, links, each)));
    listed.hidden = !linked.length;
  });
  return {
    controls: [field("To", choice), typed, listed],
    isLinking,
    folder: () => (isLinking.value ? path.value : null),
  };
}

/** @param {App} app @param {Value<Links>} links @param {Remembered} link */
function linkRow(app, links, { out, error }) {
  const unlink = async () =>
    links.set(await api(`/api${app.base}/links`, { method: "DELETE", json: { out } }));
  const text = h("span", { class: "grow" }, out, error && h("div", { class: "error" }, sentence(error)));
  const remove = button({ label: "Unlink", tip: "Stop writing it. The files stay.", onclick: unlink });
  return h("div", { class: "row", role: "listitem" }, text, remove);
}

/** @param {App} app @param {Value<Links>} links @param {Value<string>} engine */
export function liveLinkControl(app, links, engine) {
  const on = new Value(Boolean(links.value.key));
  const address = new Value("");
  const input = Object.assign(textInput(address, { label: "Live link address" }), { readOnly: true });
  input.classList.add("grow");
  async function copy() {
    input.select();
    await navigator.clipboard.writeText(address.value);
    toast("Copied");
  }
  const copier = navigator.clipboard && iconButton({ label: "Copy", icon: "copy", onclick: copy });
  const note = h("span", { class: "note" });
  const details = h("div", { class: "column" }, h("div", { class: "row" }, input, copier), note);
  const box = checkbox(on, { label: "Show each stroke in the running game" });
  const control = field("Live link", h("div", { class: "column" }, box, details));
  control.classList.add("export-live");

  function show() {
    const { key, games } = links.value;
    const socket = `${location.origin.replace("http", "ws")}${app.base}/link?key=${key}`;
    const isWeb = engine.value === "web";
    on.value = Boolean(key);
    if (key) address.value = isWeb ? `?link=${encodeURIComponent(socket)}` : socket;
    else address.value = "";
    const advice = isWeb ? "Add this to the game's address." : "Paste this into CenoteWorld's Live Link.";
    note.textContent = games ? `${count(games, "game")} connected.` : advice;
    details.hidden = !key;
    control.hidden = engine.value === "unity";
  }
  links.watch(show);
  engine.watch(show);
  box.addEventListener("change", async () => {
    try {
      links.value = await api(`/api${app.base}/live-link`, { method: "PUT", json: { on: on.value } });
    } catch (error) {
      show();
      toast(messageOf(error), { kind: "error" });
    }
  });
  return control;
}
