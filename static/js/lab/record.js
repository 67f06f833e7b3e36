/** The dialog that records a region over a range of steps. */
import { field, segmented, select } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { count, h } from "../ui/dom.js";
import { api, download } from "../ui/http.js";
import { runJob } from "../ui/jobs.js";
import { numberInput } from "../ui/numbers.js";
import { remembered, Value } from "../ui/value.js";
import { describe, inWorld } from "./regions.js";
import { MAX_STEPS } from "./runner.js";

/** @import { App } from "../app.js" */
/** @import { Box } from "../types.js" */
/** @import { Runner } from "./runner.js" */

const FORMATS = [
  { value: "gif", label: "GIF" },
  { value: "png", label: "Animated PNG" },
  { value: "csv", label: "Counts as CSV" },
];
const USUAL_STEPS = 200;
const USUAL_FRAMES = 500;
const USUAL_SIDE = 1280;

/**
 * @param {App} app
 * @param {Runner} runner
 */
export async function openRecordDialog(app, runner) {
  if (app.state.value.playing) await app.do("pause");
  const { last, first } = runner.timeline.value;
  const regions = regionsOf(app);
  const format = remembered("lab.format", "gif");
  const fps = remembered("lab.fps", 25);
  const [region, scale] = [new Value(0), new Value(1)];
  // What has just been watched or, before any run, what comes next.
  const [start, end] = runner.watched;
  const [from, to] = [new Value(start), new Value(end > start ? end : start + USUAL_STEPS)];
  const every = new Value(Math.ceil((to.value - start) / USUAL_FRAMES));

  const range = { min: first, max: last + MAX_STEPS };
  const pictureFields = [
    field("Pixels a cell", numberInput(scale, { label: "Pixels a cell", min: 1, max: 256 })),
    field("Frames a second", numberInput(fps, { label: "Frames a second", min: 1, max: 50 })),
  ];
  const summary = h("p", { class: "note number", role: "status" });

  region.watch((index) => {
    const [, , width, height] = regions[index].box;
    let fitting = app.spec.value.cell_size;
    while (fitting > 1 && fitting * Math.max(width, height) > USUAL_SIDE) fitting >>= 1;
    scale.value = fitting;
  });
  function summarise() {
    const frames = Math.max(0, Math.floor((to.value - from.value) / every.value) + 1);
    const [, , width, height] = regions[region.value].box;
    const pixels = `${width * scale.value} × ${height * scale.value} pixels`;
    for (const element of pictureFields) element.hidden = format.value === "csv";
    summary.textContent =
      format.value === "csv"
        ? `${count(frames, "row")}: each liquid's cells in the region, and how many moved.`
        : `${count(frames, "frame")} of ${pixels}, lasting ${(frames / fps.value).toFixed(1)} s.`;
  }
  for (const value of [format, region, from, to, every, scale, fps]) value.watch(summarise);

  async function record() {
    if (to.value < from.value) throw new Error("The last step comes before the first.");
    const json = {
      format: format.value,
      region: regions[region.value].box,
      first: from.value,
      steps: to.value - from.value,
      every: every.value,
      scale: scale.value,
      fps: fps.value,
    };
    const file = await runJob("Recording", api(`/api${app.base}/record`, { method: "POST", json }));
    if (!file) return false;
    if (json.format === "csv") download(file.url);
    else showRecording(file);
    return true;
  }

  const options = regions.map(({ name, box }, value) => ({ value, label: `${name}: ${describe(box)}` }));
  openDialog({
    title: "Record",
    width: 460,
    body: [
      field("Format", segmented(format, { label: "Format", options: FORMATS })),
      field("Region", select(region, { label: "Region", options })),
      field("First step", numberInput(from, { label: "First step", ...range })),
      field("Last step", numberInput(to, { label: "Last step", ...range })),
      field("Keep one step in", numberInput(every, { label: "Keep one step in", min: 1, max: MAX_STEPS })),
      ...pictureFields,
      summary,
      h("p", { class: "note" }, "Steps beyond the timeline are run on a copy, so the world stays as it is."),
    ],
    actions: [{ label: "Record", kind: "primary", run: record }],
  });
}

/**
 * @param {App} app
 * @returns {{name: string, box: Box}[]}
 */
function regionsOf(app) {
  const choices = { Selection: app.selection.value, View: app.view.visible, World: app.bounds };
  return Object.entries(choices).flatMap(([name, wanted]) => {
    const box = wanted && inWorld(app, wanted);
    return box ? [{ name, box }] : [];
  });
}

/** @param {{url: string, name: string, bytes: number}} file */
function showRecording({ url, name, bytes }) {
  openDialog({
    title: name,
    width: 720,
    body: [
      h("img", { class: "lab-recording", src: url, alt: "The recording" }),
      h("p", { class: "note" }, `${Math.ceil(bytes / 1024).toLocaleString()} KB`),
    ],
    dismiss: "Close",
    actions: [{ label: "Download", kind: "primary", run: () => download(url) }],
  });
}
