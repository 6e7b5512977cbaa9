export { createExplainTool } from './explain-tool';
export { createFlightView } from './flight-view';
export { createFlyOverlay } from './ground-overlay';
