/** @template Events Each event's name, and what its listeners are given. */
export class Emitter {
  /** @type {Map<keyof Events, Set<(event: any) => void>>} */
  #listeners = new Map();

  /**
   * @template {keyof Events} Name
   * @param {Name} name @param {(event: Events[Name]) => void} listener
   * @returns {() => void} Stops listening.
   */
  on(name, listener) {
    const listeners = this.#listeners.get(name) ?? new Set();
    this.#listeners.set(name, listeners.add(listener));
    return () => listeners.delete(listener);
  }

  /** @protected @template {keyof Events} Name @param {Name} name @param {Events[Name]} event */
  emit(name, event) {
    for (const listener of this.#listeners.get(name) ?? []) listener(event);
  }
}
