export { createFigures } from './figures';
export { createFrustumMarks } from './frustum-marks';
export { createPlaneTool } from './place-plane';
export { createSceneryView, type SceneryView } from './scenery';
export { createSkyView } from './sky';
