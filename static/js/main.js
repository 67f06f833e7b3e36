/** Starts the editor. */
import { App } from "./app.js";
import { Connection } from "./net/connection.js";
import { installHistory } from "./panels/history.js";
import { installInspector } from "./panels/inspector.js";
import { installMinimap } from "./panels/minimap.js";
import { installPalette } from "./panels/palette.js";
import { installFinder } from "./shell/finder.js";
import { installStatusLine } from "./shell/status-line.js";
import { installToolBars } from "./shell/tool-bars.js";
import { installTopBar } from "./shell/top-bar.js";
import { installViewActions } from "./shell/view-actions.js";
import { installWorldActions } from "./shell/world-actions.js";
import { byId } from "./ui/dom.js";
import { onFileDrop } from "./ui/files.js";
import { installTooltips } from "./ui/tooltips.js";
import { installChunkOverlay } from "./view/chunk-overlay.js";
import { followWheel, keepViewInAddress } from "./view/navigation.js";

const FEATURES = [
  "tools",
  "tilesets",
  "liquid-table",
  "lab",
  "entities",
  "playtest",
  "export",
  "import",
  "snapshots",
];

async function start() {
  const name = byId("editor").dataset.name ?? "";
  const base = `/worlds/${encodeURIComponent(name)}`;
  const net = new Connection(base);
  // News begins with a camera, and the real one cannot be placed without the news.
  await net.send("camera", { view: [-4096, -4096, 1, 1] });

  const app = new App(name, base, net);
  keepViewInAddress(app);
  followWheel(app.view);
  installTooltips();
  installWorldActions(app);
  installViewActions(app);
  installChunkOverlay(app);
  installInspector(app);
  installFinder(app);
  installMinimap(app);
  installHistory(app);
  installStatusLine(app);
  installTopBar(app);
  const modules = await Promise.all(
    FEATURES.map((folder) => import(`./${folder}/index.js`).catch(console.warn)),
  );
  for (const module of modules) await (async () => module?.install(app))().catch(console.error);
  installPalette(app);
  installToolBars(app);
  onFileDrop("Drop a sprite sheet, a tileset or a map", (files) =>
    app.dropHandlers.find((handler) => handler.accepts(files))?.handle(files),
  );
  return app;
}

export const ready = start();
