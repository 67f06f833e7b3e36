/** Keeps a press from doing more than was meant: twice for a double click, or a second thing besides ending the first. */

const DOUBLE_CLICK_MS = 500;
const DOUBLE_CLICK_PIXELS = 4;
const LIST_POLL_MS = 80;
/** What follows `pointerdown` in one press. Moves and releases pass, so that no drag is left open. */
const REST_OF_PRESS = /** @type {const} */ (["mousedown", "click", "auxclick", "dblclick", "contextmenu"]);
const CONTROLS = "button, a, [role=option]";

/** @type {Set<(press: PointerEvent) => boolean>} */
const takers = new Set();
let isTaken = false;
/** The latest press, if it was on a control that acts once. @type {{press: PointerEvent, control: Element} | null} */
let latest = null;
/** The control on which the present click, double click or triple click began. @type {Element | null} */
let began = null;

/**
 * See every press before the page does. Returns a function that ends that.
 * @param {(press: PointerEvent) => boolean} taker Gives whether it has used the press, which then does nothing else.
 */
export function takePresses(taker) {
  takers.add(taker);
  return () => void takers.delete(taker);
}

/** @param {Event} event */
function drop(event) {
  event.stopImmediatePropagation();
  // Preventing `pointerdown` would hide the `mousedown` that counts the clicks.
  if (event.type !== "pointerdown") event.preventDefault();
}

/** The control under an event, unless it is one to press again and again. @param {Event} event */
function onceControl({ target }) {
  return target instanceof Element && !target.closest("[data-repeats]") ? target.closest(CONTROLS) : null;
}

/**
 * Whether a double click's first half took its control away, and the second has fallen on what lay under it.
 * `pointerdown` does not count clicks, so this goes by time and place.
 * @param {PointerEvent} press
 */
function fallsThrough({ target, timeStamp, clientX, clientY }) {
  if (!latest || !(target instanceof Element) || target.closest(`${CONTROLS}, input, select`)) return false;
  const distance = Math.hypot(clientX - latest.press.clientX, clientY - latest.press.clientY);
  return timeStamp - latest.press.timeStamp < DOUBLE_CLICK_MS && distance <= DOUBLE_CLICK_PIXELS;
}

/** @param {PointerEvent} press */
function onPointerDown(press) {
  isTaken = fallsThrough(press) || [...takers].some((taker) => taker(press));
  if (isTaken) return drop(press);
  const control = onceControl(press);
  latest = control && { press, control };
}

/** @param {MouseEvent} event */
function onRestOfPress(event) {
  // A click that a key or a script made is no part of a press.
  if (!event.isTrusted || (event.type === "click" && !event.detail)) return;
  if (event.type === "mousedown" && event.detail === 1) began = onceControl(event);
  const isOwnDoubleClick = event.type === "dblclick" && began === onceControl(event);
  if (isTaken || (began && event.detail > 1 && !isOwnDoubleClick)) drop(event);
}

/** @param {KeyboardEvent} event */
function onKeyDown(event) {
  isTaken = false;
  if (event.repeat && event.key === "Enter" && onceControl(event)) drop(event);
}

/** The browser closes a `select`'s list just before the press beside it arrives, and sends no event for that. */
function takePressesThatCloseLists() {
  /** @type {Element | null} */
  let open = null;
  const forget = () => {
    open = null;
  };
  const poll = () =>
    open?.matches(":open") ? setTimeout(poll, LIST_POLL_MS) : setTimeout(forget, LIST_POLL_MS);
  addEventListener("change", forget, true);
  takePresses(({ target }) => {
    const closes = open !== null && target !== open;
    open = target instanceof HTMLSelectElement ? target : null;
    if (open) setTimeout(poll, LIST_POLL_MS);
    return closes && !open;
  });
}

addEventListener("pointerdown", onPointerDown, true);
for (const type of REST_OF_PRESS) addEventListener(type, onRestOfPress, true);
addEventListener("keydown", onKeyDown, true);
if (CSS.supports("selector(:open)")) takePressesThatCloseLists();
