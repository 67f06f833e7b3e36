/** Choosing what to paint with, which also takes a layer and a tool that can paint it. */

/** @import { App } from "../app.js" */
/** @import { Motif } from "../types.js" */

export const LIQUID_TOOLS = ["liquid-brush", "pour", "spring"];
const PAINT_GROUP = 1;
/** The built-in blocks that nobody wants solid. */
const BACKDROP_GROUPS = ["Walls", "Decoration"];

/** @param {App} app @param {number} id */
export function chooseBlock(app, id) {
  const { blocks, layers } = app.spec.value;
  const images = layers.filter(({ image }) => image).map(({ name }) => name);
  const [before, now] = [app.block.value, id].map((wanted) => {
    const isBackdrop = BACKDROP_GROUPS.includes(blocks.find((block) => block.id === wanted)?.group ?? "");
    return isBackdrop && layers.some(({ name }) => name === "walls") ? "walls" : "blocks";
  });
  // A layer that the user has chosen for themselves is left alone.
  if ([before, "liquids", ...images].includes(app.layer.value)) app.layer.value = now;
  app.block.value = id;
  app.motif.value = null;
  app.flip.value = 0;
  if (!paints(app)) app.tools.current.value = "brush";
}

/** Part of a sheet. One tile, or part of one autotile, is just that block. @param {App} app @param {Motif} motif */
export function chooseMotif(app, motif) {
  const [first, ...others] = new Set(motif.flat().filter(Boolean));
  chooseBlock(app, first);
  if (others.length) app.motif.value = motif;
}

/** @param {App} app @param {number} id */
export function chooseLiquid(app, id) {
  app.liquid.value = id;
  if (LIQUID_TOOLS.includes(app.tools.current.value)) return;
  if (paints(app)) app.layer.value = "liquids";
  else app.tools.current.value = "liquid-brush";
}

/** @param {App} app */
function paints({ tools }) {
  const tool = tools.all.get(tools.current.value);
  return tool?.group === PAINT_GROUP && !["eraser", "picker"].includes(tool.id);
}
