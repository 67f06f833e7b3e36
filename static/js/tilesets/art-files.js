/** The files that a user brings as art: one image, or a Tiled tileset with its images. */
import { base64 } from "../ui/http.js";

export const IMAGE_ENDINGS = ".png,.gif,.bmp,.jpg,.jpeg,.webp,.aseprite,.ase";
export const ENDINGS = `${IMAGE_ENDINGS},.tsx,.tsj,.json`;
const MAX_MB = 40;

/** @param {File} file */
const isImage = ({ name }) => /\.(png|gif|bmp|jpe?g|webp|aseprite|ase)$/i.test(name);
/** @param {File} file */
export const isTileset = ({ name }) => /\.(tsx|tsj|json)$/i.test(name);
/** @param {File} file */
export const stemOf = ({ name }) => name.replace(/^.*\/|\.[^.]*$/g, "");

/** @param {File[]} files */
export const looksLikeArt = (files) =>
  files.some((file) => isImage(file) || isTileset(file)) &&
  !files.some(({ name }) => /\.(tmx|tmj|ldtkl?|csv|npz|cenote|zip)$/i.test(name));

/** Only its text tells a `.json` map from a `.json` tileset. @param {File[]} files */
export async function holdsMap(files) {
  for (const file of files.filter(({ name }) => /\.json$/i.test(name))) {
    const text = await file.slice(0, MAX_MB * 2 ** 20).text();
    if (!/"tilewidth"\s*:/.test(text) || /"layers"\s*:/.test(text)) return true;
  }
  return false;
}

/** Those that could be added by themselves: the tilesets or, with none, the images. @param {File[]} files */
export function candidates(files) {
  return [files.filter(isTileset), files.filter(isImage)].find((some) => some.length) ?? files;
}

/** The `files` field of a command. @param {File} main @param {File[]} others */
export async function encoded(main, others) {
  const files = isTileset(main) ? [main, ...others.filter(isImage)] : [main];
  if (files.reduce((bytes, { size }) => bytes + size, 0) > MAX_MB * 2 ** 20) {
    throw new Error(`${main.name} is too large: a sheet is at most ${MAX_MB} MB`);
  }
  return Object.fromEntries(await Promise.all(files.map(async (file) => [file.name, await base64(file)])));
}
