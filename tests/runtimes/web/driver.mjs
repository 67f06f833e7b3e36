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
