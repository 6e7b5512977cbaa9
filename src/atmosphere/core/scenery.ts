import type { NamedBytes } from '../../common/bytes';
import type { Point } from '../../common/maths';
import { field, logScale, type NumberParam } from '../../common/params';
import { cosDegrees, sinDegrees } from '../../common/portable-maths';

export const SCENERY_EXTENSIONS = ['obj', 'glb', 'gltf'];
export const SCENERY_PICTURE_EXTENSIONS = ['png', 'jpg', 'jpeg', 'webp', 'bmp', 'tga'];
export const SCENERY_LIMITS = { mebibytes: 100, triangles: 3_000_000 };

/** A street or a room to judge the fog in. The point is the middle of its floor. */
export interface Scenery extends Point {
  /** The model first, then its materials, buffers and pictures. */
  readonly files: readonly NamedBytes[];
  /** The size of its bounding box, in the file's units. */
  readonly size: Point;
  readonly metersPerUnit: number;
  readonly headingDegrees: number;
}

/** The height of the scenery's floor at a place, or undefined outside its footprint. */
export function floorAt(scenery: Scenery, { x, z }: Pick<Point, 'x' | 'z'>, marginMeters = 0): number | undefined {
  const east = x - scenery.x;
  const south = z - scenery.z;
  const { size, metersPerUnit, headingDegrees } = scenery;
  const cos = cosDegrees(headingDegrees);
  const sin = sinDegrees(headingDegrees);
  const isWithin = (meters: number, units: number): boolean =>
    Math.abs(meters) <= (units * metersPerUnit) / 2 + marginMeters;
  return isWithin(east * cos + south * sin, size.x) && isWithin(south * cos - east * sin, size.z)
    ? scenery.y
    : undefined;
}

/** Oni's world is at most 819.2 m across, so a larger model is taken to be in its units, or else in centimetres. */
export function guessMetersPerUnit({ x, y, z }: Point): number {
  const units = Math.max(x, y, z);
  return units <= 819.2 ? 1 : units <= 8192 ? 0.1 : 0.01;
}

export const SCENERY_RANGES = {
  place: { min: -1e6, max: 1e6 },
  scale: { min: 1e-6, max: 1000 },
  heading: { min: -180, max: 180 },
};

function placeParam(key: 'x' | 'y' | 'z', label: string): NumberParam<Scenery> {
  const help = "Where the middle of the scenery's floor is.";
  return {
    kind: 'number',
    id: `scenery.${key}`,
    label,
    help,
    unit: 'm',
    decimals: 2,
    initial: 0,
    slider: false,
    ...SCENERY_RANGES.place,
    ...field<Scenery, typeof key>(key),
  };
}

export const SCENERY_PARAMS: readonly NumberParam<Scenery>[] = [
  {
    kind: 'number',
    id: 'scenery.scale',
    label: 'One unit is',
    help: "The length of one unit of the scenery's file: 1 m in glTF, and 0.1 m in Oni.",
    unit: 'm',
    decimals: 4,
    initial: 1,
    slider: () => logScale(0.01, 10),
    ...SCENERY_RANGES.scale,
    ...field<Scenery, 'metersPerUnit'>('metersPerUnit'),
  },
  {
    kind: 'number',
    id: 'scenery.heading',
    label: 'Turn',
    help: 'Turns the scenery clockwise.',
    unit: '°',
    decimals: 0,
    initial: 0,
    ...SCENERY_RANGES.heading,
    ...field<Scenery, 'headingDegrees'>('headingDegrees'),
  },
  placeParam('x', 'East'),
  placeParam('z', 'South'),
  placeParam('y', 'Floor height'),
];
