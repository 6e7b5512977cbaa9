// Places on the planet, and the square around one that becomes a level.
import { length } from '../../common/maths';
import { atan2Degrees, cosDegrees, sinDegrees } from '../../common/portable-maths';

/** In the planet's axes: +X is latitude 0 and longitude 0, +Y is 90° east, and +Z is north. */
export type Direction = readonly [number, number, number];

export interface Location {
  readonly latitudeDegrees: number;
  readonly longitudeDegrees: number;
}

export interface Site extends Location {
  /** The side of the square. */
  readonly sizeMeters: number;
  /** Along each side. */
  readonly vertices: number;
}

export const SITE_METERS_RANGE = { min: 64, max: 500_000 };
export const SITE_VERTICES = [129, 257, 513, 1025, 2049, 4097] as const;

export function directionOf({ latitudeDegrees, longitudeDegrees }: Location): Direction {
  const across = Math.abs(latitudeDegrees) === 90 ? 0 : cosDegrees(latitudeDegrees);
  return [across * cosDegrees(longitudeDegrees), across * sinDegrees(longitudeDegrees), sinDegrees(latitudeDegrees)];
}

/** The direction may have any length. */
export function locationOf([x, y, z]: Direction): Location {
  return { latitudeDegrees: atan2Degrees(z, length(x, y)), longitudeDegrees: atan2Degrees(y, x) };
}

export function axesAt(location: Location): { east: Direction; north: Direction; up: Direction } {
  const sinLongitude = sinDegrees(location.longitudeDegrees);
  const cosLongitude = cosDegrees(location.longitudeDegrees);
  const up = directionOf(location);
  return {
    east: [-sinLongitude, cosLongitude, 0],
    north: [-up[2] * cosLongitude, -up[2] * sinLongitude, cosDegrees(location.latitudeDegrees)],
    up,
  };
}

/** A block of points on the plane that touches the planet at a location, from its south-west one. */
export interface PlaneGrid {
  readonly eastMeters: number;
  readonly northMeters: number;
  readonly cellMeters: number;
  readonly columns: number;
  readonly rows: number;
}

/** The unit directions of a block's points as seen from the centre, row by row. */
export function gridDirections(centre: Location, radiusMeters: number, grid: PlaneGrid): Float64Array {
  const { east, north, up } = axesAt(centre);
  const directions = new Float64Array(3 * grid.columns * grid.rows);
  for (let row = 0; row < grid.rows; row++) {
    const y = (grid.northMeters + row * grid.cellMeters) / radiusMeters;
    for (let column = 0; column < grid.columns; column++) {
      const x = (grid.eastMeters + column * grid.cellMeters) / radiusMeters;
      const scale = 1 / length(x, y, 1);
      const at = 3 * (row * grid.columns + column);
      for (let axis = 0; axis < 3; axis++)
        directions[at + axis] = (up[axis]! + x * east[axis]! + y * north[axis]!) * scale;
    }
  }
  return directions;
}

const GOLDEN_ANGLE_DEGREES = 180 * (3 - Math.sqrt(5));

/** Directions that each stand for the same area: a Fibonacci spiral. */
export function evenDirections(count: number): Float64Array {
  const directions = new Float64Array(3 * count);
  for (let index = 0; index < count; index++) {
    const z = 1 - (2 * index + 1) / count;
    const turn = index * GOLDEN_ANGLE_DEGREES;
    const across = Math.sqrt(1 - z * z);
    directions.set([across * cosDegrees(turn), across * sinDegrees(turn), z], 3 * index);
  }
  return directions;
}
