/** Keeping up with a running world without flooding it. */

/** @import { App } from "../app.js" */

/**
 * Wraps `work` so that one call runs at a time, and all that arrive meanwhile become a single further one.
 * @param {App} app
 * @param {() => Promise<unknown>} work
 * @param {number} [rest] Milliseconds to leave between two while the world is playing.
 * @returns {() => Promise<void>}
 */
export function refresher(app, work, rest = 0) {
  /** @type {Promise<void> | null} */
  let running = null;
  let isStale = false;

  async function catchUp() {
    try {
      while (isStale) {
        isStale = false;
        const working = work();
        app.track(working);
        await working;
        if (rest && app.state.value.playing) await new Promise((resolve) => setTimeout(resolve, rest));
      }
    } finally {
      running = null;
    }
  }

  return () => {
    isStale = true;
    running ??= catchUp();
    return running;
  };
}
