/** A flip is a sum of these bits. As in Tiled, the diagonal one is applied first. */

export const FLIP_X = 1;
export const FLIP_Y = 2;
export const FLIP_DIAGONAL = 4;

/** The flip that is this one and then a quarter turn clockwise. @param {number} flip */
export function turned(flip) {
  const transposed = (flip & FLIP_DIAGONAL) | (flip & FLIP_X ? FLIP_Y : 0) | (flip & FLIP_Y ? FLIP_X : 0);
  return transposed ^ FLIP_DIAGONAL ^ FLIP_X;
}

/** Flip what is drawn from now on, about (0, 0). @param {CanvasTransform} ctx @param {number} flip */
export function flipContext(ctx, flip) {
  ctx.scale(flip & FLIP_X ? -1 : 1, flip & FLIP_Y ? -1 : 1);
  if (flip & FLIP_DIAGONAL) ctx.transform(0, 1, 1, 0, 0, 0);
}

/** @param {number[][]} rows @param {number} flip */
export function flippedRows(rows, flip) {
  const transposed = flip & FLIP_DIAGONAL ? rows[0].map((_, x) => rows.map((row) => row[x])) : rows;
  const mirrored = flip & FLIP_X ? transposed.map((row) => row.toReversed()) : transposed;
  return flip & FLIP_Y ? mirrored.toReversed() : mirrored;
}
