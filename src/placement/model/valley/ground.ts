// The example valley's bare ground: a lake in the south, and a river's vale that climbs north between mountains.
import { clamp, distanceBetween, length, lerp, smoothstep, type Place } from '../../../common/maths';
import { fractalGradientNoise, ridgedNoise } from '../../../common/noise';
import { placeBetween } from '../../../common/route';
import { buildLayer, createTerrain, type Terrain } from '../../../terrain/core';

const SIDE_VERTICES = 513;
const CELL_METERS = 2;

export const LAKE = { x: -10, z: 170, radiusX: 135, radiusZ: 88, levelMeters: 0 };
export const VILLAGE_GREEN: Place = { x: 92, z: 28 };
export const TOWER_HILL: Place = { x: -168, z: -22 };

const PEAKS = [
  { x: -190, z: -345, radiusMeters: 270, heightMeters: 150 },
  { x: 235, z: -320, radiusMeters: 240, heightMeters: 122 },
  { x: 30, z: -480, radiusMeters: 190, heightMeters: 95 },
  { x: -410, z: -110, radiusMeters: 210, heightMeters: 88 },
  { x: 420, z: -40, radiusMeters: 190, heightMeters: 70 },
];

/** From its spring to the lake. */
export const RIVER_COURSE: readonly Place[] = [
  { x: 52, z: -352 },
  { x: 14, z: -292 },
  { x: 30, z: -222 },
  { x: -12, z: -152 },
  { x: 8, z: -84 },
  { x: -22, z: -18 },
  { x: -20, z: 44 },
  { x: -8, z: 112 },
];

function metersFromRiver(place: Place): number {
  let nearest = Infinity;
  for (let index = 1; index < RIVER_COURSE.length; index++) {
    const from = RIVER_COURSE[index - 1]!;
    const to = RIVER_COURSE[index]!;
    const along = (place.x - from.x) * (to.x - from.x) + (place.z - from.z) * (to.z - from.z);
    const spanMeters = distanceBetween(from, to);
    const share = clamp(along / (spanMeters * spanMeters), 0, 1);
    nearest = Math.min(nearest, distanceBetween(place, placeBetween(from, to, share)));
  }
  return nearest;
}

function hump(place: Place, centre: Place, radiusMeters: number): number {
  return smoothstep(radiusMeters, 0, distanceBetween(place, centre));
}

function floorMeters(place: Place, riverMeters: number): number {
  const { x, z } = place;
  const upstreamMeters = Math.max(70 - z, 0);
  const climb = 0.018 * upstreamMeters + 0.00016 * upstreamMeters * upstreamMeters;
  const swells = (3 + 7 * fractalGradientNoise(x / 130, z / 130, 4, 3)) * smoothstep(15, 120, riverMeters);
  const calm = 1 - smoothstep(0, 0.5, hump(place, VILLAGE_GREEN, 120));
  return 2.4 + climb + lerp(2, Math.max(swells, 0.3 * swells), calm) + 17 * hump(place, TOWER_HILL, 85);
}

/** They ring the valley, and are highest in the north. */
function mountainMeters(place: Place, riverMeters: number): number {
  const { x, z } = place;
  const warp = fractalGradientNoise(x / 210, z / 210, 9, 2);
  const outward = length(x / 300, (z - 85) / 285) + 0.16 * warp;
  const foothills = smoothstep(0.6, 1.5, outward) * lerp(44, 62, smoothstep(380, -250, z));
  const peaks = PEAKS.reduce((sum, peak) => {
    const share = Math.max(1 - distanceBetween(place, peak) / peak.radiusMeters + 0.12 * warp, 0);
    return Math.max(sum, peak.heightMeters * share * Math.sqrt(share));
  }, 0);
  const crags = ridgedNoise(x / 190 + 0.25 * warp, z / 190 - 0.25 * warp, 12, 5);
  return smoothstep(4, 120, riverMeters) * (foothills * (0.25 + 0.9 * crags) + peaks * (0.62 + 0.5 * crags));
}

function heightMetersAt(place: Place): number {
  const { x, z } = place;
  const riverMeters = metersFromRiver(place);
  const landMeters = floorMeters(place, riverMeters) + mountainMeters(place, riverMeters);
  const ragged = 0.22 * fractalGradientNoise(x / 70, z / 70, 3, 3);
  const shore = length((x - LAKE.x) / LAKE.radiusX, (z - LAKE.z) / LAKE.radiusZ) + ragged;
  const island = 11 * hump(place, { x: 34, z: 186 }, 34);
  return lerp(-7 + island, landMeters, smoothstep(0.35, 1.35, shore));
}

export function valleyGround(): Terrain {
  const middle = (SIDE_VERTICES - 1) / 2;
  const heights = buildLayer({ columns: SIDE_VERTICES, rows: SIDE_VERTICES }, (column, row) =>
    heightMetersAt({ x: (column - middle) * CELL_METERS, z: (middle - row) * CELL_METERS }),
  );
  return createTerrain(heights, CELL_METERS);
}
