export { createExplainTool } from './explain-tool';
export { createFlyersView } from './flyers';
export { createFlyOverlay } from './ground-overlay';
export { createRouteMarksView } from './route-marks';
