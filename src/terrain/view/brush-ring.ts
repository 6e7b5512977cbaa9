import { Vector2, Vector3, type IUniform } from 'three';
import type { Point } from '../../common/maths';
import type { State, UiState } from '../../store';
import type { Shown } from '../../ui/page';
import { symmetricPlacesOf, type Symmetry, type Tool } from '../core';
import { terrainToolInHand } from '../model';

type Colour = readonly [number, number, number];

/** As displayed. A tool without one has no ring. */
const COLOURS: Readonly<Partial<Record<Tool, Colour>>> = {
  raise: [1, 0.86, 0.45],
  lower: [1, 0.55, 0.5],
  smooth: [0.55, 0.9, 1],
  flatten: [0.88, 0.72, 1],
  noise: [1, 0.86, 0.45],
  terrace: [0.88, 0.72, 1],
  ramp: [1, 0.86, 0.45],
  road: [1, 0.86, 0.45],
  river: [0.55, 0.9, 1],
  hydraulic: [0.55, 0.9, 1],
  thermal: [1, 0.7, 0.45],
  paint: [1, 1, 1],
  cliff: [1, 0.86, 0.45],
  tiles: [1, 1, 1],
  water: [0.45, 0.75, 1],
};
const MAX_IMAGES = 6;
const HARD_EDGE = 1e-3;

/** Drawn by the ground's and the water's own shaders, so it lies on them exactly. For fragment shaders alone. */
export const BRUSH_RING_GLSL = /* glsl */ `
  uniform vec2 brushCentres[${MAX_IMAGES}];
  // The number of centres, the radius and the falloff.
  uniform vec3 brush, brushColour;

  vec3 withBrushRing(vec3 colour, vec2 xz) {
    if (brush.x == 0.0) return colour;
    vec2 offset = xz - brushCentres[0];
    for (int image = 1; image < int(brush.x); image++) {
      vec2 other = xz - brushCentres[image];
      if (dot(other, other) < dot(offset, offset)) offset = other;
    }
    float reach = length(offset) / brush.y, pixel = max(fwidth(reach), 1e-6);
    float rim = abs(reach - 1.0) / pixel, halfway = abs(reach - 1.0 + 0.5 * brush.z) / pixel;
    float dash = step(0.0, sin(18.0 * atan(offset.y, offset.x + 1e-9)));
    float line = max(saturate(1.8 - rim), max(saturate(1.2 - halfway) * dash, saturate(3.0 - reach / pixel)));
    colour = mix(colour, brushColour, 0.16 * smoothstep(0.0, brush.z, 1.0 - reach));
    return mix(colour * (1.0 - 0.4 * saturate(3.0 - rim)), brushColour, line);
  }
`;

export interface Ring {
  readonly radiusMeters: number;
  readonly falloff: number;
  readonly colour: Colour;
}

function terrainToolRing(ui: UiState): Ring | undefined {
  const tool = terrainToolInHand(ui);
  const colour = tool && COLOURS[ui.heldBrush ?? tool];
  if (!tool || !colour) return undefined;
  const { radius, falloff, width, shoulder, square, action } = ui.toolbox[tool];
  if (tool === 'cliff' || tool === 'tiles')
    return square || action === 'ramp' ? undefined : { radiusMeters: radius, falloff: HARD_EDGE, colour };
  if (tool !== 'ramp' && tool !== 'road' && tool !== 'river')
    return { radiusMeters: radius, falloff: tool === 'water' ? HARD_EDGE : falloff, colour };
  const radiusMeters = width / 2 + shoulder;
  return { radiusMeters, falloff: Math.max(shoulder / radiusMeters, HARD_EDGE), colour };
}

/** The ring of the tool in hand, which may be another mechanic's. */
export function ringOf(state: State, pages: readonly Shown[]): Ring | undefined {
  const [added] = pages.flatMap((page) => page.brushRing?.(state) ?? []);
  if (!added) return terrainToolRing(state.ui);
  const channel = (shift: number): number => ((added.colour >> shift) & 0xff) / 0xff;
  return { radiusMeters: added.radiusMeters, falloff: HARD_EDGE, colour: [channel(16), channel(8), channel(0)] };
}

export interface BrushRing {
  readonly uniforms: Record<string, IUniform>;
  sync(ring: Ring | undefined, pointer: Point | null, symmetry: Symmetry): void;
}

export function createBrushRing(): BrushRing {
  const centres = Array.from({ length: MAX_IMAGES }, () => new Vector2());
  const shape = new Vector3();
  const colour = new Vector3();
  return {
    uniforms: { brushCentres: { value: centres }, brush: { value: shape }, brushColour: { value: colour } },
    sync(ring, pointer, symmetry) {
      const images = ring && pointer ? symmetricPlacesOf(symmetry, pointer) : [];
      images.forEach(({ x, z }, index) => centres[index]!.set(x, z));
      shape.set(images.length, ring?.radiusMeters ?? 1, ring?.falloff ?? 1);
      if (ring) colour.set(...ring.colour);
    },
  };
}
