/** The editor while this tab has the character: its keys, its camera, and the way out. */
import { button } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { count, h } from "../ui/dom.js";
import { keyOf } from "../ui/keys.js";
import { legend, Steering } from "./steering.js";

/** @import { App } from "../app.js" */
/** @import { Frame } from "../types.js" */
/** @import { Track } from "./track.js" */

const TOOL = "playtest";
/** A view from further away than the first closes in to the second. In CSS pixels a cell. */
const [FAR_SCALE, PLAY_SCALE] = [12, 16];
/** How fast the camera closes on its aim, as a share of the distance a second. */
const CAMERA_PULL = 7;
/** However fast it falls, the character is within this share of the view from its middle. */
const MAX_TRAIL = 0.45;
/** The editor's keys that stay in use. The others would edit, or take another tool. */
const EDITOR_KEYS = new Set(["P", "Enter", "C", "V", "M", "#", "+", "=", "-", "\\", "?", "Mod+S", "Mod+K"]);

export class Pilot {
  isPlaying = false;
  /** Whether the user has answered the question on leaving. */
  hasChosen = false;
  /** Each puts back something that `begin` changed. @type {(() => unknown)[]} */
  #restorers = [];
  /** @type {ReturnType<typeof openDialog> | null} */
  #question = null;
  #isClosingIn = false;
  #isKept = true;
  #app;
  #track;
  #steering;

  /** @param {App} app @param {Track} track @param {string} icon */
  constructor(app, track, icon) {
    this.#app = app;
    this.#track = track;
    this.#steering = new Steering(app);
    const { point } = this.#steering;
    app.tools.add({
      id: TOOL,
      label: "Play-test",
      icon,
      group: 4,
      order: 20,
      hidden: true,
      hint: "P or Esc leaves, and asks whether to keep what happened",
      cursor: "crosshair",
      options: () => [
        ...legend(),
        button({ label: "Leave", key: "Escape", onclick: () => this.askToLeave() }),
      ],
      deactivate: () => this.isPlaying && this.askToLeave(),
      down: point,
      move: point,
      up: point,
      draw: (ctx, frame) => this.#drawHole(ctx, frame),
    });
    addEventListener("blur", () => this.isPlaying && this.#steering.letGo());
    // The window's mode is remembered, and must not stay the game's.
    addEventListener("pagehide", () => this.isPlaying && this.end());
  }

  begin() {
    const { actions, tools, view, windowMode, slots } = this.#app;
    const [tool, mode, { x, y, scale }] = [tools.current.value, windowMode.value, view];
    this.#isKept = false;
    [this.isPlaying, this.hasChosen, this.#isClosingIn] = [true, false, scale < FAR_SCALE];
    this.#restorers = [
      actions.capture((event) => this.#onKey(event)),
      () => tools.current.value === TOOL && tools.current.set(tool),
      () => windowMode.set(mode),
      () => (this.#isKept ? view.zoomTo(scale) : view.lookAt(x, y, scale)),
      () => slots.stage.classList.remove("playtesting"),
    ];
    this.#steering.letGo();
    tools.current.value = TOOL;
    windowMode.value = "game";
    slots.stage.classList.add("playtesting");
    view.canvas.focus();
  }

  end() {
    this.isPlaying = false;
    this.#question?.close();
    for (const restore of this.#restorers) restore();
    this.#app.actions.refresh();
  }

  /** The way that the next tick will turn the character, or 0. Drawing it now saves the wait for the server. */
  get facing() {
    return this.isPlaying && this.#app.state.value.playing ? this.#steering.run : 0;
  }

  /** Move the camera for one frame. @param {number} seconds */
  follow(seconds) {
    const [{ view }, { x, y }] = [this.#app, this.#track.place];
    const share = 1 - Math.exp(-CAMERA_PULL * seconds);
    let scale = view.scale;
    if (this.#isClosingIn) {
      scale *= (PLAY_SCALE / scale) ** (1 - (1 - share) ** 2);
      this.#isClosingIn = Math.abs(scale - PLAY_SCALE) > 0.3;
      if (!this.#isClosingIn) scale = PLAY_SCALE;
    }
    // The character's distance from the middle is eased in pixels, so that zooming never loses sight of it.
    const kept = ((1 - share) * view.scale) / scale;
    const [, , across, down] = view.visible;
    /** @param {number} behind @param {number} length */
    const trail = (behind, length) =>
      Math.sign(behind) * Math.min(Math.abs(behind), MAX_TRAIL * length) * kept;
    view.lookAt(x + trail(view.x - x, across), y + trail(view.y - y, down), scale);
  }

  async askToLeave() {
    if (this.#question) return;
    const app = this.#app;
    this.#steering.letGo();
    app.do("pause");
    /** @param {boolean} keep */
    const choose = (keep) => {
      [this.hasChosen, this.#isKept] = [true, keep];
      return app.net.send("end_playtest", { keep });
    };
    const since = app.history.value.done.filter(({ id }) => id > (this.#track.latest?.entry ?? id)).length;
    const others = since > 0 && h("p", {}, `Discarding also undoes ${count(since, "edit")} made meanwhile.`);
    const text =
      "Keep what was dug and what has flowed, as one step that you can undo, or put the world back as it was.";
    this.#question = openDialog({
      title: "Leave the play-test",
      body: [h("p", {}, text), others],
      dismiss: "Play on",
      actions: [
        { label: "Keep", run: () => choose(true) },
        { label: "Discard", kind: "primary", run: () => choose(false) },
      ],
    });
    await this.#question.closed;
    this.#question = null;
    if (!this.isPlaying) return;
    app.tools.current.value = TOOL;
    app.view.canvas.focus();
    app.do("play");
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const isPlain = !(event.ctrlKey || event.metaKey || event.altKey);
    // A release is passed on, since the key may have been pressed before the test began.
    if (event.type === "keyup") return this.#steering.key(event) && false;
    if (isPlain && this.#steering.key(event)) return true;
    const key = keyOf(event);
    if (key === "Escape") {
      if (!event.repeat) this.askToLeave();
      return true;
    }
    return (
      !EDITOR_KEYS.has(key) && [...this.#app.actions.all.values()].some(({ keys }) => keys?.includes(key))
    );
  }

  /** @param {CanvasRenderingContext2D} ctx @param {Frame} frame */
  #drawHole(ctx, frame) {
    const hole = this.#track.latest?.patch;
    if (!hole) return;
    Object.assign(ctx, { strokeStyle: "rgb(255 255 255 / 0.45)", lineWidth: 2 * frame.ratio });
    ctx.strokeRect(...frame.rect(...hole));
  }
}
