import proj4 from 'proj4';
import { cos, sin } from '../portable-maths';
import type { GroundScale } from './crs';

/** Long enough to stand clear of the error in an inverse projection, and short enough to be straight. */
const STEP_METERS = 100;

type Projection = InstanceType<typeof proj4.Proj>;

/** From the planet's centre, in metres. */
function pointAt(projection: Projection, x: number, y: number): [number, number, number] {
  const { x: longitude, y: latitude } = projection.inverse({ x, y });
  const { es: eccentricitySquared } = projection;
  const radius = (projection.a as number) / Math.sqrt(1 - eccentricitySquared * sin(latitude) ** 2);
  const fromAxis = radius * cos(latitude);
  return [fromAxis * cos(longitude), fromAxis * sin(longitude), radius * (1 - eccentricitySquared) * sin(latitude)];
}

/** `definition` is well-known text or a PROJ string. */
export function groundScaleIn(definition: string, xMeters: number, yMeters: number): GroundScale | undefined {
  try {
    const projection = new proj4.Proj(definition);
    const scaleAlong = (stepX: number, stepY: number): number => {
      const from = pointAt(projection, xMeters - stepX / 2, yMeters - stepY / 2);
      const to = pointAt(projection, xMeters + stepX / 2, yMeters + stepY / 2);
      const squared = to.reduce((sum, meters, axis) => sum + (meters - from[axis]!) ** 2, 0);
      return Math.sqrt(squared) / STEP_METERS;
    };
    const scale = { east: scaleAlong(STEP_METERS, 0), north: scaleAlong(0, STEP_METERS) };
    return scale.east > 0 && scale.north > 0 ? scale : undefined;
  } catch {
    // The library does not have this projection, or the place is off its map.
    return undefined;
  }
}
