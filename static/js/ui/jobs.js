/** Following work that the server does in the background. */
import { openDialog } from "./dialog.js";
import { h } from "./dom.js";
import { api } from "./http.js";

const QUIET_MS = 250;

/**
 * Shows progress and Cancel if it takes a while. Resolves to the result, or null if cancelled; a failure is thrown.
 * @param {string} title
 * @param {Promise<{job: string}>} started
 * @returns {Promise<any>}
 */
export async function runJob(title, started) {
  const [label, bar] = [h("p", { class: "dim" }, "Starting"), h("progress", { "aria-label": title })];
  let dialog = /** @type {ReturnType<typeof openDialog> | null} */ (null);
  let isCancelled = false;
  const timer = setTimeout(() => {
    dialog = openDialog({ title, body: [label, bar], actions: [{ label: "Cancel" }], dismiss: null });
    dialog.closed.then(() => {
      isCancelled = true;
    });
  }, QUIET_MS);
  try {
    const path = `/api/jobs/${(await started).job}`;
    for (;;) {
      if (isCancelled) await api(path, { method: "DELETE" });
      const status = await api(path);
      if (status.state === "failed") throw new Error(status.error);
      if (status.state !== "running") return status.state === "done" ? (status.result ?? {}) : null;
      label.textContent = status.label;
      bar.value = status.share;
    }
  } finally {
    clearTimeout(timer);
    dialog?.close();
  }
}
