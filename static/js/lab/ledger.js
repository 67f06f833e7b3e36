/** The charts of a run, and the ledger of where its liquid came from and went. */

import { refresher } from "../net/refresher.js";
import { segmented } from "../ui/controls.js";
import { count, h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { remembered, Value } from "../ui/value.js";
import { Chart, swatch } from "./chart.js";
import { PHASE_COLOURS } from "./moves.js";

/** @import { App } from "../app.js" */
/** @import { Accounts } from "../net/messages.js" */
/** @import { Runner } from "./runner.js" */

const COLUMNS = /** @type {const} */ (["start", "painted", "converted", "given", "taken", "drained", "now"]);
const TIPS = {
  given: "By springs",
  taken: "By sinks",
  converted: "By reactions and fading",
  painted: "Net of erasing",
};
const SAMPLES = 250;

/**
 * @param {App} app
 * @param {Runner} runner
 */
export function installLedger(app, runner) {
  const ledger = new Value(/** @type {Accounts | null} */ (null));
  const verdict = h("p", { class: "note lab-verdict" });
  const table = h("table", { class: "lab-ledger number", "aria-label": "Ledger" });

  const refresh = refresher(
    app,
    async () => {
      if (app.panels.current.value !== "lab") return;
      const answer = await app.do("ledger", { samples: SAMPLES, wait: false });
      if (!answer || "liquids" in answer) {
        ledger.value = answer;
        return;
      }
      verdict.textContent = `Counting the world's liquids: ${Math.floor(100 * answer.counted)}%`;
      refresh();
    },
    200,
  );

  ledger.watch((shown) => {
    if (!shown) return;
    const columns = columnsOf(shown);
    const tips = /** @type {Record<string, string>} */ (TIPS);
    const heading = h(
      "tr",
      {},
      ...columns.map((name) => h("th", { scope: "col", "data-tip": tips[name] }, name)),
    );
    table.replaceChildren(
      h("thead", {}, heading),
      ...accounts(app, shown).map((account) => accountRows(account, columns)),
    );
    verdict.classList.toggle("error", !shown.balanced);
    verdict.replaceChildren(
      icon(shown.balanced ? "check" : "warning"),
      shown.balanced ? "Balances with a count of the cells" : "Does not balance with a count of the cells",
    );
  });
  for (const value of [runner.timeline, app.panels.current]) value.watch(refresh);
  app.panels.add({
    id: "chart",
    tab: "lab",
    title: "Chart",
    order: 10,
    element: charts(app, runner, ledger),
  });
  app.panels.add({
    id: "ledger",
    tab: "lab",
    title: "Ledger",
    order: 30,
    element: h("div", { class: "lab-ledger-frame" }, table, verdict),
  });
}

/**
 * The liquids that the run has seen.
 * @param {App} app
 * @param {Accounts} ledger
 */
function accounts(app, { liquids, chart }) {
  return liquids.flatMap((row, index) => {
    const liquid = app.spec.value.liquids.find(({ id }) => id === row.id);
    const values = chart.amounts[index];
    const isSeen = values.some(Boolean) || COLUMNS.some((name) => row[name]);
    return liquid && isSeen ? [{ name: liquid.name, colour: liquid.colour, row, values }] : [];
  });
}

/** Springs and sinks have columns once they act, for which the unused ones make room. @param {Accounts} ledger */
function columnsOf({ liquids }) {
  const used = COLUMNS.filter((name) => ["start", "now"].includes(name) || liquids.some((row) => row[name]));
  const ofSprings = (/** @type {string} */ name) => name === "given" || name === "taken";
  return used.some(ofSprings) ? used : COLUMNS.filter((name) => !ofSprings(name));
}

/** @param {ReturnType<typeof accounts>[number]} account @param {typeof COLUMNS[number][]} columns */
function accountRows({ name, colour, row }, columns) {
  const figures = columns.map((column) => {
    const cells = column === "drained" || column === "taken" ? -row[column] : row[column];
    if (column === "start" || column === "now") return h("td", {}, cells.toLocaleString());
    if (!cells) return h("td", { class: "lab-nought" }, "0");
    return h("td", {}, `${cells > 0 ? "+" : "−"}${Math.abs(cells).toLocaleString()}`);
  });
  const title = h("th", { scope: "rowgroup", colSpan: columns.length }, swatch(colour), name);
  return h("tbody", {}, h("tr", {}, title), h("tr", {}, ...figures));
}

/**
 * @param {App} app
 * @param {Runner} runner
 * @param {Value<Accounts | null>} ledger
 */
function charts(app, runner, ledger) {
  const amounts = new Chart(runner, "Chart of each liquid's amount by step", 104);
  const moving = new Chart(runner, "Chart of moving cells by step", 52);
  const measure = remembered("lab.measure", "amount");
  const extent = h("p", { class: "note number" });

  function show() {
    if (!ledger.value) return;
    const { chart } = ledger.value;
    const series = accounts(app, ledger.value).map(({ values, ...account }) => ({
      ...account,
      values: measure.value === "amount" ? values : values.map((value) => value - values[0]),
    }));
    amounts.show(chart.steps, series);
    moving.show(chart.steps, [{ name: "moving", colour: PHASE_COLOURS.spread, values: chart.moving }]);
    const { first, last, bytes, max_bytes } = runner.timeline.value;
    const memory = `${(bytes / 2 ** 20).toFixed(1)} of ${max_bytes / 2 ** 20} MB`;
    extent.textContent =
      first < last ? `${count(last - first, "step")} kept, in ${memory}` : "Step or play to chart a run.";
  }
  ledger.watch(show);
  measure.watch(show);

  const options = [
    { value: "amount", label: "Amount" },
    { value: "change", label: "Change" },
  ];
  return h(
    "div",
    { class: "column" },
    h(
      "div",
      { class: "row" },
      h("span", { class: "dim grow" }, "Liquid cells"),
      segmented(measure, { label: "Chart", options }),
    ),
    amounts.element,
    h("span", { class: "dim" }, "Moving cells"),
    moving.element,
    extent,
  );
}
