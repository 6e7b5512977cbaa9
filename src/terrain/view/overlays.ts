import { Vector3, type IUniform } from 'three';
import { RADIANS_PER_DEGREE } from '../../common/maths';
import { displayGlsl, rampGlsl } from '../../render/colour-ramp';
import type { State } from '../../store';
import { SLOPE_COLOURS } from '../core';
import { contourMetersOf } from '../model';
import type { GroundOverlay } from '../page-extensions';

const FUNCTIONS = /* glsl */ `
  // The contours' interval, the slope limit in radians, and 1 for the grid. Each is 0 while it is off.
  uniform vec3 overlays;
  ${rampGlsl('slopeColour', SLOPE_COLOURS.slice(0, -1))}

  // 1 on the whole numbers. It fades out where they crowd together.
  float linesOf(float value, float pixels) {
    float perPixel = max(fwidth(value), 1e-6);
    return saturate(0.5 + 0.5 * pixels - abs(fract(value + 0.5) - 0.5) / perPixel) * smoothstep(0.4, 0.15, perPixel);
  }

  vec3 withSlope(vec3 colour, vec2 grid, float shade) {
    float sw = vertexHeight(grid), se = vertexHeight(grid + vec2(1, 0)), nw = vertexHeight(grid + vec2(0, 1)), ne = vertexHeight(grid + 1.0);
    vec2 rise = vec2(mix(se - sw, ne - nw, fract(grid.y)), mix(nw - sw, ne - se, fract(grid.x)));
    float shareOfLimit = atan(length(rise) / cellMeters) / overlays.y;
    float stripe = step(0.62, fract((gl_FragCoord.x + gl_FragCoord.y) / 9.0));
    vec3 tooSteep = ${displayGlsl(SLOPE_COLOURS.at(-1)!)} * (1.0 - 0.35 * stripe);
    return mix(colour, shade * (shareOfLimit > 1.0 ? tooSteep : slopeColour(shareOfLimit)), 0.88);
  }

  vec3 withContours(vec3 colour, float height) {
    float levels = height / overlays.x;
    // Level ground that lies exactly on a contour gets no line.
    float isSloped = step(1e-5, fwidth(levels));
    return mix(colour, vec3(0.16, 0.1, 0.05), isSloped * max(0.5 * linesOf(levels, 1.0), 0.8 * linesOf(levels / 5.0, 1.9)));
  }

  vec3 withGrid(vec3 colour, vec2 grid) {
    vec2 cellsPerPixel = max(fwidth(grid), 1e-6), fromVertex = abs(fract(grid + 0.5) - 0.5);
    float visibility = smoothstep(0.3, 0.14, max(cellsPerPixel.x, cellsPerPixel.y));
    bool isOdd = mod(floor(grid + 0.5), 2.0) == vec2(1.0);
    float pixelsFromDot = (length(fromVertex) - (isOdd ? 0.17 : 0.06)) / length(cellsPerPixel);
    colour *= 1.0 - 0.35 * visibility * max(max(linesOf(grid.x, 1.0), linesOf(grid.y, 1.0)), saturate(1.5 - pixelsFromDot));
    return mix(colour, isOdd ? vec3(1.0, 0.72, 0.18) : vec3(0.93), visibility * saturate(0.7 - pixelsFromDot));
  }
`;

/** A tint that is off is left out of the shaders, since its textures would count toward the 16 that they may have. */
const featureOf = ({ tintFunction }: GroundOverlay): string => `USES_${tintFunction}`;

function tintGlsl(overlay: GroundOverlay): string {
  return /* glsl */ `
    #ifdef ${featureOf(overlay)}
    colour = ${overlay.tintFunction}(colour, place, shade, isGround);
    #endif`;
}

/** Other mechanics' tints lie over the slope's, and under the contours and the grid. */
function overlaysGlsl(added: readonly GroundOverlay[]): string {
  return /* glsl */ `
    ${FUNCTIONS}
    ${added.map(({ glsl }) => glsl).join('\n')}

    vec3 withOverlays(vec3 colour, vec3 place, float sun, bool isGround) {
      #ifdef OVERLAYS
      vec2 grid = gridOf(place.xz);
      float shade = 0.68 + 0.32 * sun;
      if (overlays.y > 0.0 && isGround) colour = withSlope(colour, grid, shade);
      ${added.map(tintGlsl).join('\n')}
      if (overlays.x > 0.0 && isGround) colour = withContours(colour, place.y);
      if (overlays.z > 0.0) colour = withGrid(colour, grid);
      #endif
      return colour;
    }
  `;
}

export interface Overlays {
  /** For the ground's and the water's fragment shaders. Colours are as displayed. */
  readonly glsl: string;
  readonly uniforms: Record<string, IUniform>;
  /** What the shaders need for the overlays that are on. */
  featuresIn(state: State): Record<string, boolean>;
  readonly noFeatures: Record<string, boolean>;
  sync(state: State): void;
}

export function createOverlays(added: readonly GroundOverlay[]): Overlays {
  const settings = new Vector3();
  const addedUniforms = Object.fromEntries(added.flatMap(({ uniforms }) => Object.entries(uniforms)));
  return {
    glsl: overlaysGlsl(added),
    uniforms: { ...addedUniforms, overlays: { value: settings } },
    noFeatures: Object.fromEntries(['OVERLAYS', ...added.map(featureOf)].map((name) => [name, false])),
    featuresIn(state) {
      const { contours, slope, grid } = state.ui.overlays;
      const tints = Object.fromEntries(added.map((overlay) => [featureOf(overlay), overlay.isTinting(state)]));
      return { OVERLAYS: contours || slope || grid || Object.values(tints).includes(true), ...tints };
    },
    sync(state) {
      const { contours, slope, steepDegrees, grid } = state.ui.overlays;
      settings.set(contours ? contourMetersOf(state) : 0, slope ? steepDegrees * RADIANS_PER_DEGREE : 0, Number(grid));
    },
  };
}
