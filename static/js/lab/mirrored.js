/** Controls that edit what the server owns. */
import { Value } from "../ui/value.js";

/**
 * A part of the server's state, which is sent back when a control changes it.
 * @template S, T
 * @param {Value<S>} source
 * @param {(whole: S) => T} part
 * @param {(chosen: T) => Promise<unknown>} send Gives something false if it was refused, which puts the control back.
 */
export function mirrored(source, part, send) {
  const known = new Value(part(source.value));
  const shown = new Value(known.value);
  let isEcho = true;
  function showKnown() {
    isEcho = true;
    shown.value = known.value;
    isEcho = false;
  }
  shown.watch(async (chosen) => isEcho || (await send(chosen)) || showKnown());
  source.watch((whole) => known.set(part(whole)));
  known.watch(showKnown);
  return shown;
}
