export { createExplainTool } from './explain-tool';
export { createFlightView } from './flight-view';
export { createFlyersView } from './flyers';
export { createFlyOverlay } from './ground-overlay';
export { createLurchTool } from './lurch-tool';
