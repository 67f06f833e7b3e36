/** The handles that resize, mirror and turn the selected entity, and that move its outline's points. */
import { framed, label, SELECTED } from "./drawing.js";
import { sidesOf, tidy, toOwn, toWorld } from "./geometry.js";

/** @import { EditEntity } from "../net/commands.js" */
/** @import { Frame, Pointer } from "../types.js" */
/** @import { Entity } from "./population.js" */
/**
 * What a drag would do if it ended now.
 * @typedef {object} Change
 * @property {Entity} shown
 * @property {Partial<EditEntity> | null} fields
 * @property {Entity} [target] The entity that a link would lead to.
 * @property {boolean} [loose] A link has no target yet.
 */
/**
 * @typedef {object} Handle
 * @property {number[]} at In the world.
 * @property {"square" | "turn" | "round" | "small" | "knob"} look
 * @property {string} cursor
 * @property {(pointer: Pointer) => Change} drag
 * @property {string} [name]
 * @property {Partial<EditEntity>} [removal] The fields to send for a right click.
 */

const FRAME_PIXELS = 6;
const TURN_PIXELS = 30;
const MIN_EDGE_PIXELS = 40;
const TURN_STEP = 15;
const RESIZE_CURSORS = ["ew", "nwse", "ns", "nesw"];

/** @param {Entity} entity @param {string} shape @param {number} scale Pixels a cell. @returns {Handle[]} */
export function shapeHandles(entity, shape, scale) {
  const box = framed(entity, (FRAME_PIXELS * (entity.points?.length ? 2.5 : 1)) / scale);
  const ways = [-1, 0, 1].flatMap((across) => [-1, 0, 1].map((down) => [across, down]));
  const roomy = ways.filter(
    ([across, down]) =>
      (across || down) &&
      (across || box.width * scale > MIN_EDGE_PIXELS) &&
      (down || box.height * scale > MIN_EDGE_PIXELS),
  );
  const sizing = (shape === "point" ? [] : roomy).map((way) => sizeHandle(entity, box, way));
  return [
    ...pointHandles(entity, shape),
    ...sizing,
    turnHandle(entity, box.height / 2 + TURN_PIXELS / scale),
  ];
}

/** The opposite side stays. Dragging past it mirrors the entity. @param {Entity} entity @param {{width: number, height: number}} box @param {number[]} way @returns {Handle} */
function sizeHandle(entity, box, way) {
  const [grip, size] = [
    [(way[0] * box.width) / 2, (way[1] * box.height) / 2],
    [entity.width, entity.height],
  ];
  const at = toWorld(entity, grip);
  const [x, y] = toWorld({ ...entity, x: 0, y: 0 }, way);
  const eighth = Math.round((4 * Math.atan2(y, x)) / Math.PI + 8) % 4;

  /** @param {Pointer} pointer @returns {Change} */
  function drag({ x, y, mod, shift }) {
    const own = toOwn(entity, [x, y]);
    const step = mod ? 0.01 : 1;
    const spans = [0, 1].map((axis) => {
      const span = size[axis] + way[axis] * (own[axis] - grip[axis]);
      return way[axis] ? Math.round(span / step) * step || step : size[axis];
    });
    if (shift && size[0]) spans[1] = (Math.sign(spans[1]) * Math.abs(spans[0]) * size[1]) / size[0];
    const shifts = spans.map((span, axis) => (way[axis] * (span - size[axis])) / 2);
    const [centre, [width, height]] = [
      toWorld(entity, shifts).map(tidy),
      spans.map((span) => tidy(Math.abs(span))),
    ];
    const [mirrored, flip_y] = [entity.facing < 0 !== spans[0] < 0, Boolean(entity.flip_y) !== spans[1] < 0];
    const points = entity.points?.map(([u, v]) => [
      (u * width) / (size[0] || 1),
      (v * height) / (size[1] || 1),
    ]);
    return {
      shown: {
        ...entity,
        x: centre[0],
        y: centre[1],
        width,
        height,
        points,
        facing: mirrored ? -1 : 1,
        flip_y,
      },
      fields: { at: centre, size: [width, height], flip_x: mirrored, flip_y },
    };
  }
  return { at, look: "square", cursor: `${RESIZE_CURSORS[eighth]}-resize`, drag };
}

/** @param {Entity} entity @param {number} distance @returns {Handle} */
function turnHandle(entity, distance) {
  return {
    at: toWorld({ ...entity, flip_y: false }, [0, -distance]),
    look: "turn",
    cursor: "grab",
    drag({ x, y, mod }) {
      const [degrees, step] = [(Math.atan2(x - entity.x, entity.y - y) * 180) / Math.PI, mod ? 1 : TURN_STEP];
      const turn = (Math.round(degrees / step) * step + 360) % 360;
      return { shown: { ...entity, turn }, fields: { turn } };
    },
  };
}

/** One on each point, and one on each side that adds a point. @param {Entity} entity @param {string} shape @returns {Handle[]} */
function pointHandles(entity, shape) {
  const points = entity.points ?? [];
  /** @param {number} place @param {number} replaced @returns {Handle["drag"]} */
  const putting = (place, replaced) => (pointer) => {
    const snapped = [pointer.x, pointer.y].map((part) => (pointer.mod ? part : Math.round(2 * part) / 2));
    const moved = points.toSpliced(place, replaced, toOwn(entity, snapped).map(tidy));
    return { shown: { ...entity, points: moved }, fields: { points: moved } };
  };
  const canLose = points.length > (shape === "polygon" ? 3 : 2);
  return [
    ...points.map((own, place) => ({
      at: toWorld(entity, own),
      look: /** @type {const} */ ("round"),
      cursor: "move",
      drag: putting(place, 1),
      removal: canLose ? { points: points.toSpliced(place, 1) } : undefined,
    })),
    ...sidesOf(points, shape === "polygon").map(([from, to], place) => ({
      at: toWorld(entity, [(from[0] + to[0]) / 2, (from[1] + to[1]) / 2]),
      look: /** @type {const} */ ("small"),
      cursor: "copy",
      drag: putting(place + 1, 0),
    })),
  ];
}

/** @param {CanvasRenderingContext2D} ctx @param {Frame} frame @param {Handle} handle */
export function drawHandle(ctx, frame, { at, look, name }) {
  const [x, y, radius] = [frame.x(at[0]), frame.y(at[1]), (look === "small" ? 3 : 4.5) * frame.ratio];
  ctx.beginPath();
  if (look === "turn") {
    ctx.arc(x, y, radius, 0, 1.5 * Math.PI);
    for (const [dx, dy] of [
      [-0.2, -1.6],
      [0.6, -1],
      [-0.2, -0.4],
      [0, -1],
    ])
      ctx.lineTo(x + dx * radius, y + dy * radius);
    Object.assign(ctx, { strokeStyle: "#0b0d12", lineWidth: 4 * frame.ratio, lineJoin: "round" }).stroke();
    return Object.assign(ctx, { strokeStyle: "#fff", lineWidth: 1.5 * frame.ratio }).stroke();
  }
  if (look === "square") ctx.rect(x - radius * 0.8, y - radius * 0.8, radius * 1.6, radius * 1.6);
  else ctx.arc(x, y, radius, 0, 2 * Math.PI);
  Object.assign(ctx, { fillStyle: look === "square" || look === "round" ? "#fff" : SELECTED }).fill();
  Object.assign(ctx, { strokeStyle: "#0b0d12", lineWidth: 1.5 * frame.ratio }).stroke();
  label(ctx, frame, name ?? "", x + 9 * frame.ratio, y + 4 * frame.ratio, "left");
}
