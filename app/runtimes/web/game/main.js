/** An example game, which is yours to change: an export never writes this folder or index.html again. */
import { link } from "../cenote/live-link.js";
import { Renderer } from "../cenote/view/renderer.js";
import { STEPS_PER_SECOND, World } from "../cenote/world.js";
import { Game } from "./game.js";
import { element, showLink } from "./hud.js";

const TICK_MS = 1000 / STEPS_PER_SECOND;
/** After a longer gap, as in a hidden tab, the game goes on from where it was. */
const LONGEST_FRAME_MS = 100;

async function start() {
  const address = /** @type {HTMLMetaElement} */ (element("meta[name=cenote-world]")).content;
  const world = await World.fetch(address);
  const game = new Game(
    world,
    await Renderer.create(world, /** @type {HTMLCanvasElement} */ (element("#screen"))),
  );
  document.title = world.file.tables.name;

  const editor = new URLSearchParams(location.search).get("link");
  if (editor) link(world, editor, showLink);

  // The world ticks at the editor's pace, and frames are drawn between ticks at the screen's.
  let [then, owedMs] = [performance.now(), 0];
  requestAnimationFrame(function frame(now) {
    const elapsedMs = Math.max(0, Math.min(now - then, LONGEST_FRAME_MS));
    then = now;
    for (owedMs += elapsedMs; owedMs >= TICK_MS; owedMs -= TICK_MS) game.tick();
    game.draw(owedMs / TICK_MS, elapsedMs / 1000);
    requestAnimationFrame(frame);
  });
  element("#curtain").hidden = true;
  return game;
}

export const ready = start().catch((error) => {
  element("#curtain").textContent = `The game cannot start. ${error.message}`;
  throw error;
});
