/** A page whose frames keep coming late asks for news less often, which leaves the machine time for its edits. */

const LATE_MS = 34;
const MAX_PAUSE_MS = 300;
/** What a late frame adds to the pause, and what a second takes off. */
const [RISE_MS, FALL_MS] = [30, 60];
/** Coarse, since each change is reported. */
const STEP_MS = 100;

export class Pace {
  #pause = 0;
  #notedAt = 0;

  /** Milliseconds that the server should leave between news. */
  get pause() {
    return Math.floor(this.#pause / STEP_MS) * STEP_MS;
  }

  /** @param {number} askedAt When the frame that has just been drawn was asked for. */
  noteFrame(askedAt) {
    const now = performance.now();
    const eased = Math.max(0, this.#pause - (FALL_MS * (now - this.#notedAt)) / 1000);
    this.#pause = Math.min(MAX_PAUSE_MS + STEP_MS - 1, eased + (now - askedAt > LATE_MS ? RISE_MS : 0));
    this.#notedAt = now;
  }
}
