/** The searchable list of all entities, and the list of their problems. */
import { refresher } from "../net/refresher.js";
import { button, segmented, select, textInput } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { count, h } from "../ui/dom.js";
import { Value } from "../ui/value.js";
import { jumpTo } from "./actions.js";
import { titleOf } from "./population.js";

/** @import { App } from "../app.js" */
/** @import { Findings } from "../net/messages.js" */
/** @import { Entities } from "./index.js" */
/** @import { Mention } from "./population.js" */

const ROW_PIXELS = 28;
/** Rows asked for at a time. Only they are in the page. */
const PAGE = 120;
const CHECK_DELAY_MS = 300;

/** Returns the buttons that open them. @param {App} app @param {Entities} entities */
export function installLists(app, entities) {
  const showing = new Value(/** @type {"all" | "problems" | null} */ (null));
  const findings = new Value(/** @type {Findings} */ ({ total: 0, problems: [] }));
  const recheck = keepChecking(
    app,
    findings,
    () => Boolean(showing.value) || app.panels.current.value === "entities",
  );
  for (const value of [app.history, app.panels.current, showing]) value.watch(recheck);

  const options = /** @type {const} */ ([
    { value: "all", label: "All" },
    { value: "problems", label: "Problems" },
  ]);
  const [all, problems] = [entityList(app, entities, showing), problemList(app, entities, findings)];
  const body = [segmented(showing, { label: "List", options }), all, problems];
  showing.watch((list) => {
    [all.hidden, problems.hidden] = [list !== "all", list !== "problems"];
  });
  /** @param {"all" | "problems"} list */
  function open(list) {
    const wasOpen = showing.value;
    showing.value = list;
    if (!wasOpen)
      openDialog({ title: "Entities", body, modal: false, width: 380 }).closed.then(() => showing.set(null));
    if (list === "all") all.querySelector("input")?.select();
  }
  const common = { menu: /** @type {const} */ ("view"), group: 4 };
  app.actions.add({
    id: "entity.list",
    label: "Find an entity",
    icon: "search",
    keys: ["Mod+F"],
    ...common,
    run: () => open("all"),
  });
  app.actions.add({
    id: "entity.problems",
    label: "List the entities' problems",
    icon: "warning",
    ...common,
    run: () => open("problems"),
  });
  const badge = button({
    label: "",
    tip: "Broken links, missing values and buried spawn points",
    onclick: () => open("problems"),
  });
  findings.watch(({ total }) => {
    badge.textContent = total ? count(total, "problem") : "No problems";
    badge.className = total ? "grow has-problems" : "grow dim";
  });
  const finder = button({
    label: "Find an entity",
    icon: "search",
    key: "Mod+F",
    kind: "grow",
    onclick: () => open("all"),
  });
  return h("div", { class: "row" }, finder, badge);
}

/** A large world takes a while to check, so it waits the longer for the edits to stop. @param {App} app @param {Value<Findings>} findings @param {() => boolean} isWanted */
function keepChecking(app, findings, isWanted) {
  let [timer, took] = [0, 0];
  async function check() {
    const began = performance.now();
    findings.value = await app.net.send("check").catch(() => findings.value);
    took = performance.now() - began;
  }
  return () => {
    clearTimeout(timer);
    if (isWanted()) timer = setTimeout(check, Math.min(5000, CHECK_DELAY_MS + 4 * took));
  };
}

/** @param {App} app @param {Entities} entities @param {Mention} entity @param {string} remark */
function entityRow(app, entities, entity, remark) {
  const { catalogue, looks, population } = entities;
  const element = h(
    "button",
    {
      class: "item",
      "aria-current": entity.id === population.selected.value,
      "data-entity": entity.id,
      onclick: () => jumpTo(app, entities, entity),
    },
    looks.icon(catalogue.kindOf(entity)),
    h("span", { class: "grow ellipsis" }, titleOf(entity)),
    h("span", { class: "note number" }, remark),
  );
  return element;
}

/** @param {Entities} entities @param {HTMLElement} list */
function markSelected({ population }, list) {
  population.selected.watch((id) => {
    for (const row of list.querySelectorAll(/** @type {"button"} */ ("[data-entity]")))
      row.ariaCurrent = String(Number(row.dataset.entity) === id);
  });
}

/** @param {App} app @param {Entities} entities @param {Value<"all" | "problems" | null>} showing */
function entityList(app, entities, showing) {
  const [text, kind] = [new Value(""), new Value("")];
  const [rows, total, filter] = [
    h("div", { class: "list" }),
    h("p", { class: "note", role: "status" }),
    h("span", { class: "row" }),
  ];
  const spacer = h("div", {}, rows);
  const scroller = h("div", { class: "entity-list" }, spacer);
  let [offset, listedKinds] = [0, ""];
  /** The page that has the rows in view well inside it. */
  const wanted = () => Math.max(0, Math.floor(scroller.scrollTop / ROW_PIXELS / (PAGE / 3)) - 1) * (PAGE / 3);

  const refresh = refresher(app, async () => {
    if (showing.value !== "all") return;
    offset = wanted();
    const ack = await app.do("find_entities", {
      text: text.value.slice(0, 200),
      kind: kind.value || null,
      offset,
      limit: PAGE,
    });
    if (!ack) return;
    const place = (/** @type {Mention} */ { name, kind, x, y }) =>
      `${name ? `${kind} · ` : ""}${Math.floor(x)}, ${Math.floor(y)}`;
    rows.replaceChildren(
      ...ack.entities.map((/** @type {Mention} */ entity) => entityRow(app, entities, entity, place(entity))),
    );
    Object.assign(spacer.style, {
      height: `${ack.total * ROW_PIXELS}px`,
      paddingTop: `${offset * ROW_PIXELS}px`,
    });
    total.textContent = `${ack.total.toLocaleString()} ${ack.total === 1 ? "entity" : "entities"}`;
    showKinds(ack.counts);
  });
  /** @param {Record<string, number>} counts */
  function showKinds(counts) {
    if (kind.value && !Object.hasOwn(counts, kind.value)) kind.value = "";
    const kinds = Object.entries(counts).map(([value, number]) => ({
      value,
      label: `${value} (${number.toLocaleString()})`,
    }));
    const options = [
      { value: "", label: "Every kind" },
      ...kinds.sort((one, other) => one.value.localeCompare(other.value)),
    ];
    if (listedKinds !== JSON.stringify(options))
      filter.replaceChildren(select(kind, { label: "Kind to list", options }));
    listedKinds = JSON.stringify(options);
  }
  for (const value of [text, kind]) value.watch(() => Object.assign(scroller, { scrollTop: 0 }));
  for (const value of [text, kind, showing, app.history]) value.watch(() => refresh());
  scroller.addEventListener("scroll", () => wanted() === offset || refresh());
  markSelected(entities, rows);

  const search = textInput(text, { label: "Search the entities", placeholder: "Name, kind, value or #id" });
  search.addEventListener("keydown", async (event) => {
    if (!["Enter", "ArrowDown", "ArrowUp"].includes(event.key)) return;
    event.preventDefault();
    await refresh();
    const current = rows.querySelector("[aria-current=true]");
    const next = event.key === "ArrowUp" ? current?.previousElementSibling : current?.nextElementSibling;
    const row = /** @type {HTMLElement | null} */ (next ?? current ?? rows.firstElementChild);
    row?.scrollIntoView({ block: "nearest" });
    row?.click();
  });
  return h(
    "div",
    { class: "column" },
    h("div", { class: "row entity-search" }, search, filter),
    scroller,
    total,
  );
}

/** @param {App} app @param {Entities} entities @param {Value<Findings>} findings */
function problemList(app, entities, findings) {
  const [rows, summary] = [
    h("div", { class: "list entity-list problems" }),
    h("p", { class: "note", role: "status" }),
  ];
  findings.watch(({ total, problems }) => {
    rows.replaceChildren(
      ...problems.map(({ fault, text, entity }) => {
        const row = entityRow(app, entities, entity, fault);
        row.append(h("span", { class: "problem-text" }, text));
        return row;
      }),
    );
    const shown = total > problems.length ? `; the first ${problems.length.toLocaleString()} are listed` : "";
    summary.textContent = total
      ? count(total, "problem") + shown
      : "No broken links, missing values or buried spawn points.";
  });
  markSelected(entities, rows);
  return h("div", { class: "column" }, rows, summary);
}
