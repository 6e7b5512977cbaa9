import { Vector3, Vector4, type IUniform } from 'three';
import type { UiState } from '../../store';
import type { Brush } from '../core';

/** As displayed. */
const COLOURS: Readonly<Record<Brush, readonly [number, number, number]>> = {
  raise: [1, 0.86, 0.45],
  lower: [1, 0.55, 0.5],
  smooth: [0.55, 0.9, 1],
  flatten: [0.88, 0.72, 1],
};

/** Drawn by the ground's and the water's own shaders, so it lies on them exactly. For fragment shaders alone. */
export const BRUSH_RING_GLSL = /* glsl */ `
  // xy: the centre. z: the radius, or 0 for no ring. w: the falloff.
  uniform vec4 brush;
  uniform vec3 brushColour;

  vec3 withBrushRing(vec3 colour, vec2 xz) {
    if (brush.z == 0.0) return colour;
    vec2 offset = (xz - brush.xy) / brush.z;
    float reach = length(offset), pixel = max(fwidth(reach), 1e-6);
    float rim = abs(reach - 1.0) / pixel, halfway = abs(reach - 1.0 + 0.5 * brush.w) / pixel;
    float dash = step(0.0, sin(18.0 * atan(offset.y, offset.x + 1e-9)));
    float line = max(saturate(1.8 - rim), max(saturate(1.2 - halfway) * dash, saturate(3.0 - reach / pixel)));
    colour = mix(colour, brushColour, 0.24 * smoothstep(0.0, brush.w, 1.0 - reach));
    return mix(colour * (1.0 - 0.4 * saturate(3.0 - rim)), brushColour, line);
  }
`;

export interface BrushRing {
  readonly uniforms: Record<string, IUniform>;
  sync(ui: UiState): void;
}

export function createBrushRing(): BrushRing {
  const [shape, colour] = [new Vector4(), new Vector3()];
  return {
    uniforms: { brush: { value: shape }, brushColour: { value: colour } },
    sync({ pointer, brush, heldBrush, mode }) {
      shape.set(pointer?.x ?? 0, pointer?.z ?? 0, pointer && mode === 'sculpt' ? brush.radiusMeters : 0, brush.falloff);
      colour.set(...COLOURS[heldBrush ?? brush.tool]);
    },
  };
}
