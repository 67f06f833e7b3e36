/** The editor: the state that its features share, and the places where they plug in. */
import { Actions } from "./shell/actions.js";
import { keepChoicesValid } from "./shell/choices.js";
import { Sidebar } from "./shell/sidebar.js";
import { Toolbox } from "./shell/toolbox.js";
import { byId, messageOf } from "./ui/dom.js";
import { toast } from "./ui/toast.js";
import { remembered, Value } from "./ui/value.js";
import { Sprites } from "./view/sprites.js";
import { View } from "./view/view.js";

/** @import { Connection, Fields, Op } from "./net/connection.js" */
/** @import { Messages, Results } from "./net/messages.js" */
/** @import { Box, Cell, DropHandler, History, Motif, Spec, State, WindowMode, Windows } from "./types.js" */

export class App {
  /** The name of the layer being painted, or "liquids". */
  layer = new Value("blocks");
  block = new Value(1);
  liquid = new Value(1);
  /** Several tiles that paint as one, in the block's stead. */
  motif = new Value(/** @type {Motif | null} */ (null));
  /** How plain tiles are flipped as they are painted: see view/flips.js. */
  flip = new Value(0);
  /** The id of the sheet that the palette shows as it is laid out, or 0 for its list. */
  paletteSheet = new Value(0);
  /** The cell under the pointer, which may be outside the world. */
  pointer = new Value(/** @type {Cell | null} */ (null));
  inspected = new Value(/** @type {Cell | null} */ (null));
  /** The bounds of what is selected. */
  selection = new Value(/** @type {Box | null} */ (null));
  /** Boxes that cover exactly what is selected. */
  selectedBoxes = () => /** @type {Box[]} */ ([]);
  windowMode = remembered("view.window", /** @type {WindowMode} */ ("view"));
  slots = { stage: byId("stage"), transport: byId("transport") };
  /** @type {DropHandler[]} */
  dropHandlers = [];
  /** @type {Set<Promise<unknown>>} */
  #tracked = new Set();

  /**
   * @param {string} name
   * @param {string} identity It stays when the world is renamed.
   * @param {string} base The world's path.
   * @param {Connection} net It has had its first news.
   */
  constructor(name, identity, base, net) {
    this.name = name;
    this.identity = identity;
    this.base = base;
    this.net = net;
    /** @type {Value<Spec>} */
    this.spec = latest(net, "spec", (message) => message.spec);
    /** @type {Value<State>} */
    this.state = latest(net, "state", (message) => message);
    /** @type {Value<History>} */
    this.history = latest(net, "history", (message) => message);
    /** @type {Value<Windows>} */
    this.windows = latest(net, "window", (message) => message);
    keepChoicesValid(this);
    this.view = new View(this, /** @type {HTMLCanvasElement} */ (byId("canvas")));
    this.liquids = this.view.liquids;
    this.sprites = new Sprites(base, this.spec, this.view.redraw);
    this.actions = new Actions();
    this.tools = new Toolbox(this);
    this.panels = new Sidebar(byId("sidebar"));
    const choices = [
      this.layer,
      this.block,
      this.motif,
      this.flip,
      this.liquid,
      this.selection,
      this.windows,
    ];
    for (const value of [...choices, this.pointer, this.inspected]) value.watch(this.view.redraw);
    for (const value of [...choices, this.spec, this.history]) value.watch(this.actions.refresh);
  }

  /** @returns {Box} */
  get bounds() {
    return [0, 0, this.spec.value.width, this.spec.value.height];
  }

  /**
   * Send a command. Resolves to its ack or, having told the user why it was refused, to null.
   * @template {Op} O @template Given
   * @param {O} op
   * @param {Fields<O, Given>} [fields]
   * @returns {Promise<Results[O] | null>}
   */
  do(op, fields) {
    return this.net.send(op, fields).catch((error) => {
      toast(messageOf(error), { kind: messageOf(error) === "cancelled" ? "info" : "error" });
      return null;
    });
  }

  /** Of the handlers that accept some dropped files, the one with the lowest order gets them. @param {DropHandler} handler */
  onDrop(handler) {
    this.dropHandlers = [...this.dropHandlers, handler].sort((one, other) => one.order - other.order);
  }

  /** Have `settled` wait for some work. @param {Promise<unknown>} work */
  track(work) {
    this.#tracked.add(work);
    work.finally(() => this.#tracked.delete(work));
  }

  /** Resolves when every command is acknowledged and the canvas shows the result. */
  async settled() {
    do {
      await Promise.allSettled([...this.#tracked, this.sprites.loaded]);
      await this.view.tiles.current();
      await this.net.caughtUp();
      await this.view.tiles.current();
    } while (this.net.unsaved.value || (this.#tracked.size && !this.state.value.playing));
  }
}

/**
 * @template {keyof Messages} Type @template Part
 * @param {Connection} net It has had such a message. @param {Type} type @param {(message: Messages[Type]) => Part} part
 */
function latest(net, type, part) {
  const value = new Value(/** @type {Part} */ (null));
  net.on(type, (message) => value.set(part(/** @type {Messages[Type]} */ (message))));
  return value;
}
