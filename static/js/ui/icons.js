/** Line icons on a 24 x 24 grid. */
import { svg } from "./dom.js";

const EYE = "M2.5 12S6 5.5 12 5.5 21.5 12 21.5 12 18 18.5 12 18.5 2.5 12 2.5 12z";
const RING = "M12 3.5a8.5 8.5 0 1 0 0 17a8.5 8.5 0 0 0 0-17z";
const TRAY = "M4.5 15.5v4h15v-4";

/** @type {Record<string, string>} */
const PATHS = {
  camera: "M3.5 8h4l1.5-2.5h6L16.5 8h4v11h-17zM12 10a3.2 3.2 0 1 0 0 6.4a3.2 3.2 0 0 0 0-6.4z",
  check: "M5 12.5l4.5 4.5L19 7.5",
  close: "M6 6l12 12M18 6L6 18",
  copy: "M9 9h11v11H9zM5.5 15H4V4h11v1.5",
  dice: "M4.5 4.5h15v15h-15zM9 9h.01M15 9h.01M12 12h.01M9 15h.01M15 15h.01",
  down: "M6.5 9.5L12 15l5.5-5.5",
  download: `M12 4v11M7.5 10.5L12 15l4.5-4.5${TRAY}`,
  drop: "M12 3.5c3 3.8 6 7.2 6 10.8a6 6 0 0 1-12 0c0-3.6 3-7 6-10.8z",
  eye: `${EYE}M12 9.3a2.7 2.7 0 1 0 0 5.4a2.7 2.7 0 0 0 0-5.4z`,
  "eye-off": `${EYE}M4.5 20L19.5 4`,
  fit: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  grid: "M4 4h16v16H4zM4 12h16M12 4v16",
  hand: "M8 13V6.5a1.5 1.5 0 0 1 3 0V11V4.5a1.5 1.5 0 0 1 3 0V11V6a1.5 1.5 0 0 1 3 0v5.5V9a1.5 1.5 0 0 1 3 0v5a7 7 0 0 1-7 7c-3 0-4.5-1.3-6-3.7L4.3 13a1.4 1.4 0 0 1 2.2-1.6z",
  help: `${RING}M9.6 9.7a2.4 2.4 0 1 1 3.5 2.2c-.7.4-1.1.9-1.1 1.7M12 16.6h.01`,
  home: "M4 11l8-7 8 7v9h-5.5v-6h-5v6H4z",
  image: "M4 5h16v14H4zM4 16l4.5-4.5L13 16l2.5-2.5L20 18M15.5 9h.01",
  layers: "M12 4l9 4.5-9 4.5-9-4.5zM3 12.5l9 4.5 9-4.5M3 16.5l9 4.5 9-4.5",
  left: "M14.5 6.5L9 12l5.5 5.5",
  lock: "M5.5 11h13v9h-13zM8 11V8a4 4 0 0 1 8 0v3",
  minus: "M5.5 12h13",
  more: "M5.5 11.5v1M12 11.5v1M18.5 11.5v1",
  pause: "M8.5 5.5v13M15.5 5.5v13",
  pencil: "M4 20l1-4.5L16 4.5l3.5 3.5L8.5 19zM13.5 7l3.5 3.5",
  play: "M8 5l11 7-11 7z",
  plus: "M12 5.5v13M5.5 12h13",
  redo: "M15.5 5.5L20 10l-4.5 4.5M20 10H9a4.5 4.5 0 0 0 0 9h3",
  right: "M9.5 6.5L15 12l-5.5 5.5",
  search: "M10.5 4a6.5 6.5 0 1 0 0 13a6.5 6.5 0 0 0 0-13zM15.5 15.5L20 20",
  settings: "M4 7h9M17 7h3M4 17h3M11 17h9M15 4.5v5M9 14.5v5",
  sidebar: "M3.5 5h17v14h-17zM15 5v14",
  target: "M12 6a6 6 0 1 0 0 12a6 6 0 0 0 0-12zM12 2.5V8M12 16v5.5M2.5 12H8M16 12h5.5",
  trash: "M4.5 7h15M9.5 7V4.5h5V7M6.5 7l.8 13h9.4l.8-13M10.3 11v5M13.7 11v5",
  undo: "M8.5 5.5L4 10l4.5 4.5M4 10h11a4.5 4.5 0 0 1 0 9h-3",
  unlock: "M5.5 11h13v9h-13zM8 11V8a4 4 0 0 1 7.7-1.5",
  up: "M6.5 14.5L12 9l5.5 5.5",
  upload: `M12 15V4M7.5 8.5L12 4l4.5 4.5${TRAY}`,
  warning: "M12 4l9.5 16h-19zM12 10v4.5M12 17.2h.01",
};

/** @param {string} nameOrPath */
export function icon(nameOrPath) {
  const picture = svg("svg", { viewBox: "0 0 24 24", class: "icon", "aria-hidden": "true" });
  picture.append(svg("path", { d: PATHS[nameOrPath] ?? nameOrPath }));
  return picture;
}
