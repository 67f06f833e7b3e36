/** The play-test: dropping a character into the world, and showing it in every tab. */
import { Art } from "../entities/art.js";
import { bodyReadings } from "../entities/readings.js";
import { toast } from "../ui/toast.js";
import { Pilot } from "./pilot.js";
import { Track } from "./track.js";

/** @import { App } from "../app.js" */
/** @import { Cell } from "../types.js" */
/** @import { Character } from "./track.js" */

const ICON =
  "M7 7.5h10a4.5 4.5 0 0 1 4.5 4.5v2.5a3 3 0 0 1-5.4 1.8L15 15H9l-1.1 1.3a3 3 0 0 1-5.4-1.8V12A4.5 4.5 0 0 1 7 7.5zM7.5 10v3M6 11.5h3M15.5 12h.01M18 11h.01";
const STRIDE_CELLS = 1.6;

/** @param {App} app */
export function install(app) {
  const [art, track, readings] = [new Art(app.net), new Track(), bodyReadings(app)];
  const pilot = new Pilot(app, track, ICON);
  const panel = app.panels.add({
    id: "character",
    tab: "inspect",
    title: "Character",
    order: 4,
    element: readings.element,
  });

  app.net.on("character", ({ character, own }) => {
    track.add(character);
    panel.hidden = !character;
    if (character) readings.show(character, character.forces);
    if (own && !pilot.isPlaying) pilot.begin();
    else if (!own && pilot.isPlaying) {
      if (!pilot.hasChosen) toast("The play-test was ended from elsewhere, or by a lost connection.");
      pilot.end();
    }
    app.view.redraw();
  });

  /** @param {number} time */
  function advance(time) {
    const seconds = track.advance(time);
    if (pilot.isPlaying) pilot.follow(seconds);
  }
  app.view.addOverlay({
    order: -1,
    draw(ctx, frame) {
      if (!track.latest) return;
      const facing = pilot.facing || track.latest.facing;
      art.draw(
        ctx,
        frame,
        { ...track.latest, ...track.place, facing, kind: "character" },
        poseOf(track.latest),
      );
      // Asked for in this order, the character and the camera move just before the next drawing.
      requestAnimationFrame(advance);
      app.view.redraw();
    },
  });

  app.actions.add({
    id: "playtest.start",
    label: "Play-test",
    keys: ["P"],
    icon: ICON,
    menu: "run",
    group: 5,
    checked: () => pilot.isPlaying,
    run: () => (pilot.isPlaying ? pilot.askToLeave() : app.track(start(app))),
  });
  const button = app.actions.button("playtest.start");
  button.classList.add("playtest-button");
  app.slots.transport.append(button);
}

/** At the pointer or, if that is not over the world, at a spawn point. @param {App} app */
async function start(app) {
  const cell = app.pointer.value;
  await app.do("start_playtest", { at: cell ? [cell[0] + 0.5, cell[1] + 0.5] : await spawnInView(app) });
}

/** The one nearest to the middle of the view, or without any the middle itself. @param {App} app @returns {Promise<Cell>} */
async function spawnInView(app) {
  const { x, y, visible } = app.view;
  const found = await app.do("list_entities", { kind: "spawn", region: visible.map(Math.ceil) });
  /** @type {Cell[]} */
  const places = found?.entities.map((spawn) => [spawn.x, spawn.y]) ?? [];
  const distance = (/** @type {Cell} */ place) => Math.hypot(place[0] - x, place[1] - y);
  return places.sort((one, other) => distance(one) - distance(other))[0] ?? [x, y];
}

/** @param {Character} character */
function poseOf({ grounded, vx, x }) {
  if (!grounded) return 1;
  return vx ? 1 + (Math.floor(x / STRIDE_CELLS) % 2) : 0;
}
