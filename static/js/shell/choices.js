/** Keeps the chosen layer, block, liquid and tool through renames, removals and their undo, and a reload. */
import { toast } from "../ui/toast.js";

/** @import { App } from "../app.js" */
/** @import { Spec } from "../types.js" */
/** @import { Value } from "../ui/value.js" */
/** @typedef {{id: number, name: string}} Row */

/** No tile layer has this id. */
const LIQUIDS = { id: -1, name: "liquids" };

/** @param {Spec} spec @returns {Row[]} The solid layer first. */
const layersOf = ({ layers }) => [...layers.filter(({ name }) => name === "blocks"), ...layers, LIQUIDS];

/** Call before anything else watches the spec, so that nothing sees a choice that it has outdated. @param {App} app */
export function keepChoicesValid({ spec, layer, block, liquid, motif, flip, paletteSheet }) {
  block.watch(() => motif.set(null));
  for (const value of [block, motif]) value.watch(() => flip.set(0));
  function dropWhatIsGone() {
    const ids = new Set([0, ...spec.value.blocks.map(({ id }) => id)]);
    if (motif.value?.flat().some((id) => !ids.has(id))) motif.value = null;
    if (!spec.value.sheets.some(({ id }) => id === paletteSheet.value)) paletteSheet.value = 0;
  }
  for (const value of [spec, motif, paletteSheet]) value.watch(dropWhatIsGone);
  follow(spec, "layer", layer, layersOf, (row) => row?.name ?? "");
  follow(
    spec,
    "block",
    block,
    ({ blocks }) => blocks,
    (row) => row?.id ?? 0,
  );
  follow(
    spec,
    "liquid",
    liquid,
    ({ liquids }) => liquids,
    (row) => row?.id ?? 0,
  );
}

/**
 * When the chosen row goes, the first stands in for it until it comes back or the user chooses another.
 * @template T
 * @param {Value<Spec>} spec @param {string} noun @param {Value<T>} choice
 * @param {(spec: Spec) => Row[]} rowsOf @param {(row: Row | undefined) => T} valueFor
 */
function follow(spec, noun, choice, rowsOf, valueFor) {
  /** @type {Row | undefined} */
  let chosen;
  /** @type {Row | undefined} */
  let missed;
  choice.watch((value) => {
    const row = rowsOf(spec.value).find((one) => valueFor(one) === value);
    if (row?.id !== chosen?.id) missed = undefined;
    chosen = row;
  });
  spec.watch((now) => {
    const rows = rowsOf(now);
    // A later row may be given the same id.
    const back = rows.find(({ id, name }) => id === missed?.id && name === missed.name);
    const next = back ?? rows.find(({ id }) => id === chosen?.id);
    if (back) missed = undefined;
    else if (!next && chosen) {
      missed ??= chosen;
      if (rows.length) toast(`The ${noun} “${chosen.name}” is gone, so “${rows[0].name}” is chosen.`);
    }
    chosen = next ?? rows[0];
    choice.value = valueFor(chosen);
  });
}

/** Call once every tool has been added. Each tab has its own choices. @param {App} app */
export function keepChoicesOverReload(app) {
  const { spec, layer, block, liquid, motif, flip, paletteSheet, tools } = app;
  const key = () => `cenote.choices.${app.identity}`;
  const kept = JSON.parse(sessionStorage.getItem(key()) ?? "{}");
  layer.value = layersOf(spec.value).find(({ id }) => id === kept.layer)?.name ?? layer.value;
  if (spec.value.blocks.some(({ id }) => id === kept.block)) block.value = kept.block;
  if (spec.value.liquids.some(({ id }) => id === kept.liquid)) liquid.value = kept.liquid;
  [motif.value, paletteSheet.value] = [kept.motif ?? null, kept.sheet ?? 0];
  flip.value = kept.flip ?? 0;
  tools.current.value = tools.all.has(kept.tool) ? kept.tool : "brush";

  function save() {
    // A tool without a button holds something, such as a paste, that a reload loses.
    if (!tools.all.get(tools.current.value)?.hidden) kept.tool = tools.current.value;
    kept.layer = layersOf(spec.value).find(({ name }) => name === layer.value)?.id;
    Object.assign(kept, {
      block: block.value,
      liquid: liquid.value,
      motif: motif.value,
      flip: flip.value,
      sheet: paletteSheet.value,
    });
    sessionStorage.setItem(key(), JSON.stringify(kept));
  }
  for (const value of [layer, block, liquid, motif, flip, paletteSheet, tools.current]) value.watch(save);
}
