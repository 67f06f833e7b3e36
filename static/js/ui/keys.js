/** Keys are written as "B", "Mod+Shift+Z" or "?". Mod is Cmd on a Mac and Ctrl elsewhere. */

const IS_MAC = /Mac|iPhone|iPad/.test(navigator.platform);
/** @type {Record<string, string>} */
const SHOWN = {
  Mod: IS_MAC ? "⌘" : "Ctrl",
  Alt: IS_MAC ? "⌥" : "Alt",
  Escape: "Esc",
  ArrowLeft: "←",
  ArrowRight: "→",
  ArrowUp: "↑",
  ArrowDown: "↓",
};

/** @param {string} key */
export const showKey = (key) => key.replace(/[A-Za-z]{3,}/g, (word) => SHOWN[word] ?? word);

/** @param {KeyboardEvent} event */
export function keyOf(event) {
  // On a layout without Latin letters, a shortcut goes by the key's place.
  const foreign = /^\p{L}$/u.test(event.key) && !/^[a-z]$/i.test(event.key) && /^Key/.test(event.code);
  const key = foreign ? event.code.slice(3) : event.key === " " ? "Space" : event.key;
  const isSymbol = key.length === 1 && !/[a-z]/i.test(key);
  // Whatever Shift, Alt or AltGr it takes to type a symbol is part of the symbol.
  const typedWithAlt = isSymbol && (event.altKey || event.getModifierState("AltGraph"));
  const held = [
    (event.ctrlKey || event.metaKey) && !typedWithAlt && "Mod",
    event.altKey && !isSymbol && "Alt",
    event.shiftKey && !isSymbol && "Shift",
  ];
  return [...held.filter(Boolean), key.length === 1 ? key.toUpperCase() : key].join("+");
}

/** Whether the focused control has a use of its own for this key. @param {KeyboardEvent} event */
export function belongsToControl({ target, key, ctrlKey, metaKey }) {
  if (!(target instanceof HTMLElement)) return false;
  const typed = "textarea, input:not([type=checkbox], [type=radio], [type=range], [type=color])";
  if (target.matches(typed)) return !((ctrlKey || metaKey) && /^[ks]$/i.test(key));
  if (ctrlKey || metaKey) return false;
  if (target.matches("select")) return true;
  return target.matches("button, a, input, summary") && /^(Enter| |Arrow.*|Home|End)$/.test(key);
}

/**
 * Lets the arrow keys move the focus among a container's buttons.
 * @param {HTMLElement} container
 */
export function arrowsMoveFocus(container) {
  container.addEventListener("keydown", (event) => {
    const way = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key];
    const buttons = [...container.querySelectorAll("button")].filter((one) => !one.disabled && !one.hidden);
    if (!way || !buttons.length) return;
    const place = buttons.indexOf(/** @type {HTMLButtonElement} */ (document.activeElement));
    buttons.at((Math.max(place, way < 0 ? 0 : -1) + way) % buttons.length)?.focus();
    event.preventDefault();
  });
}
