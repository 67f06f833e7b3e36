/** One save, kept in the browser. Each function returns what to tell the player. */

/** @import { Game } from "./game.js" */

/** Games on one site share its storage. */
const KEY = `cenote save ${new URL(".", location.href).pathname}`;

/** @param {Game} game */
export async function save({ world, player: { x, y }, touching }) {
  const bytes = btoa(Array.from(await world.save(), (byte) => String.fromCharCode(byte)).join(""));
  localStorage.setItem(KEY, JSON.stringify({ x, y, bytes, used: [...touching.used] }));
  return "Saved";
}

/** @param {Game} game */
export async function load(game) {
  const saved = JSON.parse(localStorage.getItem(KEY) ?? "null");
  if (!saved) return "Nothing is saved yet.";
  await game.world.restore(Uint8Array.from(atob(saved.bytes), (letter) => letter.charCodeAt(0)));
  game.moveTo(saved);
  game.touching.used = new Map(saved.used);
  game.touching.showScore();
  return "Loaded";
}

/** @param {Game} game */
export async function download({ world }) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([await world.save()]));
  link.download = `${world.file.tables.name}.cenotesave`;
  link.click();
  URL.revokeObjectURL(link.href);
  return "Put it beside the game's data file, and open it with cenote import.";
}
