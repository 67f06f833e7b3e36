/** The liquid lab: the transport, and looking into a run. */
import { loadStyle } from "../ui/dom.js";
import { installBreakpoints } from "./breakpoints.js";
import { LastStep } from "./last-step.js";
import { installLedger } from "./ledger.js";
import { installMoves } from "./moves.js";
import { Runner } from "./runner.js";
import { installTransport } from "./transport.js";
import { installWhy } from "./why.js";

/** @import { App } from "../app.js" */

/** @param {App} app */
export async function install(app) {
  await loadStyle(import.meta.resolve("./lab.css"));
  const runner = new Runner(app);
  const lastStep = new LastStep(app, runner);
  installTransport(app, runner, lastStep);
  installMoves(app, lastStep);
  installWhy(app, runner);
  installLedger(app, runner);
  installBreakpoints(app);
}
