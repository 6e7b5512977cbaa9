/**
 * iNfraNe's final algorithm for the natural fly height of an odd vertex. `surface` holds rows of `stride` heights,
 * south first, with at least two vertices on every side of `centre`.
 */
export function articleFlyHeight(surface: Float32Array, centre: number, stride: number): number {
  const highestOfThree = (middle: number, step: number): number =>
    Math.max(surface[middle - step]!, surface[middle]!, surface[middle + step]!);

  // Even vertices count through the odd ones: all eight lift the centre, and two lift each side.
  const own = Math.max(
    highestOfThree(centre - stride, 1),
    highestOfThree(centre, 1),
    highestOfThree(centre + stride, 1),
  );
  const south = highestOfThree(centre - 2 * stride, 1);
  const north = highestOfThree(centre + 2 * stride, 1);
  const west = highestOfThree(centre - 2, stride);
  const east = highestOfThree(centre + 2, stride);

  // The axis with the higher side goes last. On a tie, south and north go first, so x and y do not swap freely.
  const afterSides =
    Math.max(south, north) > Math.max(west, east)
      ? liftedBySides(liftedBySides(own, west, east), south, north)
      : liftedBySides(liftedBySides(own, south, north), west, east);

  return (
    afterSides +
    cornerLift(surface[centre - 2 * stride - 2]!, own, south, west) +
    cornerLift(surface[centre - 2 * stride + 2]!, own, south, east) +
    cornerLift(surface[centre + 2 * stride - 2]!, own, north, west) +
    cornerLift(surface[centre + 2 * stride + 2]!, own, north, east)
  );
}

function liftedBySides(height: number, side: number, oppositeSide: number): number {
  return height + (Math.max(side - height, 0) + Math.max(oppositeSide - height, 0)) / 2;
}

/** A corner counts only for what it rises above the centre and the two sides next to it. */
function cornerLift(corner: number, own: number, side: number, otherSide: number): number {
  return Math.max(corner - Math.max(own, side, otherSide), 0) / 4;
}
