import type { PointerTool } from '../../render/pointer-tools';
import type { Stage, View } from '../../render/stage';
import type { Store } from '../../store';
import { createFigures } from './figures';
import { createFrustumMarks } from './frustum-marks';
import { createPlaneTool } from './place-plane';
import { createSceneryView } from './scenery';
import { createSkyView } from './sky';

export function createAtmosphereView(
  stage: Stage,
  store: Store,
): { views: View[]; tool: PointerTool; whenLoaded: () => Promise<unknown> } {
  const scenery = createSceneryView(stage, store);
  return {
    views: [createSkyView(stage), scenery.view, createFigures(stage), createFrustumMarks(stage)],
    tool: createPlaneTool(store, scenery),
    whenLoaded: scenery.whenLoaded,
  };
}
