/** Answers a script of the conformance suite: node driver.mjs EXPORT SCRIPT ANSWERS. */
import { readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";

const [folder, script, answers] = process.argv.slice(2);
const { CenoteError, World } = await import(pathToFileURL(join(folder, "cenote", "world.js")));
const beside = (name) => join(dirname(script), name);
const read = (name) => new Uint8Array(readFileSync(beside(name)));
const cells = (left, top, width, height, at) =>
  Array.from({ length: width * height }, (_, i) => at(left + (i % width), top + Math.floor(i / width)));

/** A typed value, in the protocol's words. */
function spelled(field, value, isItem = false) {
  if (value === null) return ["none"];
  if (field.list && !isItem)
    return ["list", value.length, ...value.flatMap((item) => spelled(field, item, true))];
  const spell = {
    int: () => [value],
    bool: () => [Number(value)],
    float: () => [Math.round(1000 * value)],
    colour: () => [1, 3, 5, 7].map((at) => Number.parseInt(value.slice(at, at + 2) || "ff", 16)),
    point: () => [value.x, value.y],
    entity: () => [value.id, Math.floor(value.x)],
    tile: () => [value.width, value.height],
    record: () => field.fields.flatMap((inner) => spelled(inner, value[inner.name])),
  };
  return spell[field.type]?.() ?? [Buffer.byteLength(value)];
}

let world;
const requests = {
  async load(name) {
    world = await World.load(read(name));
    return ["ok", world.width, world.height, world.stepNumber];
  },
  step(count) {
    for (let taken = 0; taken < count; taken++) world.step();
    return [world.stepNumber];
  },
  block: (x, y, id, layer) => world.setBlock(x, y, id, layer),
  liquid: (x, y, id) => world.setLiquid(x, y, id),
  pour: (x, y, id, most) => [world.pour(x, y, id, most)],
  focus: (x, y) => world.setFocus(x, y),
  unfocus: () => world.clearFocus(),
  save: async (name) => writeFileSync(beside(name), await world.save()),
  async restore(name) {
    await world.restore(read(name));
    return ["ok", world.stepNumber];
  },
  blocks: (x, y, width, height, layer) => cells(x, y, width, height, (x, y) => world.blockAt(x, y, layer)),
  liquids: (x, y, width, height) => cells(x, y, width, height, (x, y) => world.liquidAt(x, y)),
  sprites: (x, y, layer) => world.spritesOf(x, y, layer),
  colliders: (x, y) => world.collidersOf(x, y).flatMap((box) => [box.x, box.y, box.width, box.height]),
  platforms: (x, y) => world.platformsOf(x, y).flatMap((run) => [run.x, run.y, run.width]),
  polygons: (x, y) =>
    world
      .polygonsOf(x, y)
      .flat(2)
      .map((at) => Math.round(at * 1024)),
  shape(x, y) {
    const { shape = "none", properties = {} } = world.blockInfo(x, y) ?? {};
    return [shape, Object.keys(properties).length];
  },
  entities: (x, y) => world.entitiesOf(x, y).map(({ id }) => id),
  entity(id) {
    if (!world.entity(id)) return ["none"];
    const { facing, flip_y, turn, layer, points } = world.entity(id);
    return [
      facing,
      Number(flip_y),
      Math.round(1000 * turn),
      layer,
      ...points.flat().map((at) => Math.round(1000 * at)),
    ];
  },
  fields(id) {
    const entity = world.entity(id);
    return spelled(
      { type: "record", fields: world.file.kinds.get(entity.kind)?.fields ?? [] },
      world.fieldsOf(entity),
    );
  },
  drawn(chunkX, chunkY, layer) {
    const stacks = Array.from({ length: 4096 }, () => []);
    const box = { x: 64 * chunkX, y: 64 * chunkY, width: 64, height: 64 };
    for (const { x, y, sprite } of world.partsIn(box, layer))
      stacks[64 * (y - box.y) + x - box.x].push(sprite);
    return stacks.flatMap((stack) => [stack.length, ...stack]);
  },
  forces(...box) {
    const { buoyancy, kept, liquid } = world.forcesOn(...box);
    return [Math.round(buoyancy * 1e6), Math.round(kept * 1e6), liquid];
  },
  edit: (name) => world.applyEdit(read(name)),
};

let output = "";
for (const line of readFileSync(script, "utf8").split("\n").filter(Boolean)) {
  const [verb, ...words] = line.split(" ").map((word) => (Number.isNaN(Number(word)) ? word : Number(word)));
  try {
    output += `${((await requests[verb](...words)) ?? ["ok"]).join(" ")}\n`;
  } catch (error) {
    if (!(error instanceof CenoteError)) throw error;
    output += `error ${error.message}\n`;
  }
}
writeFileSync(answers, output);
