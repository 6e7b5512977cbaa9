import type { Place, Stance } from './maths';
import { atan2Degrees, cosDegrees, sinDegrees } from './portable-maths';

/** A place by how far it is to the right of a stance and ahead of it. */
export function placeBeside({ x, z, headingDegrees }: Stance, rightMeters: number, aheadMeters: number): Place {
  const sin = sinDegrees(headingDegrees);
  const cos = cosDegrees(headingDegrees);
  return { x: x + rightMeters * cos + aheadMeters * sin, z: z + rightMeters * sin - aheadMeters * cos };
}

/** The heading of something at `from` that faces `to`. */
export function headingBetween(from: Place, to: Place): number {
  return atan2Degrees(to.x - from.x, from.z - to.z);
}
