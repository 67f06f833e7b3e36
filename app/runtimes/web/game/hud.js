/** The words on the screen. */

/** @param {string} selector */
export function element(selector) {
  return /** @type {HTMLElement} */ (document.querySelector(selector));
}

/** Shows a message for a moment. @param {string} message */
export function notify(message) {
  element("#notice").textContent = message;
  element("#notice").animate({ opacity: [1, 1, 1, 1, 0] }, 1000 + 50 * message.length);
}

export function toggleKeys() {
  element("#keys").toggleAttribute("open");
}

/** @param {boolean} isLinked */
export function showLink(isLinked) {
  const badge = element("#link");
  badge.hidden = false;
  badge.classList.toggle("linked", isLinked);
  badge.textContent = isLinked ? "● Live" : "○ Waiting for the editor";
}
