import type { Place } from '../../../common/maths';
import { cosDegrees, sinDegrees } from '../../../common/portable-maths';
import { rectBetween, type GridSize, type Rect } from '../grid';

/** A turn or mirror about the level's centre. It takes (east, north) to (a east + b north, c east + d north). */
export type Transform = readonly [a: number, b: number, c: number, d: number];

const SAME: Transform = [1, 0, 0, 1];

function turns(count: number): Transform[] {
  // Quarter turns must be exact, so that they take vertices to vertices.
  const snapped = (value: number): number => Math.round(value * 1e12) / 1e12;
  return Array.from({ length: count }, (_, index) => {
    const cos = snapped(cosDegrees((360 * index) / count));
    const sin = snapped(sinDegrees((360 * index) / count));
    return [cos, -sin, sin, cos];
  });
}

// prettier-ignore
export const SYMMETRIES = {
  none: { label: 'None', transforms: [SAME] },
  mirrorX: { label: 'Mirror east–west', transforms: [SAME, [-1, 0, 0, 1]] },
  mirrorZ: { label: 'Mirror north–south', transforms: [SAME, [1, 0, 0, -1]] },
  mirrorBoth: { label: 'Mirror both ways', transforms: [SAME, [-1, 0, 0, 1], [1, 0, 0, -1], [-1, 0, 0, -1]] },
  mirrorDiagonal: { label: 'Mirror diagonally', transforms: [SAME, [0, 1, 1, 0]] },
  rotate2: { label: 'Rotate 2 ways', transforms: turns(2) },
  rotate3: { label: 'Rotate 3 ways', transforms: turns(3) },
  rotate4: { label: 'Rotate 4 ways', transforms: turns(4) },
  rotate6: { label: 'Rotate 6 ways', transforms: turns(6) },
} as const satisfies Record<string, { label: string; transforms: readonly Transform[] }>;

export type Symmetry = keyof typeof SYMMETRIES;

export function transformsOf(symmetry: Symmetry = 'none'): readonly Transform[] {
  return SYMMETRIES[symmetry].transforms;
}

export function inverseOf([a, b, c, d]: Transform): Transform {
  return [a, c, b, d];
}

export function transformed([a, b, c, d]: Transform, { x, z }: Place): Place {
  return { x: a * x - b * z, z: d * z - c * x };
}

/** A place and its images, itself first. */
export function symmetricPlacesOf(symmetry: Symmetry | undefined, place: Place): Place[] {
  return transformsOf(symmetry).map((transform) => transformed(transform, place));
}

export type GridFunction = (column: number, row: number) => number;

/** Reads a function of the grid at the image of each place. */
export function readThrough([a, b, c, d]: Transform, { columns, rows }: GridSize, valueOf: GridFunction): GridFunction {
  if (a === 1 && d === 1) return valueOf;
  const middleColumn = (columns - 1) / 2;
  const middleRow = (rows - 1) / 2;
  return (column, row) => {
    const east = column - middleColumn;
    const north = row - middleRow;
    return valueOf(middleColumn + a * east + b * north, middleRow + c * east + d * north);
  };
}

/** The block that covers the image of the whole grid. */
export function boundsOfImage([a, b, c, d]: Transform, { columns, rows }: GridSize): Rect {
  const halfColumns = (columns - 1) / 2;
  const halfRows = (rows - 1) / 2;
  const east = Math.abs(a) * halfColumns + Math.abs(b) * halfRows;
  const north = Math.abs(c) * halfColumns + Math.abs(d) * halfRows;
  return rectBetween(
    Math.floor(halfColumns - east),
    Math.floor(halfRows - north),
    Math.ceil(halfColumns + east),
    Math.ceil(halfRows + north),
  );
}
