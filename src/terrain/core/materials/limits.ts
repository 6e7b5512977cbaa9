// The rules in the form that both `coverAt` and the ground's shader apply.
import { memoByIdentity } from '../../../common/memo';
import { cosDegrees } from '../../../common/portable-maths';
import { MATERIALS } from '../paint';
import type { Shading } from '../terrain';
import { hasRules, LAYER_ORDER, SLIDE_ALTITUDE_PER_STEEPNESS, SPREAD, type GroundMaterial } from './material';
import { materialsOf } from './stock';

/** Stands for a missing limit. */
const FAR = 1e9;

export interface Limits {
  /** The material's place in MATERIALS. */
  readonly index: number;
  readonly minSteepness: number;
  readonly maxSteepness: number;
  readonly minAltitude: number;
  readonly maxAltitude: number;
  readonly shoreMeters: number;
  /** How far the least steepness falls on the summits. */
  readonly spread: number;
  /** How far the least altitude rises on a wall. */
  readonly slide: number;
}

export function altitudeOf({ valleyMeters, summitMeters }: Shading, meters: number): number {
  return (meters - valleyMeters) / (summitMeters - valleyMeters);
}

function limitsOfMaterial(shading: Shading, material: GroundMaterial, index: number): Limits {
  const { minSlopeDegrees, maxSlopeDegrees, minHeightMeters, maxHeightMeters } = material;
  return {
    index,
    // A least slope of 0 is no limit. Taken as one, level ground would lie on its soft border.
    minSteepness: minSlopeDegrees ? 1 - cosDegrees(minSlopeDegrees) : -FAR,
    maxSteepness: maxSlopeDegrees === null ? FAR : 1 - cosDegrees(maxSlopeDegrees),
    minAltitude: minHeightMeters === null ? -FAR : altitudeOf(shading, minHeightMeters),
    maxAltitude: maxHeightMeters === null ? FAR : altitudeOf(shading, maxHeightMeters),
    shoreMeters: material.shoreMeters ?? FAR,
    spread: material.spreadsUphill ? SPREAD.steepness : 0,
    slide: material.slidesOff ? SLIDE_ALTITUDE_PER_STEEPNESS : 0,
  };
}

/** The base's place in MATERIALS, and the limits of the materials that have rules, lowest first. */
export const limitsOf = memoByIdentity((shading: Shading): { base: number; layers: readonly Limits[] } => {
  const materials = materialsOf(shading);
  const layers = LAYER_ORDER.map((id) => MATERIALS.indexOf(id))
    .filter((index) => hasRules(materials[index]!))
    .map((index) => limitsOfMaterial(shading, materials[index]!, index));
  return { base: materials.findIndex(({ isBase }) => isBase), layers };
});
