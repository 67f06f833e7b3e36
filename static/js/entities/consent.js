/** Sending a change that may lose values. */
import { confirm } from "../ui/dialog.js";
import { messageOf, sentence } from "../ui/dom.js";

/** @import { App } from "../app.js" */
/** @import { Commands } from "../net/commands.js" */
/** @import { Fields } from "../net/connection.js" */

/**
 * Resolves to the ack, or to null if the user would rather keep them.
 * @template {"set_kind" | "set_enum"} O @template Given
 * @param {App} app @param {O} op @param {Fields<O, Given>} fields
 */
export async function sendWithConsent({ net }, op, fields) {
  try {
    return await net.send(op, fields);
  } catch (error) {
    const [, loss] = /^(this would lose .*\.) To go on/s.exec(messageOf(error)) ?? [];
    if (!loss) throw error;
    const question = {
      title: "Lose these values?",
      text: sentence(loss),
      verb: "Change it all the same",
      danger: true,
    };
    /** @type {Partial<Commands["set_kind"]> & Partial<Commands["set_enum"]>} */
    const consent = { discard: true };
    return (await confirm(question))
      ? net.send(op, /** @type {typeof fields} */ ({ ...fields, ...consent }))
      : null;
  }
}
