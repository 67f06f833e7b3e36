/** 3 × 3 patterns: `#` is this block, `.` is not, `?` is either. */
import { h } from "../ui/dom.js";

const MIDDLE = 4;
const SIGNS = "?#.";
/** @type {Record<string, string>} */
const MEANINGS = { "#": "this", ".": "not this", "?": "either" };
const PLACES = "Top left,Top,Top right,Left,,Right,Bottom left,Bottom,Bottom right".split(",");

/** Bit 0 is the top left neighbour, and the rest follow row by row. @param {number} mask */
export function patternOf(mask) {
  const signs = Array.from({ length: 8 }, (_, bit) => ".#"[(mask >> bit) & 1]);
  return signs.toSpliced(MIDDLE, 0, "#").join("");
}

/** @param {string} pattern */
export function patternPicture(pattern) {
  const signs = [...pattern];
  const said = signs.flatMap((sign, place) =>
    place === MIDDLE ? [] : `${PLACES[place]}: ${MEANINGS[sign]}`,
  );
  const cells = signs.map((sign, place) => h("span", { "data-sign": place === MIDDLE ? "self" : sign }));
  return h("span", { class: "pattern", role: "img", "aria-label": said.join(", ") }, ...cells);
}

export function patternLegend() {
  const entries = [..."#.?"].map((sign) =>
    h("span", { class: "row" }, h("span", { "data-sign": sign }), MEANINGS[sign]),
  );
  return h("span", { class: "row note pattern-legend" }, ...entries);
}

/** A click steps a neighbour through the three signs, and a right click steps back. @param {(pattern: string) => void} onchange */
export function patternEditor(onchange) {
  let shown = "";
  /** @param {number} place @param {number} way */
  function step(place, way) {
    const sign = SIGNS[(SIGNS.indexOf(shown[place]) + way + SIGNS.length) % SIGNS.length];
    onchange([...shown].with(place, sign).join(""));
  }
  const cells = PLACES.map((name, place) => {
    if (place === MIDDLE) return h("span", { "data-sign": "self" });
    const oncontextmenu = (/** @type {Event} */ event) => {
      event.preventDefault();
      step(place, -1);
    };
    return h("button", {
      type: "button",
      "aria-label": name,
      "data-repeats": "",
      onclick: () => step(place, 1),
      oncontextmenu,
    });
  });
  return {
    element: h("div", { class: "pattern", role: "group", "aria-label": "Pattern" }, ...cells),
    /** @param {string} pattern */
    show(pattern) {
      shown = pattern;
      for (const [place, cell] of cells.entries()) {
        if (place === MIDDLE) continue;
        cell.ariaLabel = `${PLACES[place]}: ${MEANINGS[pattern[place]]}`;
        Object.assign(cell.dataset, { sign: pattern[place], tip: cell.ariaLabel });
      }
    },
  };
}
