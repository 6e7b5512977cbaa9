// The shadows that the ground casts on itself, which reach across the whole level.
import { Vector2, type Vector3 } from 'three';
import { layerStatistics, rangeUnder, rectBetween, type Layer, type Rect, type Terrain } from '../terrain/core';
import { TERRAIN_GLSL } from './terrain-glsl';

/** These shadows are soft, so a large level needs no more, and dragging the sun over it stays quick. */
export const MAX_SHADOW_TEXELS = 1024;
/** Half the width of a shadow's soft edge, as a slope. */
const PENUMBRA = 0.05;

/** Marches toward the sun in growing steps, and compares the slope up to the horizon with the slope up to the sun. */
export const HILL_SHADOW_FRAGMENT = /* glsl */ `
  ${TERRAIN_GLSL}
  uniform float cellsPerStep, stepGrowth, topMeters;
  varying vec2 vUv;

  void main() {
    vec2 grid = vUv * lastVertex;
    vec3 sun = daylight.sunDirection;
    vec2 toSun = normalize(vec2(sun.x, -sun.z)) * cellsPerStep;
    float sunSlope = sun.y / length(sun.xz);
    float stepMeters = cellsPerStep * cellMeters;
    float height = groundHeight(grid);
    float horizonSlope = -1.0;
    float steps = 1.5;
    for (; steps < 7.0; steps = steps * stepGrowth + 0.8) {
      horizonSlope = max(horizonSlope, (groundHeight(grid + toSun * steps) - height) / (steps * stepMeters));
    }
    // Further out the nearest vertex will do. The march ends where it leaves the level or rises over all of it.
    float stepsToTop = (topMeters - height) / (max(sunSlope - ${PENUMBRA}, 1e-3) * stepMeters);
    for (; steps < stepsToTop; steps = steps * stepGrowth + 0.8) {
      vec2 at = grid + toSun * steps;
      if (at != clamp(at, vec2(0.0), lastVertex)) break;
      horizonSlope = max(horizonSlope, (vertexHeight(at + 0.5) - height) / (steps * stepMeters));
    }
    // The edge is sharper under a low sun, which would otherwise leave level ground half in shade.
    float penumbra = min(${PENUMBRA}, 0.6 * sunSlope + 1e-3);
    gl_FragColor = vec4(smoothstep(penumbra, -penumbra, horizonSlope - sunSlope));
  }`;

/** The vertices whose shade can change when those of `changed` do. The higher they are, the further it falls. */
export function shadedBy(changed: Rect, before: Layer, terrain: Terrain, sunDirection: Vector3): Rect {
  const { heightMeters, cellMeters, columns, rows } = terrain;
  const topMeters = Math.max(rangeUnder(before, changed).max, rangeUnder(heightMeters, changed).max);
  const away = new Vector2(-sunDirection.x, sunDirection.z);
  const slope = Math.max(sunDirection.y / away.length() - PENUMBRA, 1e-3);
  away.setLength(Math.min((topMeters - layerStatistics(heightMeters).min) / slope / cellMeters, columns + rows));
  return rectBetween(
    changed.firstColumn + Math.min(away.x, 0),
    changed.firstRow + Math.min(away.y, 0),
    changed.firstColumn + changed.columns + Math.max(away.x, 0),
    changed.firstRow + changed.rows + Math.max(away.y, 0),
  );
}
