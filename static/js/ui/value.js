/** A value that tells its watchers when it is replaced. */

/** @template T */
export class Value {
  #value;
  /** @type {Set<(value: T) => unknown>} */
  #watchers = new Set();

  /** @param {T} value */
  constructor(value) {
    this.#value = value;
  }

  get value() {
    return this.#value;
  }

  set value(value) {
    if (Object.is(value, this.#value)) return;
    this.#value = value;
    // A watcher may replace the value again; the later ones must not be told the stale one.
    for (const watcher of [...this.#watchers]) watcher(this.#value);
  }

  /** For use as a callback. @param {T} value */
  set(value) {
    this.value = value;
  }

  /**
   * Calls `watcher` now and after every change. Returns a function that ends that.
   * @param {(value: T) => unknown} watcher
   */
  watch(watcher) {
    this.#watchers.add(watcher);
    watcher(this.#value);
    return () => void this.#watchers.delete(watcher);
  }
}

/**
 * A preference that this browser keeps.
 * @template T
 * @param {string} key
 * @param {T} initial
 * @returns {Value<T>}
 */
export function remembered(key, initial) {
  const name = `cenote.${key}`;
  const value = new Value(JSON.parse(localStorage.getItem(name) ?? "null") ?? initial);
  value.watch((now) => localStorage.setItem(name, JSON.stringify(now)));
  return value;
}
