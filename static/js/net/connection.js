/**
 * The world's socket. A command is kept until it is acknowledged, and sent again after a break; the server
 * knows this client's name, and so applies none twice.
 */
import { Value } from "../ui/value.js";

/** @import { Commands } from "./commands.js" */
/** @import { Messages, Results } from "./messages.js" */
/** @typedef {keyof Commands} Op */
/**
 * An op's fields. `Given` is inferred, so that one which the op lacks is a fault even in a variable or a spread.
 * @template {Op} O @template Given
 * @typedef {Commands[O] & {[Name in keyof Given]: Name extends keyof Commands[O] ? unknown : never}} Fields
 */
/** @typedef {{op: Op, text: string, resolve(ack: any): void, reject(error: Error): void}} Pending */

const RETRY_MS = [100, 250, 500, 1000, 2000];
/** These say what changed, so an old one means nothing to a listener who comes later. */
const NOT_REPLAYED = new Set(["dirty", "hello"]);

export class Connection {
  online = new Value(false);
  /** Why a server that is there will not open the world. */
  refusal = new Value(/** @type {string | null} */ (null));
  /** How many commands that change the world are not yet acknowledged. */
  unsaved = new Value(0);
  /** Why the file refused the last edit, until one is saved again. */
  saveError = new Value(/** @type {string | null} */ (null));
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {Map<number, Pending>} */
  #pending = new Map();
  /** @type {Map<Op, object>} */
  #standing = new Map();
  /** @type {Map<string | number, Set<(message: any) => unknown>>} */
  #listeners = new Map();
  /** @type {Map<string, any>} */
  #latest = new Map();
  /** @type {Set<{topic: string}>} */
  #watches = new Set();
  /** @type {Set<string>} */
  #savedOps = new Set();
  #lastId = 0;
  #failures = 0;
  #page;
  #url;

  /** @param {string} base The world's path. @param {string} identity Edits land in no other world, whatever its name. */
  constructor(base, identity) {
    this.#page = `${base}/?world=${identity}`;
    const name = crypto.getRandomValues(new Uint32Array(4)).join("-");
    this.#url = `${location.origin.replace(/^http/, "ws")}${base}/ws?client=${name}&world=${identity}`;
    this.on("hello", ({ saved_ops: ops }) => {
      this.#savedOps = new Set(ops);
    });
    this.#connect();
  }

  /**
   * Resolves to the ack, by which time the news of the change has arrived. A refusal is thrown.
   * @template {Op} O @template Given
   * @param {O} op
   * @param {Fields<O, Given>} [fields]
   * @returns {Promise<Results[O]>}
   */
  send(op, fields) {
    const id = ++this.#lastId;
    const text = JSON.stringify({ ...fields, id, op });
    return new Promise((resolve, reject) => {
      this.#pending.set(id, { op, text, resolve, reject });
      this.#countUnsaved();
      if (this.online.value) this.#socket?.send(text);
    });
  }

  /**
   * Tell the server something that holds until it is told otherwise, even across a break.
   * @template {Op} O @template Given @param {O} op @param {Fields<O, Given>} fields
   */
  report(op, fields) {
    if (JSON.stringify(fields) === JSON.stringify(this.#standing.get(op))) return;
    this.#standing.set(op, fields);
    if (this.online.value) this.send(op, fields);
  }

  /** Switch an optional feed on. Returns a function that switches it off. @param {string} topic */
  watch(topic) {
    const watch = { topic };
    const report = () => this.report("watch", { topics: [...this.#watches].map((one) => one.topic) });
    this.#watches.add(watch);
    report();
    return () => void (this.#watches.delete(watch) && report());
  }

  /**
   * The latest message of its type is passed on at once.
   * @template {keyof Messages | number} Type
   * @param {Type} type A binary message's is its first byte, and it comes as a DataView.
   * @param {(message: Type extends keyof Messages ? Messages[Type] : DataView<ArrayBuffer>) => unknown} listener
   */
  on(type, listener) {
    const listeners = this.#listeners.get(type) ?? new Set();
    this.#listeners.set(type, listeners.add(listener));
    if (this.#latest.has(String(type))) listener(this.#latest.get(String(type)));
    return () => void listeners.delete(listener);
  }

  /** Resolves once all that has been sent so far is answered, with all the news up to then. */
  async caughtUp() {
    await this.send("ping");
  }

  #connect() {
    const socket = Object.assign(new WebSocket(this.#url), { binaryType: "arraybuffer" });
    this.#socket = socket;
    socket.onmessage = ({ data }) => this.#receive(data);
    socket.onopen = () => {
      this.#failures = 0;
      this.refusal.value = null;
      // The camera goes first, since a step runs in its window.
      for (const [op, fields] of this.#standing) socket.send(JSON.stringify({ ...fields, op }));
      for (const [id, { op, text }] of this.#pending) {
        if (this.#standing.has(op)) this.#acknowledge({ ack: id });
        else socket.send(text);
      }
      this.online.value = true;
    };
    socket.onclose = () => {
      this.online.value = false;
      if (this.#failures) this.#askWhy();
      setTimeout(() => this.#connect(), RETRY_MS[this.#failures++] ?? RETRY_MS.at(-1));
    };
  }

  /** A browser does not say why a socket was refused, but the page's own address does. */
  async #askWhy() {
    const answer = await fetch(this.#page)
      .then((response) => response.json())
      .catch(() => null);
    this.refusal.value = answer?.error ?? null;
  }

  /** @param {string | ArrayBuffer} data */
  #receive(data) {
    const message = typeof data === "string" ? JSON.parse(data) : new DataView(data);
    if ("ack" in message) return this.#acknowledge(message);
    const type = message instanceof DataView ? message.getUint8(0) : message.type;
    if (typeof type === "string" && !NOT_REPLAYED.has(type)) this.#latest.set(type, message);
    for (const listener of [...(this.#listeners.get(type) ?? [])]) listener(message);
  }

  /** @param {{ack: number, error?: string, unsaved?: boolean}} message */
  #acknowledge(message) {
    const pending = this.#pending.get(message.ack);
    if (!pending) return;
    this.#pending.delete(message.ack);
    if (message.unsaved) this.saveError.value = message.error ?? null;
    else if (!message.error && this.#savedOps.has(pending.op)) this.saveError.value = null;
    this.#countUnsaved();
    if (message.error) pending.reject(new Error(message.error));
    else pending.resolve(message);
  }

  #countUnsaved() {
    this.unsaved.value = [...this.#pending.values()].filter(({ op }) => this.#savedOps.has(op)).length;
  }
}
