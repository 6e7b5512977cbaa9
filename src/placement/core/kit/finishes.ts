// The kit's colours, and the stonework and tiling that its pieces share.
import { valueNoise } from '../../../common/random';
import { between, distance, repeated, slab, type Corner, type Face, type Part, type Span } from './faces';

export const STONES = [0xb0a999, 0xa59e90, 0xbab2a0, 0x99948c, 0xb5a78e, 0xa8a397];
export const COBBLES = [0xab9a7e, 0x9c8d76, 0xb8a88b, 0x8f8474, 0xa59883, 0xb19c7a];
export const CLAY_TILES = [0xb9553a, 0xc26141, 0xad4d36, 0xc76c48];
export const SLATES = [0x4c6a8c, 0x557597, 0x456181, 0x5b7c9c];
export const PLANKS = [0x9a7048, 0x8c6440, 0xa67c52];
export const DRESSED_STONE = 0xd2c9b4;
export const FOOTING = 0x8a857b;
export const TIMBER = 0x5d4029;
export const IRON = 0x3b3a3d;
export const SHADOW = 0x25232a;

/** How far buildings reach below their origin, so that they do not float on a slope. */
export const FOUNDATION_METERS = 2.5;

/** From 0 to 1: always the same for one place, and unrelated to that of its neighbours. */
export function chanceAt([x, y, z]: Corner): number {
  return valueNoise(Math.round(x * 97 + z * 389), Math.round(y * 97 + z * 53), 1);
}

export function shadeAt(shades: readonly number[], place: Corner): number {
  return shades[Math.floor(chanceAt(place) * shades.length)]!;
}

function coursesOf({ corners }: Face, shades: readonly number[], courseMeters: number, blockMeters: number): Part {
  const [bottomLeft, bottomRight, topRight, topLeft] = corners as [Corner, Corner, Corner, Corner];
  const courses = Math.max(Math.round(distance(bottomLeft, topLeft) / courseMeters), 1);
  const blocks = Math.max(Math.round(distance(bottomLeft, bottomRight) / blockMeters), 1);
  const at = (across: number, course: number): Corner =>
    between(between(bottomLeft, bottomRight, across), between(topLeft, topRight, across), course / courses);
  return repeated(courses, (course) => {
    // Every other course starts with half a block, so that the joints are staggered.
    const stagger = (course % 2) / 2;
    return repeated(blocks + (course % 2), (block) => {
      const left = Math.max((block - stagger) / blocks, 0);
      const right = Math.min((block + 1 - stagger) / blocks, 1);
      const colour = shadeAt(shades, at((block + 0.5 - stagger) / blocks, course + 0.5));
      return [{ colour, corners: [at(left, course), at(right, course), at(right, course + 1), at(left, course + 1)] }];
    });
  });
}

/** Divides four-sided faces into courses of stones or tiles, each of its own shade. */
export function coursed(part: Part, shades: readonly number[], courseMeters: number, blockMeters: number): Part {
  return part.flatMap((face) => coursesOf(face, shades, courseMeters, blockMeters));
}

export interface RoofSlope {
  /** Along the ridge, which lies over x = 0. */
  readonly z: Span;
  readonly ridgeMeters: number;
  readonly eavesMeters: number;
  /** From the ridge to the eaves, on the level. */
  readonly runMeters: number;
  readonly rows: number;
  readonly tileMeters: number;
}

/** The +x half of a pitched roof: boards, and rows of tiles that each lap over the row below. */
export function roofSlope(shades: readonly number[], slope: RoofSlope): Part {
  const { z, ridgeMeters, eavesMeters, runMeters, rows, tileMeters } = slope;
  const lapMeters = tileMeters / 8;
  const at = (row: number, upMeters: number, along: number): Corner =>
    between([runMeters, eavesMeters + upMeters, along], [0, ridgeMeters + upMeters, along], row / rows);
  const boards = slab(
    TIMBER,
    [
      [0, ridgeMeters - 2.5 * lapMeters],
      [runMeters, eavesMeters - 2.5 * lapMeters],
      [runMeters, eavesMeters],
      [0, ridgeMeters],
    ],
    z,
  );
  const tiles = repeated(rows, (row) => {
    const colour = shades[2]!;
    const [back, front] = z;
    const lip = [at(row, lapMeters, front), at(row, lapMeters, back)] as const;
    const foot = [at(row, 0, front), at(row, 0, back)] as const;
    const head = [at(row + 1, 0, front), at(row + 1, 0, back)] as const;
    const rowTileMeters = tileMeters * (row % 2 === 0 ? 1 : 1.2);
    return [
      ...coursed([{ colour, corners: [...lip, head[1], head[0]] }], shades, Infinity, rowTileMeters),
      { colour, corners: [...foot, lip[1], lip[0]] },
      { colour, corners: [foot[0], lip[0], head[0]] },
      { colour, corners: [lip[1], foot[1], head[1]] },
    ];
  });
  return [...boards, ...tiles];
}
