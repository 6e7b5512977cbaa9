// What other mechanics' pages may add to the ground's picture and to the Overlays panel.
import type { BufferGeometry, IUniform } from 'three';
import type { View } from '../render/stage';
import type { Command, State } from '../store';
import type { StageContext } from '../ui/page';

/** The mesh that the ground is drawn with, for a surface that is to follow it. */
export interface GroundPatches {
  readonly geometry: BufferGeometry;
  readonly attributesGlsl: string;
  /** Vertex shader code that sets `grid` and `height`, given the name of a `float (vec2 grid)` function. */
  placeVertexGlsl(heightFunction: string): string;
}

/** A ramp of colours in the Overlays panel, with a label at each end. */
export interface Legend {
  /** CSS colour stops. */
  readonly colours: readonly string[];
  readonly isShown: (state: State) => boolean;
  readonly lowLabel: (state: State) => string;
  readonly highLabel: (state: State) => string;
}

export interface GroundOverlay {
  /** Each gets a button in the Overlays panel. */
  readonly commands: readonly Command[];
  readonly legends: readonly Legend[];
  /** For the ground's and the water's fragment shaders. It declares `uniforms`, and defines `tintFunction`. */
  readonly glsl: string;
  /** The name of a `vec3 (vec3 colour, vec3 place, float shade, bool isGround)` function. Colours are as displayed. */
  readonly tintFunction: string;
  readonly uniforms: Record<string, IUniform>;
  /** While it does not, its code is left out of the shaders. */
  isTinting(state: State): boolean;
  /** Whether it draws the patches again, which comes out of the ground's budget of triangles. */
  isDrawingPatches(state: State): boolean;
  readonly view: View;
}

declare module '../ui/page' {
  interface Shown {
    /** A ring on the ground around the pointer and its symmetric images. The colour is 0xrrggbb, as displayed. */
    brushRing?(state: State): { readonly radiusMeters: number; readonly colour: number } | undefined;
    /** Called once, when the terrain's page starts. */
    groundOverlay?(context: StageContext, patches: GroundPatches): GroundOverlay;
  }
}
