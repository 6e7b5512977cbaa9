// The ground on Low: baked tiles while the picture moves, and marks on the kept picture while it rests.
import { Vector3, type IUniform, type Material, type Mesh } from 'three';
import { setFeatures } from '../../../render/materials';
import { movingCastersIn } from '../../../render/moving-casters';
import { markAsScenery } from '../../../render/scenery';
import type { Frame, Stage } from '../../../render/stage';
import { lightOf } from '../../../store';
import { symmetricPlacesOf } from '../../core';
import type { Ring } from '../brush-ring';
import type { Overlays } from '../overlays';
import type { Patch } from '../patches';
import { createBakedGround, TILE_COUNT } from './baked-ground';
import { createGroundMarks, discsUnderShadow, type Disc } from './ground-marks';
import { createTileCache } from './tile-cache';

/** The ring's line and its dark rim lie partly outside its radius. */
const RING_MARGIN = 1.1;

function discsUnderRing({ ui }: Frame, ring: Ring | undefined): Disc[] {
  if (!ring || !ui.pointer) return [];
  const radiusMeters = RING_MARGIN * ring.radiusMeters;
  return symmetricPlacesOf(ui.symmetry, ui.pointer).map(({ x, z }) => ({ x, z, radiusMeters }));
}

export interface LowGround {
  /** For the full ground's material. They leave out the brush ring where it must not be baked or kept. */
  readonly fullGroundUniforms: Record<string, IUniform>;
  /** Returns the view, which shows either the full ground or what stands in for it. */
  standInFor(ground: Mesh<Mesh['geometry'], Material>): (frame: Frame, patches: readonly Patch[], ring?: Ring) => void;
}

export function createLowGround(stage: Stage, uniforms: Record<string, IUniform>, overlays: Overlays): LowGround {
  const brush = { value: new Vector3() };
  const tiles = createTileCache(TILE_COUNT);
  stage.canvas.addEventListener('webglcontextrestored', () => tiles.forget());

  return {
    fullGroundUniforms: { ...uniforms, brush },
    standInFor(ground) {
      const baked = createBakedGround(stage, ground.material, uniforms, overlays.glsl);
      const marks = createGroundMarks(uniforms);
      markAsScenery(ground);
      stage.scene.add(baked.mesh, marks.mesh);

      return (frame, patches, ring) => {
        const { level, drawing } = frame;
        const rings = discsUnderRing(frame, ring);
        const plan = drawing === 'rough' ? tiles.plan(level, [JSON.stringify(lightOf(frame))], patches) : undefined;
        ground.visible = !plan;
        baked.mesh.visible = plan !== undefined;
        marks.mesh.visible = drawing === 'kept';
        brush.value.copy(uniforms.brush!.value as Vector3);
        if (plan || drawing === 'kept') brush.value.x = 0;
        if (plan) {
          if (plan.toBake.length > 0) setFeatures(ground.material, overlays.noFeatures);
          setFeatures(baked.mesh.material, { ...overlays.featuresIn(frame), RING: rings.length > 0 });
          baked.show(level.terrain, patches, plan);
        } else if (drawing === 'kept') {
          // Other views have yet to move their things.
          stage.afterViews(() => {
            const { sunDirection } = stage.daylight;
            const casters = movingCastersIn(stage.scene);
            const shadows = casters.flatMap((sphere) => discsUnderShadow(level.terrain, sphere, sunDirection));
            marks.cover(level.terrain, patches, shadows, rings);
          });
        }
      };
    },
  };
}
