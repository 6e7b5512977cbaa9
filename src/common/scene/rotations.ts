import { cosDegrees, sinDegrees } from '../portable-maths';
import type { Quaternion } from './description';
import type { Point } from '../maths';

/** Turns -z, along which cameras look and lights shine, to a compass direction and a pitch. */
export function rotationLookingAlong(yawDegrees: number, pitchDegrees: number): Quaternion {
  const yawSine = sinDegrees(-yawDegrees / 2);
  const yawCosine = cosDegrees(-yawDegrees / 2);
  const pitchSine = sinDegrees(pitchDegrees / 2);
  const pitchCosine = cosDegrees(pitchDegrees / 2);
  return [yawCosine * pitchSine, yawSine * pitchCosine, -yawSine * pitchSine, yawCosine * pitchCosine];
}

/** Turns +z, which is the front of a model, to a compass heading. */
export function rotationFacing(headingDegrees: number): Quaternion {
  return rotationLookingAlong(headingDegrees - 180, 0);
}

/** Turns the axes into these, which must be unit vectors at right angles. */
export function rotationOfAxes(x: Point, y: Point, z: Point): Quaternion {
  // Each row is the quaternion times four times one of its own parts. The longest row loses the least to rounding.
  const rows: Quaternion[] = [
    [1 + x.x - y.y - z.z, x.y + y.x, x.z + z.x, y.z - z.y],
    [x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z],
    [x.z + z.x, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x],
    [y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z],
  ];
  const lengths = rows.map((row) => Math.sqrt(row.reduce((sum, part) => sum + part * part, 0)));
  const longest = Math.max(...lengths);
  const [i, j, k, real] = rows[lengths.indexOf(longest)]!;
  return [i / longest, j / longest, k / longest, real / longest];
}
