/** The editor of an entity's custom properties. */
import { button, iconButton, textInput } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { Value } from "../ui/value.js";

/** What is typed is JSON if it reads as that, without loss, and otherwise text. @param {string} text */
function parse(text) {
  try {
    const value = JSON.parse(text);
    return typeof value === "number" && Math.abs(value) > Number.MAX_SAFE_INTEGER ? text : value;
  } catch {
    return text;
  }
}

/** The text that `parse` reads as the value, on one line. @param {unknown} value */
const format = (value) =>
  typeof value === "string" && parse(value) === value && !/[\r\n]/.test(value)
    ? value
    : JSON.stringify(value);

/** @param {(properties: Record<string, unknown>) => unknown} save */
export function propertyEditor(save) {
  /** A row without a name is not saved. @type {Map<HTMLElement, {name: Value<string>, text: Value<string>}>} */
  const rows = new Map();
  const list = h("div", { class: "entity-properties", onchange: commit });
  const problem = h("p", { class: "error", role: "alert", hidden: true });
  const onclick = () => addRow("", "").querySelector("input")?.focus();
  const adder = button({ label: "Add a property", icon: "plus", kind: "quiet", onclick });
  /** The properties as last sent or received, in JSON. */
  let known = "";

  /** @param {string} named @param {string} written */
  function addRow(named, written) {
    const [name, text] = [new Value(named), new Value(written)];
    function remove() {
      rows.delete(row);
      row.remove();
      commit();
    }
    const row = h(
      "div",
      { class: "row" },
      textInput(name, { label: "Property name", placeholder: "name" }),
      textInput(text, { label: "Property value", placeholder: "value" }),
      iconButton({ label: "Remove the property", icon: "close", onclick: remove }),
    );
    rows.set(row, { name, text });
    return list.appendChild(row);
  }

  function commit() {
    const named = [...rows.values()].filter(({ name }) => name.value.trim());
    const names = named.map(({ name }) => name.value.trim());
    const doubled = names.find((name, place) => names.indexOf(name) < place);
    Object.assign(problem, { hidden: !doubled, textContent: `Two properties are called “${doubled}”.` });
    const properties = Object.fromEntries(named.map(({ text }, place) => [names[place], parse(text.value)]));
    if (doubled || JSON.stringify(properties) === known) return;
    known = JSON.stringify(properties);
    save(properties);
  }

  /** @param {Record<string, unknown>} properties */
  function show(properties) {
    if (JSON.stringify(properties) === known) return;
    known = JSON.stringify(properties);
    problem.hidden = true;
    rows.clear();
    list.replaceChildren();
    for (const [name, value] of Object.entries(properties)) addRow(name, format(value));
  }
  return { element: h("div", { class: "entity-property-editor" }, list, problem, adder), show };
}
