/** Draws the entities in view, their names and links, and a frame round the selected one. */
import { remembered } from "../ui/value.js";
import { drawReferences } from "./arrows.js";
import { outlineOf, reachOf, toWorld } from "./geometry.js";
import { trace } from "./looks.js";

/** @import { App } from "../app.js" */
/** @import { Frame } from "../types.js" */
/** @import { Entities } from "./index.js" */
/** @import { Entity, Figure } from "./population.js" */

const MIN_NAME_PIXELS = 5;
const MAX_NAME_LETTERS = 32;
/** With more than these in view, entities are dots, and only the selected one has its name and links. */
const [MAX_DRAWN, MAX_ANNOTATED] = [4000, 1000];
const DARK = "#0b0d12";
export const SELECTED = "#4cc3e8";

/** @param {App} app @param {Entities} entities */
export function drawEntities({ view, actions }, entities) {
  const { catalogue, looks, population } = entities;
  const showsLinks = remembered("view.links", true);
  showsLinks.watch(view.redraw);
  actions.add({
    id: "view.links",
    label: "Show entities' links",
    menu: "view",
    group: 3,
    checked: () => showsLinks.value,
    run: () => showsLinks.set(!showsLinks.value),
  });
  /** @type {Entity[]} */
  let seen = [];
  /** @param {Entity} entity */
  const shown = (entity) => (entity.id === population.carried.value?.id ? population.carried.value : entity);
  view.addOverlay({
    order: -2,
    draw(ctx, frame) {
      const [left, top, width, height] = frame.visible;
      seen = population.all.value.map(shown).filter((entity) => {
        const [reach, x, y] = [(entity.width + entity.height) / 2 + 2, entity.x - left, entity.y - top];
        return x > -reach && y > -reach && x < width + reach && y < height + reach;
      });
      const dot = 3 * frame.ratio;
      let colour = "";
      for (const entity of seen) {
        if (seen.length <= MAX_DRAWN || Math.max(entity.width, entity.height) * frame.scale > 8 * dot) {
          looks.draw(ctx, frame, entity);
          colour = "";
          continue;
        }
        if (colour !== catalogue.kindOf(entity).colour)
          ctx.fillStyle = colour = catalogue.kindOf(entity).colour;
        ctx.fillRect(frame.x(entity.x) - 1, frame.y(entity.y) - 1, dot, dot);
      }
    },
  });
  view.addOverlay({
    order: 25,
    draw(ctx, frame) {
      const chosen = population.get(population.selected.value);
      const linking = showsLinks.value ? population.all.value.filter(({ properties }) => properties) : [];
      const nearby = linking.length > MAX_ANNOTATED ? seen.filter(({ properties }) => properties) : linking;
      ctx.globalAlpha = 0.7;
      for (const entity of nearby.length > MAX_ANNOTATED ? [] : nearby) {
        if (entity.id !== chosen?.id) drawReferences(ctx, frame, entities, shown(entity));
      }
      ctx.globalAlpha = 1;
      if (chosen && catalogue.layerOf(chosen).visible) {
        drawReferences(ctx, frame, entities, chosen);
        outline(ctx, frame, chosen, SELECTED);
      }
      if (frame.scale < MIN_NAME_PIXELS * frame.ratio || seen.length > MAX_ANNOTATED) return;
      for (const entity of seen) {
        // Kinds without a picture of their own look much alike.
        const isPlain = entity.kind !== "marker" && looks.isOutline(entity);
        const top =
          frame.y(entity.y - Math.max(0.5, reachOf(entity)[1])) -
          (entity.id === chosen?.id ? 13 : 8) * frame.ratio;
        label(ctx, frame, entity.name || (isPlain ? entity.kind : ""), frame.x(entity.x), top);
      }
    },
  });
}

/** A figure's box as it is framed: at least a cell, and some pixels over. @param {Figure} figure @param {number} margin In cells. */
export const framed = (figure, margin) => ({
  ...figure,
  width: Math.max(1, figure.width) + 2 * margin,
  height: Math.max(1, figure.height) + 2 * margin,
  points: [],
});

/** @param {CanvasRenderingContext2D} ctx @param {Frame} frame @param {Figure} figure @param {string} colour */
export function outline(ctx, frame, figure, colour) {
  const box = framed(figure, (2 * frame.ratio) / frame.scale);
  const isFaint = Boolean(figure.points?.length);
  Object.assign(ctx, { strokeStyle: DARK, lineWidth: 4 * frame.ratio, lineJoin: "miter" });
  trace(
    ctx,
    frame,
    outlineOf(box, "box").map((own) => toWorld(box, own)),
    true,
  );
  if (!isFaint) ctx.stroke();
  Object.assign(ctx, { strokeStyle: colour, lineWidth: (isFaint ? 0.5 : 2) * frame.ratio }).stroke();
}

/**
 * @param {CanvasRenderingContext2D} ctx @param {Frame} frame @param {string} words
 * @param {number} left @param {number} top @param {CanvasTextAlign} [textAlign]
 */
export function label(ctx, frame, words, left, top, textAlign = "center") {
  if (!words) return;
  const letters = [...words];
  const text = letters.slice(0, MAX_NAME_LETTERS).join("") + (letters.length > MAX_NAME_LETTERS ? "…" : "");
  Object.assign(ctx, { font: `${11 * frame.ratio}px system-ui, sans-serif`, textAlign, lineJoin: "round" });
  Object.assign(ctx, { strokeStyle: DARK, lineWidth: 3 * frame.ratio }).strokeText(text, left, top);
  Object.assign(ctx, { fillStyle: "#f4f1e8" }).fillText(text, left, top);
}
