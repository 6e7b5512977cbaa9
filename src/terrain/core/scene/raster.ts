/** A point on an edge belongs to the triangles on both sides, whatever rounding does. */
const SLACK = 1e-7;

/**
 * Visits each whole x and y in a triangle, whose corners are given as x, y, x, y, x, y. The shares are how much the
 * second and the third corner count there.
 */
export function eachPointIn(
  corners: ArrayLike<number>,
  visit: (x: number, y: number, secondShare: number, thirdShare: number) => void,
): void {
  const firstX = corners[0]!;
  const firstY = corners[1]!;
  const secondX = corners[2]! - firstX;
  const secondY = corners[3]! - firstY;
  const thirdX = corners[4]! - firstX;
  const thirdY = corners[5]! - firstY;
  const doubleArea = secondX * thirdY - secondY * thirdX;
  const minX = Math.ceil(firstX + Math.min(0, secondX, thirdX) - SLACK);
  const maxX = firstX + Math.max(0, secondX, thirdX) + SLACK;
  const maxY = firstY + Math.max(0, secondY, thirdY) + SLACK;
  for (let y = Math.ceil(firstY + Math.min(0, secondY, thirdY) - SLACK); y <= maxY; y++) {
    for (let x = minX; x <= maxX; x++) {
      const secondShare = ((x - firstX) * thirdY - (y - firstY) * thirdX) / doubleArea;
      const thirdShare = ((y - firstY) * secondX - (x - firstX) * secondY) / doubleArea;
      if (secondShare >= -SLACK && thirdShare >= -SLACK && secondShare + thirdShare <= 1 + SLACK)
        visit(x, y, secondShare, thirdShare);
    }
  }
}
