// A river's surface is a ribbon along its path, so its edges are curves whatever the size of the ground's cells.
import { BufferGeometry, Float32BufferAttribute } from 'three';
import { clamp, distanceBetween, smoothstep } from '../../../common/maths';
import {
  beneathPaths,
  centreLineOf,
  cliffAt,
  columnAt,
  freeboardMetersOf,
  rowAt,
  sampleAt,
  valueAt,
  type Path,
  type Terrain,
} from '../../core';

/** Where the ribbon has vertices, in half widths from its middle. The water meets the bank at about 0.7. */
const COLUMNS = [-1, -0.7, -0.35, 0, 0.35, 0.7, 1];
const MAX_STEPS = 2000;
/** A lake that is no farther than this below a river takes over from it. */
const JOINING_METERS = 0.3;
/** The river's own surface fades out over this many widths of the lake. */
const FADING_WIDTHS = 1.5;

/** A line across the river. */
export interface CrossSection {
  readonly x: number;
  /** The water's surface. */
  readonly y: number;
  readonly z: number;
  readonly widthMeters: number;
  /** A unit vector, seen from above. */
  readonly downstream: { readonly x: number; readonly z: number };
  /** Fall over run. */
  readonly grade: number;
  /** How long the water has taken from the spring. */
  readonly travelSeconds: number;
  /** 1 between its banks, and 0 out in a lake or the sea. */
  readonly opacity: number;
  /** 0 between its banks, and 1 from the shore of a lake on, where the ground alone shapes the water's edge. */
  readonly openness: number;
}

/** As in Chézy's formula, speed grows with the root of the grade. A level river still drifts. */
export function flowMetersPerSecond(grade: number): number {
  return Math.min(0.6 + 5 * Math.sqrt(grade), 5);
}

/** For each of a row of places, how many steps away the nearest one is that is marked. */
function stepsToNearest(isMarked: readonly boolean[]): number[] {
  const steps = isMarked.map((marked) => (marked ? 0 : Infinity));
  for (let index = 1; index < steps.length; index++) steps[index] = Math.min(steps[index]!, steps[index - 1]! + 1);
  for (let index = steps.length - 2; index >= 0; index--) steps[index] = Math.min(steps[index]!, steps[index + 1]! + 1);
  return steps;
}

/** At even steps from the higher end of the path to the lower. */
export function crossSectionsOf(terrain: Terrain, river: Path): CrossSection[] {
  const line = centreLineOf(river);
  const lengthMeters = line.at(-1)!.distanceMeters;
  const stepCount = clamp(Math.ceil(lengthMeters / terrain.cellMeters), 1, MAX_STEPS);
  const stepMeters = lengthMeters / stepCount;
  const samples = Array.from({ length: stepCount + 1 }, (_, step) =>
    sampleAt(river, 'distanceMeters', step * stepMeters),
  );
  if (line[0]!.y < line.at(-1)!.y) samples.reverse();

  const lakes = beneathPaths(terrain).waterMeters;
  const levels = samples.map((sample) => {
    const lakeMeters = valueAt(lakes, Math.round(columnAt(terrain, sample.x)), Math.round(rowAt(terrain, sample.z)));
    return {
      flowing: sample.y + cliffAt(terrain, sample) - freeboardMetersOf(river),
      still: Math.max(lakeMeters, terrain.seaMeters),
    };
  });
  const surfaces = levels.map(({ flowing, still }) => Math.max(flowing, still));
  const isFlooded = levels.map(({ flowing, still }) => still > flowing - JOINING_METERS);
  const stepsToLake = stepsToNearest(isFlooded);
  const stepsToShore = stepsToNearest(isFlooded.map((flooded) => !flooded));

  let travelSeconds = 0;
  return samples.map(({ x, z, widthMeters }, index) => {
    // Measured over a width, so that the edges do not cross at the corners of the centre line.
    const reach = Math.ceil(widthMeters / 2 / (stepMeters || 1));
    const before = Math.max(index - reach, 0);
    const after = Math.min(index + reach, stepCount);
    const from = samples[before]!;
    const to = samples[after]!;
    const runMeters = distanceBetween(from, to) || 1;
    const grade = Math.max(surfaces[before]! - surfaces[after]!, 0) / runMeters;
    if (index > 0) travelSeconds += stepMeters / flowMetersPerSecond(grade);
    return {
      x,
      y: surfaces[index]!,
      z,
      widthMeters,
      downstream: { x: (to.x - from.x) / runMeters, z: (to.z - from.z) / runMeters },
      grade,
      travelSeconds,
      opacity: smoothstep(FADING_WIDTHS * widthMeters, 0, stepsToShore[index]! * stepMeters - 2 * terrain.cellMeters),
      openness: smoothstep(widthMeters, widthMeters / 4, stepsToLake[index]! * stepMeters),
    };
  });
}

/**
 * `channel` is the place in half widths across the river and past its end, then the half width and the depth from bank to
 * bed. `flow` is the grade as a vector that points downstream, then the travel time and the opacity.
 */
export function riverGeometryOf(sections: readonly CrossSection[], depthMeters: number): BufferGeometry {
  // The channel has round ends, so the ribbon runs on past both.
  const rows = [
    ...[-1, -0.5].map((pastEnd) => ({ section: sections[0]!, pastEnd })),
    ...sections.map((section) => ({ section, pastEnd: 0 })),
    ...[0.5, 1].map((pastEnd) => ({ section: sections.at(-1)!, pastEnd })),
  ];
  const positions: number[] = [];
  const channels: number[] = [];
  const flows: number[] = [];
  const opennesses: number[] = [];
  const corners: number[] = [];
  for (const [row, { section, pastEnd }] of rows.entries()) {
    const { x, y, z, widthMeters, downstream, grade, opacity } = section;
    const halfWidth = widthMeters / 2;
    const travelSeconds = section.travelSeconds + (pastEnd * halfWidth) / flowMetersPerSecond(grade);
    for (const [column, across] of COLUMNS.entries()) {
      const east = pastEnd * downstream.x - across * downstream.z;
      const south = pastEnd * downstream.z + across * downstream.x;
      positions.push(x + east * halfWidth, y, z + south * halfWidth);
      channels.push(across, pastEnd, halfWidth, depthMeters);
      flows.push(grade * downstream.x, grade * downstream.z, travelSeconds, opacity);
      opennesses.push(section.openness);
      if (row === 0 || column === 0) continue;
      const vertex = row * COLUMNS.length + column;
      const upstream = vertex - COLUMNS.length;
      corners.push(upstream - 1, upstream, vertex, upstream - 1, vertex, vertex - 1);
    }
  }
  return new BufferGeometry()
    .setIndex(corners)
    .setAttribute('position', new Float32BufferAttribute(positions, 3))
    .setAttribute('channel', new Float32BufferAttribute(channels, 4))
    .setAttribute('flow', new Float32BufferAttribute(flows, 4))
    .setAttribute('openness', new Float32BufferAttribute(opennesses, 1));
}
