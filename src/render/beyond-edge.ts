// How far the land and the sea around a level reach, and how they melt into the sky.
import { spanMetersOf, type Terrain } from '../terrain/core';

/** Around a level that is smaller than this, hills are as large and as far off as around one of this size. */
const MIN_SCALE_METERS = 600;
const REACH_SCALES = 3.5;

/** The length that the land around a level is measured in. */
export function beyondScaleMeters(terrain: Terrain): number {
  return Math.max(spanMetersOf(terrain), MIN_SCALE_METERS);
}

/** From the level's edge to where nothing but sky is left. */
export function beyondReachMeters(terrain: Terrain): number {
  return REACH_SCALES * beyondScaleMeters(terrain);
}

/** For a shader that has TERRAIN_GLSL. */
export const BEYOND_EDGE_GLSL = /* glsl */ `
  float beyondScaleMeters() { return max(max(lastVertex.x, lastVertex.y) * cellMeters, ${MIN_SCALE_METERS}.0); }
  float metersBeyondEdge(vec2 xz) { return length(max(abs(xz) - 0.5 * lastVertex * cellMeters, 0.0)); }

  // The share of the sky in the colour of a place: 0 on the level, and 1 at the end of the reach.
  float meltShare(vec2 xz) {
    float left = 1.0 - min(metersBeyondEdge(xz) / (${REACH_SCALES} * beyondScaleMeters()), 1.0);
    return 1.0 - left * left;
  }`;
