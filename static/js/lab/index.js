/** The liquid lab: the transport, and looking into a run. */
import { installBreakpoints } from "./breakpoints.js";
import { installDrain } from "./drain.js";
import { LastStep } from "./last-step.js";
import { installLedger } from "./ledger.js";
import { installMoves } from "./moves.js";
import { Runner } from "./runner.js";
import { installTransport } from "./transport.js";
import { installWhy } from "./why.js";

/** @import { App } from "../app.js" */

/** @param {App} app */
export function install(app) {
  const runner = new Runner(app);
  const lastStep = new LastStep(app, runner);
  installTransport(app, runner, lastStep);
  installMoves(app, lastStep);
  installWhy(app, runner, lastStep);
  installLedger(app, runner);
  installBreakpoints(app);
  installDrain(app);
}
