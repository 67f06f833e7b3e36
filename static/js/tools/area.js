/** A set of cells of any shape: for each row, the sorted places where its runs start and end. It never changes. */

/** @import { Box, Cell } from "../types.js" */

/** @typedef {readonly number[]} Row */

export class Area {
  /** @param {ReadonlyMap<number, Row>} rows None is empty. */
  constructor(rows = new Map()) {
    this.rows = rows;
    this.empty = rows.size === 0;
    this.count = 0;
    let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
    for (const [y, row] of rows) {
      for (let i = 0; i < row.length; i += 2) this.count += row[i + 1] - row[i];
      left = Math.min(left, row[0]);
      right = Math.max(right, row[row.length - 1]);
      top = Math.min(top, y);
      bottom = Math.max(bottom, y + 1);
    }
    /** @type {Box} */
    this.bounds = this.empty ? [0, 0, 0, 0] : [left, top, right - left, bottom - top];
  }

  /** @param {Box[]} boxes They may overlap. */
  static of(boxes) {
    /** @type {Map<number, number[]>} */
    const rows = new Map();
    for (const [x, top, width, height] of boxes.toSorted((a, b) => a[0] - b[0])) {
      for (let y = top; width > 0 && y < top + height; y++) {
        const row = rows.get(y);
        if (!row) rows.set(y, [x, x + width]);
        else if (x > row[row.length - 1]) row.push(x, x + width);
        else row[row.length - 1] = Math.max(row[row.length - 1], x + width);
      }
    }
    return new Area(rows);
  }

  /** @param {number} y */
  row(y) {
    return this.rows.get(y) ?? [];
  }

  /** @param {Cell} cell */
  has([x, y]) {
    return this.row(y).findIndex((place) => place > x) % 2 === 1;
  }

  /** @param {Area} other */
  plus(other) {
    const rows = new Map(this.rows);
    for (const [y, row] of other.rows) rows.set(y, combine(this.row(y), row, either));
    return new Area(rows);
  }

  /** @param {Area} other */
  minus(other) {
    return this.#mapped((row, y) => combine(row, other.row(y), (a, b) => a && !b));
  }

  /** @param {Area} other */
  within(other) {
    return this.#mapped((row, y) => combine(row, other.row(y), both));
  }

  /** @param {Box} box */
  clipped([x, top, width, height]) {
    return this.#mapped((row, y) => (y >= top && y < top + height ? combine(row, [x, x + width], both) : []));
  }

  /** @param {(x: number, y: number) => boolean} keep */
  filtered(keep) {
    return this.#mapped((row, y) => {
      const kept = [];
      for (let i = 0; i < row.length; i += 2) {
        for (let x = row[i]; x <= row[i + 1]; x++) {
          if ((x < row[i + 1] && keep(x, y)) !== (kept.length % 2 === 1)) kept.push(x);
        }
      }
      return kept;
    });
  }

  /** @param {Cell} by */
  moved([dx, dy]) {
    return new Area(new Map([...this.rows].map(([y, row]) => [y + dy, row.map((x) => x + dx)])));
  }

  /** Boxes that cover it exactly: its runs, with equal rows stacked. */
  boxes() {
    /** @type {Box[]} */
    const boxes = [];
    let stacked = 0;
    for (const y of [...this.rows.keys()].sort((a, b) => a - b)) {
      const [row, above] = [this.row(y), this.row(y - 1)];
      if (above.length === row.length && above.every((x, i) => x === row[i])) {
        for (let i = stacked; i < boxes.length; i++) boxes[i][3]++;
        continue;
      }
      stacked = boxes.length;
      for (let i = 0; i < row.length; i += 2) boxes.push([row[i], y, row[i + 1] - row[i], 1]);
    }
    return boxes;
  }

  /** As commands take a selection. */
  parts() {
    return this.boxes().map((box) => ({ box }));
  }

  /** @param {(row: Row, y: number) => Row} change */
  #mapped(change) {
    const rows = new Map();
    for (const [y, row] of this.rows) {
      const changed = change(row, y);
      if (changed.length) rows.set(y, changed);
    }
    return new Area(rows);
  }
}

/** @typedef {(inFirst: boolean, inSecond: boolean) => boolean} Rule */
/** @type {Rule} */
const either = (a, b) => a || b;
/** @type {Rule} */
const both = (a, b) => a && b;

/** @param {Row} first @param {Row} second @param {Rule} rule */
export function combine(first, second, rule) {
  const row = [];
  for (let i = 0, j = 0; i < first.length || j < second.length; ) {
    const x = Math.min(first[i] ?? Infinity, second[j] ?? Infinity);
    if (first[i] === x) i++;
    if (second[j] === x) j++;
    if (rule(i % 2 === 1, j % 2 === 1) !== (row.length % 2 === 1)) row.push(x);
  }
  return row;
}

/** @param {Cell} one @param {Cell} other */
export const sameCell = (one, other) => one[0] === other[0] && one[1] === other[1];
