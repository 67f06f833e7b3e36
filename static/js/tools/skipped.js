/** Telling the user which layers a move, a paste or a stamp leaves alone. */

/** @typedef {import("../net/messages.js").Skipped["skipped"]} Skipped By layer: "locked" or "hidden". */

const MAX_NAMED = 3;

/** “walls” is locked and “vines” is hidden. It is empty if none is skipped. @param {Skipped} [skipped] */
export function whySkipped(skipped = {}) {
  const causes = Object.entries(skipped).map(([layer, cause]) => `“${layer}” is ${cause}`);
  const more = causes.length > MAX_NAMED ? [`${causes.length - MAX_NAMED} more`] : [];
  return new Intl.ListFormat("en").format([...causes.slice(0, MAX_NAMED), ...more]);
}

/** The note by the pointer while a piece floats. @param {Skipped} [skipped] */
export function skippedCaption(skipped) {
  const why = whySkipped(skipped);
  return why ? { text: `Only in part, as ${why}`, warning: true } : null;
}
