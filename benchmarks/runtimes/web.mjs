/** Times the web runtime: node web.mjs EXPORT FILE X Y WARMUP STEPS. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [folder, file, ...numbers] = process.argv.slice(2);
const [x, y, warmup, steps] = numbers.map(Number);
const { World } = await import(pathToFileURL(join(folder, "cenote", "world.js")));

function medianMs(count, work) {
  const times = Array.from({ length: count }, (_, turn) => {
    const start = performance.now();
    work(turn);
    return performance.now() - start;
  });
  return times.sort((one, other) => one - other)[count >> 1];
}

function build({ chunkX, chunkY }) {
  world.spritesOf(chunkX, chunkY);
  world.collidersOf(chunkX, chunkY);
}

const start = performance.now();
const world = await World.load(readFileSync(file));
world.setFocus(x, y);
build({ chunkX: x >> 6, chunkY: y >> 6 });
const open_ms = performance.now() - start;

for (let step = 0; step < warmup; step++) world.step();
const step_ms = medianMs(steps, () => world.step());

world.on("chunkUpdated", build);
const dig_ms = medianMs(100, (i) => world.setBlock(x - 50 + i, y, world.blockAt(x - 50 + i, y) ? 0 : 1));
console.log(JSON.stringify({ open_ms, step_ms, dig_ms }));
