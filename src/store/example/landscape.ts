// The example level's ground, composed for the opening view from the south: meadow, then lake, then ridge.
import { length, lerp, smoothstep, type Place } from '../../common/maths';
import { sin } from '../../common/portable-maths';
import { fractalNoise, nextRandom, valueNoise } from '../../common/random';
import type { Prop, PropKind } from '../../placement/core';
import { buildLayer, createTerrain, groundAt, type Terrain } from '../../terrain/core';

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
    [u, v, weight] = [1.7 * u + 1.2 * v, 1.7 * v - 1.2 * u, weight * 0.48];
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

export function exampleTerrain(): Terrain {
  const heights = buildLayer(SIZE, (column, row) =>
    heightMetersAt({ x: (column - 128) * CELL_METERS, z: (128 - row) * CELL_METERS }),
  );
  // Water lies under the whole level, so digging deep enough makes a pond.
  return createTerrain(heights, CELL_METERS, { seaMeters: 0 });
}

/** Placed one by one, to frame the opening view. */
const LANDMARKS: readonly (readonly [PropKind, number, number, number])[] = [
  ['oak', -62, 100, 1.25],
  ['birch', -70, 88, 1.1],
  ['birch', -53, 84, 0.9],
  ['oak', 24, 78, 1.1],
  ['birch', 33, 84, 1],
  ['oak', -26, 10, 1],
  ['birch', -32, 12, 0.8],
  ['rock', -54, 108, 1.1],
  ['rock', -51.5, 110, 0.6],
  ['rock', 12, 82, 1.2],
  ['rock', -2, 128, 0.7],
  ['fir', -20, -48, 1.2],
  ['fir', -27, -53, 1],
  ['fir', -12, -56, 1.1],
  ['fir', 34, -46, 1.1],
  ['fir', 41, -50, 0.9],
];

export function exampleProps(terrain: Terrain): Prop[] {
  const random = { seed: 11 };
  const roll = (): number => nextRandom(random);
  const props = LANDMARKS.map(([kind, x, z, scale]): Prop => ({ kind, x, z, scale, headingDegrees: roll() * 360 }));
  for (let attempt = 0; attempt < 3000; attempt++) {
    const place = { x: Math.round(roll() * 490) - 245, z: Math.round(roll() * 490) - 245 };
    const pick = roll();
    const scale = 0.7 + 0.6 * roll();
    const headingDegrees = Math.round(roll() * 360);
    const meters = groundAt(terrain, place);
    const rise = (east: number, south: number): number =>
      groundAt(terrain, { x: place.x + east, z: place.z + south }) - meters;
    const isClear = reachInto(MEADOW, place) < 1 || props.some(({ x, z }) => length(x - place.x, z - place.z) < 4.5);
    if (isClear || meters < 1.2 || meters > 34 || length(rise(1, 0), rise(0, 1)) > 0.55) continue;
    if (valueNoise(place.x / 48, place.z / 48, 21) > 0.62) {
      const kind = meters > 10 || place.z < -20 ? 'fir' : pick < 0.55 ? 'oak' : 'birch';
      props.push({ kind, ...place, scale, headingDegrees });
    } else if (pick < 0.025) props.push({ kind: 'rock', ...place, scale: scale * 1.4, headingDegrees });
  }
  return props;
}
