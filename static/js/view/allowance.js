/** How much of the work that can wait is done in one frame. The rest takes its turn in the next. */

/**
 * How far into the frame it may go on, and how many chunks of liquid and squares of scenery are done however late that is.
 * A moving camera needs frames on time. With a still one, many short frames would only add to a busy machine's load.
 */
const LIMITS = {
  moving: { ms: 6, chunks: 8, squares: 2 },
  playing: { ms: 11, chunks: 48, squares: 12 },
  still: { ms: Infinity, chunks: 0, squares: 0 },
};

export class Allowance {
  #start;
  #limits;

  /** @param {number} start When the frame began. @param {keyof typeof LIMITS} state Of the camera, or else the liquids. */
  constructor(start, state) {
    this.#start = start;
    this.#limits = LIMITS[state];
  }

  /** Chunks come first, and leave half of the time to the squares that show them. @param {number} done */
  allowsChunk(done) {
    return done < this.#limits.chunks || performance.now() < this.#start + this.#limits.ms / 2;
  }

  /** @param {number} done */
  allowsSquare(done) {
    return done < this.#limits.squares || performance.now() < this.#start + this.#limits.ms;
  }
}
