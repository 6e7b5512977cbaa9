// Tints the ground and the water by each cell's verdict.
import { Vector2 } from 'three';
import { displayGlsl } from '../../render/colour-ramp';
import { createLayerTexture } from '../../render/layer-texture';
import type { GroundOverlay } from '../../terrain/page-extensions';
import type { StageContext } from '../../ui/page';
import { CELL_METERS, VERDICT, VERDICT_COLOURS } from '../core';
import { reachFollowerOf, showsMovesIn } from '../model';

const tintCases = Object.entries(VERDICT_COLOURS).map(
  ([name, colour]) => `if (verdict == ${VERDICT[name as keyof typeof VERDICT]}.0) return ${displayGlsl(colour)};`,
);

const GLSL = /* glsl */ `
  uniform highp sampler2DArray verdictMap;
  uniform vec4 verdictPages;
  uniform vec2 lastMoveCell;

  vec3 verdictTint(float verdict) {
    ${tintCases.join('\n')}
    return vec3(0.0);
  }

  vec3 withMoves(vec3 colour, vec3 place, float shade, bool isGround) {
    vec2 cell = floor((place.xz + 0.5 * lastVertex * cellMeters) / ${CELL_METERS}.0);
    float verdict = valueIn(verdictMap, verdictPages, clamp(cell, vec2(0.0), lastMoveCell)).r;
    // The ground's own colours would change what a tint looks like, so only their brightness shows through.
    float brightness = dot(colour, vec3(0.3, 0.55, 0.15));
    vec3 tint = verdictTint(verdict) * shade * (0.68 + 0.6 * brightness);
    if (verdict == ${VERDICT.open}.0) return mix(colour, tint, isGround ? 0.3 : 0.45);
    // Closed cells are striped, so that they differ from cut-off ones by more than their colour.
    bool isClosed = verdict == ${VERDICT.tooSteep}.0 || verdict == ${VERDICT.wrongDepth}.0;
    float stripe = isClosed ? step(0.62, fract((gl_FragCoord.x + gl_FragCoord.y) / 9.0)) : 0.0;
    return mix(colour, tint * (1.0 - 0.3 * stripe), 0.8);
  }
`;

export function createMovesOverlay({ store, stage }: StageContext): GroundOverlay {
  const texture = createLayerTexture(stage.renderer, 'verdict', 'floats');
  const lastCell = new Vector2();
  const reachIn = reachFollowerOf(store);
  stage.canvas.addEventListener('webglcontextrestored', () => texture.forget());

  return {
    commands: [],
    legends: [],
    glsl: GLSL,
    tintFunction: 'withMoves',
    uniforms: { ...texture.uniforms, lastMoveCell: { value: lastCell } },
    isTinting: showsMovesIn,
    isDrawingPatches: () => false,
    view(frame) {
      const verdicts = reachIn(frame)?.verdicts;
      if (!verdicts) return;
      texture.sync(verdicts);
      lastCell.set(verdicts.columns - 1, verdicts.rows - 1);
    },
  };
}
