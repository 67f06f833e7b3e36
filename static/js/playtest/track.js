/** Where to draw the character. Ticks and frames do not keep time, so it is drawn between two ticks. */

/** @typedef {import("../net/messages.js").CharacterReport} Character */

const TICKS_A_SECOND = 50;
/** The drawing is this many ticks behind the newest report: at best, and at worst. */
const [USUAL_LAG, MAX_LAG] = [0.75, 4];
/** How fast the drawing's clock makes up a difference, as a share of it a second. */
const PULL = 8;

export class Track {
  place = { x: 0, y: 0 };
  /** Oldest first. @type {Character[]} */
  #reports = [];
  /** The tick being drawn, with fractions. */
  #tick = 0;
  #time = 0;

  get latest() {
    return this.#reports.at(-1);
  }

  /** @param {Character | null} character */
  add(character) {
    if (character && character.entry === this.latest?.entry) {
      this.#reports = [...this.#reports.slice(-MAX_LAG), character];
      return;
    }
    this.#reports = character ? [character] : [];
    if (!character) return;
    this.place = { x: character.x, y: character.y };
    [this.#tick, this.#time] = [character.tick, performance.now()];
  }

  /** Move on to a frame's time. Returns the seconds since the last. @param {number} time */
  advance(time) {
    const seconds = Math.max(0, time - this.#time) / 1000;
    this.#time = time;
    if (!this.latest) return seconds;
    const newest = this.latest.tick;
    const free = this.#tick + seconds * TICKS_A_SECOND;
    const pulled = free + (newest - USUAL_LAG - free) * (1 - Math.exp(-PULL * seconds));
    this.#tick = Math.min(newest, Math.max(pulled, this.#tick, newest - MAX_LAG));
    const after = this.#reports.find(({ tick }) => tick >= this.#tick) ?? this.latest;
    const before = this.#reports.findLast(({ tick }) => tick <= this.#tick) ?? after;
    const share = (this.#tick - before.tick) / (after.tick - before.tick || 1);
    this.place = { x: before.x + (after.x - before.x) * share, y: before.y + (after.y - before.y) * share };
    return seconds;
  }
}
