/**
 * Chance that follows from the seed, the step and the position alone.
 *
 * The formulas work on 64-bit words. BigInt would be too slow for them, so a word is two 32-bit halves.
 */

/** @typedef {Uint32Array} Word The high half, then the low. */

/** @param {bigint} value @returns {Word} */
const wordOf = (value) =>
  Uint32Array.of(Number(BigInt.asUintN(32, value >> 32n)), Number(value & 0xffffffffn));

/** Chances, rates and viscosities are out of this. */
const CERTAIN = 65536;
const GOLDEN = 0x9e3779b97f4a7c15n;
const ROW = 0xc2b2ae3d27d4eb4fn;
const SALT = 0xd6e8feb86659fd93n;
const BY_X = wordOf(GOLDEN);
const BY_Y = wordOf(ROW);
const MIX_1 = wordOf(0xbf58476d1ce4e5b9n);
const MIX_2 = wordOf(0x94d049bb133111ebn);

/** The word that is being worked on. */
const bits = new Uint32Array(2);

/** 64 well-mixed bits for each position. */
export class PositionHash {
  #start;

  /** @param {bigint} salt @param {bigint} top Is added to every y. */
  constructor(salt, top = 0n) {
    this.#start = wordOf((salt + 1n) * SALT + top * ROW);
  }

  /** @param {number} x @param {number} y @returns {Word} Good until the next hash or coin. */
  at(x, y) {
    bits[0] = this.#start[0];
    bits[1] = this.#start[1];
    addTimes(BY_X, x);
    addTimes(BY_Y, y);
    fold(30);
    multiply(MIX_1);
    fold(27);
    multiply(MIX_2);
    fold(31);
    return bits;
  }
}

/** The chances of one step. */
export class Coins {
  #origins;
  #columns;
  #own;
  #pair;
  #extra;
  #parity;

  /** @param {bigint} seed @param {number} step */
  constructor(seed, step) {
    const n = BigInt(step);
    this.#origins = new PositionHash(seed);
    this.#columns = new PositionHash(seed, n);
    this.#own = wordOf(n * GOLDEN);
    this.#pair = wordOf((n / 2n) * GOLDEN);
    this.#extra = wordOf(16384n * n * GOLDEN);
    this.#parity = step % 2;
    this.step = step;
    /** Breaks ties under `level`. */
    this.ties = new PositionHash(seed + n);
  }

  /** @param {number} x @param {number} y */
  isHeads(x, y) {
    return this.#coin(x, y, this.#own, 0) === 1;
  }

  /** @param {number} x @param {number} y */
  isLively(x, y) {
    return this.#coin(x, y, this.#extra, 1) === 1;
  }

  /** A cell has one turn in each pair of steps. @param {number} x @param {number} y */
  hasTurn(x, y) {
    return this.#coin(x, y, this.#pair, 0) === this.#parity;
  }

  /** @param {number} x @param {number} y @param {number} change Its place in the list. @param {number} chance */
  succeeds(x, y, change, chance) {
    if (chance >= CERTAIN) return true;
    for (let digit = 0; digit < 16; digit++) {
      const coin = this.#coin(x, y, this.#extra, 16 * (change + 1) + digit);
      if (coin !== ((chance >> (15 - digit)) & 1)) return coin === 0;
    }
    return false;
  }

  /** @param {number} x @param {number} viscosity */
  holds(x, viscosity) {
    return this.#columns.at(x, 0)[0] >>> 16 < viscosity;
  }

  /** Whether a spring acts in a column. @param {number} x @param {number} top @param {number} rate */
  flows(x, top, rate) {
    return ((this.#origins.at(x, top)[0] >>> 16) + (this.step % CERTAIN) * rate) % CERTAIN < rate;
  }

  /** Coin number n + more. @param {number} x @param {number} y @param {Word} start n * GOLDEN @param {number} more */
  #coin(x, y, start, more) {
    this.#origins.at(x, y >> 6);
    addTimes(start, 1);
    addTimes(BY_X, more);
    multiply(MIX_1);
    bits[1] ^= bits[0];
    multiply(MIX_2);
    bits[1] ^= bits[0];
    return (bits[(y >> 5) & 1] >>> (31 - (y & 31))) & 1;
  }
}

/** bits += word * times @param {Word} word @param {number} times Below 2 ** 20. */
function addTimes(word, times) {
  const low = bits[1] + word[1] * times;
  bits[0] += Math.imul(word[0], times) + Math.floor(low / 2 ** 32);
  bits[1] = low;
}

/** bits *= word @param {Word} word */
function multiply(word) {
  const low = Math.imul(bits[1], word[1]) >>> 0;
  // The float product is wrong by far less than 2 ** 31, so rounding gives the exact carry.
  const carry = Math.floor((bits[1] * word[1] - low) / 2 ** 32 + 0.5);
  bits[0] = Math.imul(bits[0], word[1]) + Math.imul(bits[1], word[0]) + carry;
  bits[1] = low;
}

/** bits ^= bits >> shift @param {number} shift Below 32. */
function fold(shift) {
  bits[1] ^= (bits[1] >>> shift) | (bits[0] << (32 - shift));
  bits[0] ^= bits[0] >>> shift;
}
