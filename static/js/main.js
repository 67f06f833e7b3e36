/** Starts the editor. */
import { App } from "./app.js";
import * as entities from "./entities/index.js";
import * as exporting from "./export/index.js";
import * as importing from "./import/index.js";
import * as lab from "./lab/index.js";
import * as liquidTable from "./liquid-table/index.js";
import { Connection } from "./net/connection.js";
import { installHistory } from "./panels/history.js";
import { installInspector } from "./panels/inspector.js";
import { installMinimap } from "./panels/minimap.js";
import { installPalette } from "./panels/palette.js";
import * as playtest from "./playtest/index.js";
import { installDesignBar } from "./shell/design-bar.js";
import { installFinder } from "./shell/finder.js";
import { installStatusLine } from "./shell/status-line.js";
import { installToolBars } from "./shell/tool-bars.js";
import { installTopBar } from "./shell/top-bar.js";
import { installViewActions } from "./shell/view-actions.js";
import { installWorldActions } from "./shell/world-actions.js";
import { installWorldFile } from "./shell/world-file.js";
import * as snapshots from "./snapshots/index.js";
import * as springs from "./springs/index.js";
import * as tilesets from "./tilesets/index.js";
import * as tools from "./tools/index.js";
import { byId } from "./ui/dom.js";
import { onFileDrop } from "./ui/files.js";
import { installTooltips } from "./ui/tooltips.js";
import { installChunkOverlay } from "./view/chunk-overlay.js";
import { followWheel, keepViewInAddress } from "./view/navigation.js";

const FEATURES = [
  tools,
  tilesets,
  liquidTable,
  lab,
  springs,
  entities,
  playtest,
  exporting,
  importing,
  snapshots,
];

async function start() {
  const { name = "", identity = "" } = byId("editor").dataset;
  const base = `/worlds/${encodeURIComponent(name)}`;
  const net = new Connection(base, identity);
  // News begins with a camera, and the real one cannot be placed without the news.
  await net.send("camera", { view: [-4096, -4096, 1, 1] });

  const app = new App(name, identity, base, net);
  keepViewInAddress(app);
  followWheel(app.view);
  installTooltips();
  installWorldActions(app);
  installWorldFile(app);
  installDesignBar(app);
  installViewActions(app);
  installChunkOverlay(app);
  installInspector(app);
  installFinder(app);
  installMinimap(app);
  installHistory(app);
  installStatusLine(app);
  installTopBar(app);
  for (const feature of FEATURES) feature.install(app);
  installPalette(app);
  installToolBars(app);
  onFileDrop("Drop a sprite sheet, a tileset or a map", (files) =>
    app.dropHandlers.find((handler) => handler.accepts(files))?.handle(files),
  );
  return app;
}

export const ready = start();
