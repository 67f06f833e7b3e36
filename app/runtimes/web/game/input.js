/** The keyboard, the pointer, and the buttons on the page that stand for keys. */

/** Keys are named by their place on the keyboard, so that W, A, S and D lie together in any layout. */
/** @type {Record<string, string>} */
const ALIASES = {
  ArrowLeft: "KeyA",
  ArrowRight: "KeyD",
  ArrowDown: "KeyS",
  ArrowUp: "Space",
  KeyW: "Space",
  NumpadAdd: "Equal",
  NumpadSubtract: "Minus",
};
/** A trackpad sends many small turns of the wheel. */
const WHEEL_PAUSE_MS = 80;

export class Input {
  /** Where the pointer last was over the game. @type {{clientX: number, clientY: number} | null} */
  pointer = null;
  /** @type {(key: string) => void} */
  onPress = () => {};
  /** @type {(way: number) => void} */
  onWheel = () => {};
  /** @type {Set<string>} */
  #held = new Set();
  /** Since the last tick. @type {Set<string>} */
  #pressed = new Set();
  #turnedAt = 0;

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    addEventListener("keydown", (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      const key = ALIASES[event.code] ?? event.code;
      if (key === "Space") event.preventDefault();
      this.#set(key, true);
    });
    addEventListener("keyup", ({ code }) => this.#set(ALIASES[code] ?? code, false));
    addEventListener("blur", () => this.#held.clear());
    addEventListener("contextmenu", (event) => event.preventDefault());
    addEventListener("wheel", ({ deltaY, timeStamp }) => {
      if (!deltaY || timeStamp - this.#turnedAt < WHEEL_PAUSE_MS) return;
      this.#turnedAt = timeStamp;
      this.onWheel(Math.sign(deltaY));
    });
    for (const type of /** @type {const} */ (["pointerdown", "pointermove", "pointerup", "pointercancel"])) {
      canvas.addEventListener(type, (event) => {
        if (type === "pointerdown") canvas.setPointerCapture(event.pointerId);
        this.pointer = event;
        this.#set("MouseLeft", (event.buttons & 1) !== 0);
        this.#set("MouseRight", (event.buttons & 2) !== 0);
      });
    }
    for (const button of document.querySelectorAll("button")) {
      const { key } = button.dataset;
      if (!key) continue;
      button.tabIndex = -1;
      button.onpointerdown = () => this.#set(key, true);
      button.onpointerup = button.onpointerleave = () => this.#set(key, false);
    }
  }

  /** A tap between two ticks counts too. @param {string} key */
  isDown(key) {
    return this.#held.has(key) || this.#pressed.has(key);
  }

  /** @param {string} key */
  wasPressed(key) {
    return this.#pressed.has(key);
  }

  endTick() {
    this.#pressed.clear();
  }

  /** @param {string} key @param {boolean} isDown */
  #set(key, isDown) {
    if (!isDown) this.#held.delete(key);
    else if (!this.#held.has(key)) {
      this.#held.add(key);
      this.#pressed.add(key);
      this.onPress(key);
    }
  }
}
