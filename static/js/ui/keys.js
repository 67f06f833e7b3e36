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

/** What the keys beside the letters type on a US keyboard, without Shift and with it. @type {Record<string, string>} */
const US_SYMBOLS = {
  ...Object.fromEntries([...")!@#$%^&*("].map((shifted, digit) => [`Digit${digit}`, digit + shifted])),
  Minus: "-_",
  Equal: "=+",
  BracketLeft: "[{",
  BracketRight: "]}",
  Backslash: "\\|",
  Comma: ",<",
  Period: ".>",
  Slash: "/?",
};

/** A key that types nothing of ASCII, as in a Cyrillic layout, goes by its place. @param {KeyboardEvent} event */
function latinKey(event) {
  const { key = "", code, keyCode, shiftKey } = event;
  const letter = /^Key(.)$/.exec(code)?.[1];
  if (key === "Process" || /[^ -~]/.test(key)) return letter ?? US_SYMBOLS[code]?.[Number(shiftKey)] ?? key;
  // Greek and Hebrew have punctuation on Q and W. So has Dvorak, but there the key's number is not the letter's.
  const isPlain = !event.altKey && !event.getModifierState("AltGraph");
  return isPlain && /^[^a-z]$/i.test(key) && letter?.charCodeAt(0) === keyCode ? letter : key;
}

/** @param {KeyboardEvent} event */
export function keyOf(event) {
  const key = event.key === " " ? "Space" : latinKey(event);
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

/** @param {EventTarget | null} target */
export const isTypedInto = (target) =>
  target instanceof Element &&
  target.matches("textarea, input:not([type=checkbox], [type=radio], [type=range], [type=color])");

/** Whether the focused control has a use of its own for this key. @param {KeyboardEvent} event */
export function belongsToControl(event) {
  const { target, key, ctrlKey, metaKey } = event;
  if (!(target instanceof HTMLElement)) return false;
  if (isTypedInto(target)) return !/^Mod\+[KS]$/.test(keyOf(event));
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
