// What the ground is made of, for exports. The view's shader follows the same rules, with ragged edges.
import { length, smoothstep } from '../../common/maths';
import { valueAt } from './layer';
import { AUTOMATIC_GROUND, MATERIALS, shareOf } from './paint';
import type { Climate, Terrain } from './terrain';

export const COVERS = [...MATERIALS, 'snow'] as const;

/** Dark and light turf, upland, shore, dark and light rock, summit. */
export const PALETTES: Readonly<Record<Climate, readonly number[]>> = {
  meadow: [0x4c8c3c, 0x93ba4a, 0xa6ab5a, 0xe0cd98, 0x66687a, 0xaaa298, 0xf2f5fa],
  snow: [0xc9d8e6, 0xeaeff3, 0xf0f2f4, 0x8f9aa2, 0x44526a, 0x7c8ea3, 0xf2f5fa],
  desert: [0xb98f55, 0xd6b677, 0xc99a62, 0xe3d2a2, 0x84503a, 0xb97c55, 0xe8d3ae],
  ash: [0x55575c, 0x74716c, 0x85796d, 0x8f8674, 0x34333b, 0x5d5760, 0xa9a4a0],
};

export const COVER_COLOURS = {
  grass: 0x6aa343,
  dirt: 0x96734b,
  rock: 0x88858a,
  sand: 0xe0cd98,
  snow: 0xf2f5fa,
} as const;

const LOWLAND: Readonly<Record<Climate, number>> = { meadow: 0, ash: 1, desert: 3, snow: 4 };

/** The ground's rise to the east and to the north at a vertex, as slopes. */
export function gradientAt(
  { heightMeters, cellMeters, columns, rows }: Terrain,
  column: number,
  row: number,
): [number, number] {
  const east = valueAt(heightMeters, column + 1, row) - valueAt(heightMeters, column - 1, row);
  const north = valueAt(heightMeters, column, row + 1) - valueAt(heightMeters, column, row - 1);
  return [
    east / cellMeters / (column > 0 && column < columns - 1 ? 2 : 1),
    north / cellMeters / (row > 0 && row < rows - 1 ? 2 : 1),
  ];
}

function layOver(shares: Float64Array, cover: number, share: number): void {
  for (let index = 0; index < shares.length; index++) shares[index]! *= 1 - share;
  shares[cover]! += share;
}

/** Fills `shares` with the share of each of COVERS at a vertex. They add up to 1. */
export function coverAt(terrain: Terrain, column: number, row: number, shares: Float64Array): void {
  const { shoreMeters, rockSteepness, rockAltitudes, rockByAltitude, snowAltitude, snowBySteepness } = AUTOMATIC_GROUND;
  const { climate, valleyMeters, summitMeters } = terrain.shading;
  const meters = valueAt(terrain.heightMeters, column, row);
  const [east, north] = gradientAt(terrain, column, row);
  const steepness = 1 - 1 / length(east, north, 1);
  const altitude = (meters - valleyMeters) / (summitMeters - valleyMeters);
  const aboveWater = meters - Math.max(terrain.seaMeters, valueAt(terrain.waterMeters, column, row));
  shares.fill(0)[LOWLAND[climate]] = 1;
  layOver(shares, 3, smoothstep(0.3, -0.3, aboveWater - shoreMeters));
  layOver(
    shares,
    2,
    smoothstep(
      -0.04,
      0.04,
      steepness + rockByAltitude * smoothstep(rockAltitudes[0], rockAltitudes[1], altitude) - rockSteepness,
    ),
  );
  layOver(
    shares,
    climate === 'meadow' ? 4 : LOWLAND[climate],
    smoothstep(-0.03, 0.03, altitude - snowBySteepness * steepness - snowAltitude),
  );
  const paint = valueAt(terrain.paint, column, row);
  if (paint === 0) return;
  const bare = 1 - MATERIALS.reduce((sum, _, index) => sum + shareOf(paint, index), 0);
  for (let index = 0; index < shares.length; index++)
    shares[index] = shares[index]! * bare + (index < MATERIALS.length ? shareOf(paint, index) : 0);
}

/** For the slope overlay and its legend: from level to the limit, and then too steep. */
export const SLOPE_COLOURS = ['#4fae62', '#c9d84e', '#ffc53d', '#e5312f'] as const;
