// The opening level's ground, composed for the opening view from the south: meadow, then lake, then ridge.
import { length, lerp, smoothstep, type Place } from '../../common/maths';
import { sin } from '../../common/portable-maths';
import { fractalNoise, valueNoise } from '../../common/random';
import { buildLayer } from './layer';
import { createTerrain, type Terrain } from './terrain';

const SIZE = { columns: 257, rows: 257 };
const CELL_METERS = 2;
const MEADOW = { x: -20, z: 115, radiusX: 120, radiusZ: 62 };
const LAKE = { x: -2, z: 12, radiusX: 78, radiusZ: 42 };

/** 0 at an oval's centre and 1 on its rim. */
function reachInto(oval: typeof LAKE, { x, z }: Place): number {
  return length((x - oval.x) / oval.radiusX, (z - oval.z) / oval.radiusZ);
}

/** Sharp crests and soft hollows, from 0 to 1. Each octave is turned, to hide the lattice. */
function crags(x: number, z: number): number {
  let u = x / 70;
  let v = z / 70;
  let sum = 0;
  let weight = 0.52;
  for (let octave = 0; octave < 4; octave++) {
    sum += weight * (1 - Math.abs(2 * valueNoise(u, v, 40 + octave) - 1));
    const turnedU = 1.7 * u + 1.2 * v;
    v = 1.7 * v - 1.2 * u;
    u = turnedU;
    weight *= 0.48;
  }
  return sum;
}

function ridgeMeters({ x, z }: Place): number {
  const crestZ = -128 + 20 * sin(x / 62 + 2.2) - 0.1 * x;
  const flank = Math.max(1 - Math.abs(z - crestZ) / 100, 0);
  const peak = (atX: number, width: number): number => smoothstep(width, 0, Math.abs(x - atX));
  const crestMeters = 18 + 52 * peak(-70, 115) + 36 * peak(80, 100) + 14 * peak(-205, 70);
  const massMeters = crestMeters * flank * Math.sqrt(flank) * (0.5 + 0.72 * crags(x, z));
  return massMeters + smoothstep(12, 40, massMeters) * 20 * (crags(2.3 * x - z, 1.7 * z + x) - 0.62);
}

function heightMetersAt(place: Place): number {
  const { x, z } = place;
  const wild = smoothstep(0.7, 1.5, reachInto(MEADOW, place));
  const swells = 2.2 + lerp(3.5, 9, wild) * fractalNoise(x / 75, z / 75, 7, 3);
  // Hills along the rim keep the level's edge out of a rider's sight.
  const rim =
    smoothstep(140, 250, length(x, z) * 0.4 + Math.max(Math.abs(x), Math.abs(z)) * 0.6) * 22 * crags(x + 500, z);
  const shore = reachInto(LAKE, place) + 0.75 * (fractalNoise(x / 42, z / 42, 3, 3) - 0.5);
  const island = 8.2 * smoothstep(20, 2, length(x + 26, (z - 10) * 1.4));
  const basin = lerp(-5 + island, swells + rim, smoothstep(0.35, 1.6, shore));
  return basin + ridgeMeters(place) * smoothstep(0.7, 1.3, shore);
}

export function lakesideTerrain(): Terrain {
  const heights = buildLayer(SIZE, (column, row) =>
    heightMetersAt({ x: (column - 128) * CELL_METERS, z: (128 - row) * CELL_METERS }),
  );
  // Water lies under the whole level, so digging deep enough makes a pond.
  return createTerrain(heights, CELL_METERS, { seaMeters: 0 });
}

export function isInLakesideMeadow(place: Place): boolean {
  return reachInto(MEADOW, place) < 1;
}
