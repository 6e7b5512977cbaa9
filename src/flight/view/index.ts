export { createFlyersView } from './flyers';
export { createFlyNodesView } from './nodes';
export { createInspectTool, createRouteMarksView } from './route-marks';
