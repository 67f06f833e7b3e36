/** What happens to the world's file: it is renamed, replaced by another program, or gone. */
import { button, iconButton } from "../ui/controls.js";
import { ask } from "../ui/dialog.js";
import { h, sentence } from "../ui/dom.js";
import { api } from "../ui/http.js";

/** @import { App } from "../app.js" */
/** @import { FileNews } from "../types.js" */

const REPLACED_KEY = "cenote.replaced";

/** @param {App} app */
export function installWorldFile(app) {
  app.actions.add({
    id: "world.rename",
    label: "Rename…",
    icon: "pencil",
    menu: "world",
    group: 2,
    run: () => askForName(app, "rename", "Rename the world", "Rename"),
  });
  const [gone, replaced] = [goneBanner(app), replacedBanner(app)];
  app.slots.stage.append(gone.element, replaced);
  // A different world has taken the file's place, and the page was loaded again for it.
  replaced.hidden = sessionStorage.getItem(REPLACED_KEY) !== app.identity;
  sessionStorage.removeItem(REPLACED_KEY);

  /** @type {number | undefined} */
  let replacements;
  /** @type {string | null} */
  let problem = null;
  app.net.on("file", (/** @type {FileNews} */ file) => {
    gone.show(file.problem);
    if (file.replacements > (replacements ?? Infinity)) replaced.hidden = false;
    // The two banners share a place, and a file that is gone holds nothing.
    if (file.problem) replaced.hidden = true;
    replacements = file.replacements;
    if (file.problem !== problem) app.net.saveError.value = file.problem;
    problem = file.problem;
    if (file.identity !== app.identity) sessionStorage.setItem(REPLACED_KEY, file.identity);
    if (file.identity !== app.identity || file.name !== app.name) reopenAs(app, file.name);
  });
}

/** @param {App} app @param {string} name */
async function reopenAs({ net }, name) {
  do await net.caughtUp();
  while (net.unsaved.value);
  history.replaceState(null, "", `/worlds/${encodeURIComponent(name)}/${location.hash}`);
  location.reload();
}

/** @param {App} app @param {"rename" | "rescue"} route @param {string} title @param {string} verb */
function askForName(app, route, title, verb) {
  const run = (/** @type {string} */ name) => api(`/api${app.base}/${route}`, { json: { name } });
  return ask({ title, label: "Name", value: app.name, verb, run });
}

/** @param {App} app */
function goneBanner(app) {
  const text = h("span");
  const save = button({
    label: "Save it again…",
    kind: "primary",
    tip: "Write the world as it is here to a new file",
    onclick: () => askForName(app, "rescue", "Save the world to a new file", "Save"),
  });
  const element = h("div", { id: "gone", class: "banner", role: "alert", hidden: true }, text, save);
  /** @param {string | null} problem */
  function show(problem) {
    element.hidden = !problem;
    text.textContent = problem && `${sentence(problem)}. The world is still here, but takes no edits.`;
  }
  return { element, show };
}

/** @param {App} app */
function replacedBanner(app) {
  const text = `Another program has replaced ${app.name}.cenote. This is what the file holds now.`;
  const dismiss = iconButton({
    label: "Dismiss",
    icon: "close",
    onclick: () => element.toggleAttribute("hidden"),
  });
  /** @type {HTMLElement} */
  const element = h("div", { id: "replaced", class: "banner", role: "status" }, text, dismiss);
  return element;
}
