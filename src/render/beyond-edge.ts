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
  // 1 while the level is being laid out, and 0 otherwise.
  uniform float marksBorder;
  varying vec4 vMelt;

  float beyondScaleMeters() { return max(max(lastVertex.x, lastVertex.y) * cellMeters, ${MIN_SCALE_METERS}.0); }
  float metersBeyondEdge(vec2 xz) { return length(max(abs(xz) - 0.5 * lastVertex * cellMeters, 0.0)); }

  // The sky behind a place, as displayed, and its share in the place's colour: 0 on the level, and 1 at the end of the reach.
  vec4 meltAt(vec3 place) {
    vec3 direction = normalize(place - cameraPosition);
    float reachShare = min(metersBeyondEdge(place.xz) / (${REACH_SCALES} * beyondScaleMeters()), 1.0);
    // Seen from above it melts later, or the level would sit in a square of darker colour.
    float steepness = smoothstep(0.1, 0.4, -direction.y);
    return vec4(displayedGradient(direction), reachShare * mix(2.0 - reachShare, reachShare, steepness));
  }`;

/**
 * Goes on the displayed colour, before the fog, and needs `vPlace` and `vMelt`. While the level is being laid out, what
 * lies beyond it is a little greyer, and a dashed line runs along the border.
 */
export const BEYOND_EDGE_FRAGMENT = /* glsl */ `
  float beyondMeters = metersBeyondEdge(vPlace.xz);
  float border = saturate(2.2 - beyondMeters / max(fwidth(beyondMeters), 1e-6)) * step(1e-3, beyondMeters);
  border *= step(0.4, fract((vPlace.x + vPlace.z) / (cellMeters * max(lastVertex.x, lastVertex.y)) * 80.0));
  vec3 greyed = mix(gl_FragColor.rgb, vec3(dot(gl_FragColor.rgb, vec3(0.3, 0.6, 0.15))), 0.18);
  gl_FragColor.rgb = mix(gl_FragColor.rgb, mix(greyed, vec3(1.0), 0.55 * border), marksBorder);
  gl_FragColor.rgb = mix(gl_FragColor.rgb, vMelt.rgb, vMelt.a);`;
