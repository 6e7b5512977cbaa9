import type { Stage, View } from '../../render/stage';
import { createBrushRing } from './brush-ring';
import { createGrassView } from './grass';
import { createGroundView } from './ground';
import { createGroundLook } from './ground-look';
import { createWaterView } from './water';

export { addSculptTool } from './sculpt-tool';

export function createTerrainView(stage: Stage): View {
  const [look, ring] = [createGroundLook(), createBrushRing()];
  const uniforms = { ...stage.terrainUniforms, ...look.uniforms, ...ring.uniforms };
  const parts = [createGroundView, createWaterView, createGrassView].map((create) => create(stage, uniforms));
  return (frame) => {
    look.sync(frame.level.terrain.shading);
    ring.sync(frame.ui);
    for (const part of parts) part(frame);
  };
}
