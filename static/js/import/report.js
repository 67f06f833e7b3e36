/** What an import made, and what it had to change or leave out. */
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";

/** @param {{name: string, summary: string, facts: string[], notes: string[]}} report */
export function showReport({ name, summary, facts, notes }) {
  /** @param {string[]} lines */
  const items = (lines) => lines.map((line) => h("li", {}, line));
  const body = h(
    "div",
    { class: "import-report column", tabIndex: 0, role: "region", "aria-label": "Import report" },
    h("p", {}, summary),
    facts.length ? h("ul", { class: "dim" }, ...items(facts)) : null,
    h("h3", {}, notes.length ? "Changed or left out" : "Nothing was left out"),
    notes.length ? h("ul", { class: "import-notes" }, ...items(notes)) : null,
  );
  const open = () => location.assign(`/worlds/${encodeURIComponent(name)}/`);
  return openDialog({
    title: `Imported ${name}`,
    body,
    width: 560,
    dismiss: "Stay here",
    actions: [{ label: "Open world", kind: "primary", run: open }],
  }).closed;
}
