/** One tooltip for the whole page. It shows an element's `data-tip` and `data-key`. */
import { h } from "./dom.js";
import { showKey } from "./keys.js";

const DELAY_MS = 450;
const GAP = 6;

export function installTooltips() {
  const tip = h("div", { class: "tooltip", role: "tooltip", popover: "manual" });
  /** @type {HTMLElement | null} */
  let owner = null;
  let timer = 0;
  document.body.append(tip);

  /** @param {EventTarget | null} target */
  function follow(target) {
    const next = target instanceof Element ? target.closest(/** @type {"div"} */ ("[data-tip]")) : null;
    if (next === owner) return;
    const wasShown = tip.matches(":popover-open");
    hide();
    owner = next;
    if (next) timer = setTimeout(() => show(next), wasShown ? 0 : DELAY_MS);
  }

  function hide() {
    clearTimeout(timer);
    tip.togglePopover(false);
  }

  /** @param {HTMLElement} element */
  function show(element) {
    const { tip: text = "", key } = element.dataset;
    if (
      !element.isConnected ||
      element.matches(":invalid") ||
      (!key && text === element.textContent && !isCutShort(element))
    )
      return;
    tip.replaceChildren(text, key ? h("kbd", {}, showKey(key)) : "");
    placeBeside(tip, element);
  }

  addEventListener("pointerover", (event) => follow(event.buttons ? null : event.target));
  addEventListener("keyup", (event) => /^(Tab|Arrow)/.test(event.key) && follow(document.activeElement));
  for (const type of ["pointerdown", "keydown", "wheel"]) addEventListener(type, hide, true);
}

/** Shows a popover under an element, or wherever else there is room. @param {HTMLElement} tip @param {Element} element */
export function placeBeside(tip, element) {
  tip.togglePopover(true);
  const [box, width, height] = [element.getBoundingClientRect(), tip.offsetWidth, tip.offsetHeight];
  const under = box.bottom + height + 2 * GAP < innerHeight ? box.bottom + GAP : box.top - height - GAP;
  const [x, y] = element.closest("[aria-orientation=vertical]")
    ? [box.right + GAP, box.top + (box.height - height) / 2]
    : [box.left + (box.width - width) / 2, under];
  tip.style.left = `${Math.round(Math.max(GAP, Math.min(x, innerWidth - width - GAP)))}px`;
  tip.style.top = `${Math.round(y)}px`;
}

/** @param {HTMLElement} element */
const isCutShort = (element) => element.scrollWidth > element.clientWidth;
