/** Sending a change that may lose values. */
import { confirm } from "../ui/dialog.js";
import { messageOf, sentence } from "../ui/dom.js";

/** Resolves to the ack, or to null if the user would rather keep them. @param {import("../app.js").App} app @param {string} op @param {object} fields */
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
    return (await confirm(question)) ? net.send(op, { ...fields, discard: true }) : null;
  }
}
