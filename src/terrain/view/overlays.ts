import { Vector4, type IUniform } from 'three';
import { RADIANS_PER_DEGREE } from '../../common/maths';
import { DIFFERENCE_COLOURS, FULL_DIFFERENCE_CELLS, FULL_LIFT_CELLS, LIFT_COLOURS } from '../../flight/core';
import { displayGlsl, rampGlsl } from '../../render/colour-ramp';
import { contourMetersOf, type State } from '../../store';
import { SLOPE_COLOURS } from '../core';

/** For the ground's and the water's fragment shaders. Colours are as displayed. */
export const OVERLAYS_GLSL = /* glsl */ `
  uniform highp sampler2DArray otherFlyMap;
  uniform vec4 otherFlyPages;
  // The contours' interval, the slope limit, the grid and the lift map. Each is 0 while it is off.
  uniform vec4 overlays;
  // 1 while the engine model is the one in effect, −1 while it is the other, and 0 while the overlay is off.
  uniform float modelGap;
  ${rampGlsl('liftColour', LIFT_COLOURS)}
  ${rampGlsl('slopeColour', SLOPE_COLOURS.slice(0, -1))}

  float otherNodeHeight(vec2 node) { return valueIn(otherFlyMap, otherFlyPages, min(node, lastNode())).r; }

  // 1 on the whole numbers. It fades out where they crowd together.
  float linesOf(float value, float pixels) {
    float perPixel = max(fwidth(value), 1e-6);
    return saturate(0.5 + 0.5 * pixels - abs(fract(value + 0.5) - 0.5) / perPixel) * smoothstep(0.4, 0.15, perPixel);
  }

  vec3 withOverlays(vec3 colour, vec3 place, float sun, bool isGround) {
    #ifdef OVERLAYS
    vec2 grid = gridOf(place.xz);
    float shade = 0.68 + 0.32 * sun;
    if (overlays.y > 0.0 && isGround) {
      float sw = vertexHeight(grid), se = vertexHeight(grid + vec2(1, 0)), nw = vertexHeight(grid + vec2(0, 1)), ne = vertexHeight(grid + 1.0);
      float share = atan(length(vec2(mix(se - sw, ne - nw, fract(grid.y)), mix(nw - sw, ne - se, fract(grid.x)))) / cellMeters) / overlays.y;
      float stripe = step(0.62, fract((gl_FragCoord.x + gl_FragCoord.y) / 9.0));
      colour = mix(colour, shade * (share > 1.0 ? ${displayGlsl(SLOPE_COLOURS.at(-1)!)} * (1.0 - 0.35 * stripe) : slopeColour(share)), 0.88);
    }
    if (overlays.w > 0.0 || modelGap != 0.0) {
      float fly = flyHeight(grid);
      if (overlays.w > 0.0 && isKnown(fly)) {
        float lift = fly - (isGround ? groundHeight(grid) : place.y);
        colour = mix(colour, shade * liftColour(lift / (${FULL_LIFT_CELLS.toFixed(1)} * cellMeters)), 0.82);
      }
      if (modelGap != 0.0) {
        vec2 node = nodeOf(grid);
        float other = blendCorners(otherNodeHeight, node);
        float gap = isKnown(fly) && isKnown(other) ? modelGap * (fly - other) / (${FULL_DIFFERENCE_CELLS} * cellMeters) : 0.0;
        colour = mix(vec3(dot(colour, vec3(0.25, 0.5, 0.1))), colour, 0.3);
        colour = mix(colour, gap > 0.0 ? ${displayGlsl(DIFFERENCE_COLOURS.higher)} : ${displayGlsl(DIFFERENCE_COLOURS.lower)}, sqrt(saturate(abs(gap) - 0.002)));
      }
    }
    if (overlays.x > 0.0 && isGround) {
      // Level ground that lies exactly on a contour is not one.
      float levels = place.y / overlays.x, isSloped = step(1e-5, fwidth(levels));
      colour = mix(colour, vec3(0.16, 0.1, 0.05), isSloped * max(0.5 * linesOf(levels, 1.0), 0.8 * linesOf(levels / 5.0, 1.9)));
    }
    if (overlays.z > 0.0) {
      vec2 cellsPerPixel = max(fwidth(grid), 1e-6), fromVertex = abs(fract(grid + 0.5) - 0.5);
      float near = smoothstep(0.3, 0.14, max(cellsPerPixel.x, cellsPerPixel.y));
      bool isOdd = mod(floor(grid + 0.5), 2.0) == vec2(1.0);
      float outside = (length(fromVertex) - (isOdd ? 0.17 : 0.06)) / length(cellsPerPixel);
      colour *= 1.0 - 0.35 * near * max(max(linesOf(grid.x, 1.0), linesOf(grid.y, 1.0)), saturate(1.5 - outside));
      colour = mix(colour, isOdd ? vec3(1.0, 0.72, 0.18) : vec3(0.93), near * saturate(0.7 - outside));
    }
    #endif
    return colour;
  }
`;

export interface Overlays {
  readonly uniforms: Record<string, IUniform>;
  sync(state: State): void;
}

export function createOverlays(): Overlays {
  const switches = new Vector4();
  const modelGap = { value: 0 };
  return {
    uniforms: { overlays: { value: switches }, modelGap },
    sync(state) {
      const { contours, slope, steepDegrees, grid, lift, difference } = state.ui.overlays;
      switches.set(
        contours ? contourMetersOf(state) : 0,
        slope ? steepDegrees * RADIANS_PER_DEGREE : 0,
        Number(grid),
        Number(lift),
      );
      modelGap.value = difference ? (state.level.flight.rules.model === 'engine' ? 1 : -1) : 0;
    },
  };
}
