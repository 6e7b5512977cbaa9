import type { Stage, View } from '../../render/stage';
import { createBenchMarksView } from './bench-marks';
import { createBodiesView } from './bodies';
import type { Skins } from './skins';

export { createBenchTool } from './bench-tool';
export { createSkins } from './skins';

export function createUnitsView(stage: Stage, skins: Skins): View {
  const views = [createBodiesView(stage, skins), createBenchMarksView(stage)];
  return (frame) => views.forEach((view) => view(frame));
}
