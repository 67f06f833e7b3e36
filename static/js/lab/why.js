/** Why the last step did what it did to the inspected cell, and the trail of a followed drop. */

import { refresher } from "../net/refresher.js";
import { button } from "../ui/controls.js";
import { count, h } from "../ui/dom.js";
import { Value } from "../ui/value.js";
import { ICONS } from "./icons.js";
import { PHASE_COLOURS } from "./moves.js";

/** @import { App } from "../app.js" */
/** @import { Reason, Trail } from "../net/messages.js" */
/** @import { Cell, Frame } from "../types.js" */
/** @import { LastStep } from "./last-step.js" */
/** @import { Runner } from "./runner.js" */

/**
 * @param {App} app
 * @param {Runner} runner
 * @param {LastStep} lastStep
 */
export function installWhy(app, runner, lastStep) {
  const trail = new Value(/** @type {Trail | null} */ (null));
  const reasons = h("ol", { class: "lab-reasons" });
  const journey = h("p", { class: "note" });
  const follow = button({
    label: "Follow this drop",
    icon: ICONS.trail,
    onclick: () => setDrop(app.inspected.value),
  });
  const stop = button({ label: "Stop following", onclick: () => setDrop(null) });
  let mayHaveTrail = true;

  /** @param {Cell | null} at */
  async function setDrop(at) {
    await app.do("follow", { at });
    mayHaveTrail = true;
    await refresh();
  }

  async function fetchTrail() {
    const ack = await app.do("trail");
    const before = trail.value?.places.at(-1);
    mayHaveTrail = typeof ack?.first === "number";
    trail.value = mayHaveTrail ? ack : null;
    const now = trail.value?.places.at(-1);
    // The inspector stays with the drop, until another cell is chosen.
    if (now && String(before) === String(app.inspected.value) && String(before) !== String(now)) {
      app.inspected.value = now;
    }
  }

  async function fetchStory() {
    const [at, phase] = [app.inspected.value, lastStep.partWay];
    const story = at && (await app.do("explain", { at, phase }));
    const advice = { phase: "", text: "Inspect a cell to read what the last step did there, and why." };
    reasons.replaceChildren(...(story?.reasons ?? [advice]).map(reasonItem));
    follow.hidden = phase !== null || !story?.liquid || String(at) === String(trail.value?.places.at(-1));
  }

  const refresh = refresher(
    app,
    async () => {
      if (mayHaveTrail) await fetchTrail();
      if (app.panels.current.value === "inspect") await fetchStory();
    },
    30,
  );

  trail.watch((followed) => {
    journey.hidden = stop.hidden = !followed;
    if (followed) journey.textContent = describeTrail(followed);
    app.view.redraw();
  });
  for (const value of [runner.timeline, lastStep.phase, app.inspected, app.panels.current])
    value.watch(refresh);
  app.view.addOverlay({ order: 25, draw: (ctx, frame) => trail.value && drawTrail(ctx, frame, trail.value) });
  const element = h("div", { class: "column" }, reasons, journey, h("div", { class: "row" }, follow, stop));
  app.panels.add({ id: "why", tab: "inspect", title: "Last step", order: 30, element });
}

/** @param {Reason} reason */
function reasonItem({ phase, text }) {
  const badge = phase ? h("b", {}, phase) : null;
  if (badge) badge.style.color = PHASE_COLOURS[phase];
  return h("li", { class: phase ? "" : "dim" }, badge, h("span", {}, text[0].toUpperCase() + text.slice(1)));
}

/** @param {Trail} trail */
function describeTrail({ first: since, places, fate }) {
  const first = since ?? 0;
  const start = `step ${first.toLocaleString()}`;
  if (!places.length) return `The followed drop's trail begins at ${start}.`;
  if (places.length === 1 && !fate) return "Step or play, and the drop leaves a trail.";
  const moves = places.filter((place, index) => index && String(place) !== String(places[index - 1])).length;
  const ending = fate ? ` It ${fate} in step ${(first + places.length).toLocaleString()}.` : "";
  return `Since ${start} the drop has moved ${count(moves, "time")}, from ${places[0].join(", ")} to ${places.at(-1)?.join(", ")}.${ending}`;
}

/**
 * @param {CanvasRenderingContext2D} ctx
 * @param {Frame} frame
 * @param {Trail} trail
 */
function drawTrail(ctx, frame, { places, fate }) {
  if (!places.length) return;
  const points = places.map(([x, y]) => [frame.x(x + 0.5), frame.y(y + 0.5)]);
  const [[startX, startY], [endX, endY]] = [points[0], points[points.length - 1]];
  const radius = Math.max(5 * frame.ratio, 0.6 * frame.scale);
  ctx.beginPath();
  ctx.arc(startX, startY, 2 * frame.ratio, 0, 2 * Math.PI);
  ctx.moveTo(startX, startY);
  for (const [x, y] of points) ctx.lineTo(x, y);
  ctx.moveTo(endX + radius, endY);
  ctx.arc(endX, endY, radius, 0, 2 * Math.PI);
  ctx.lineCap = ctx.lineJoin = "round";
  Object.assign(ctx, { strokeStyle: "rgb(8 10 14 / 0.7)", lineWidth: 4.5 * frame.ratio }).stroke();
  Object.assign(ctx, {
    strokeStyle: fate ? PHASE_COLOURS.drain : "#fff3c4",
    lineWidth: 2 * frame.ratio,
  }).stroke();
}
