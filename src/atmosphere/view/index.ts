export { createFigures } from './figures';
export { hookFog } from './fog-hook';
export { createFrustumMarks } from './frustum-marks';
export { createPlaneTool } from './place-plane';
export { createSkyView } from './sky';
export { createSunTool } from './sun-tool';
