export { createRideMarksView } from './marks';
export { createMountsView } from './mounts';
export { addRideInput } from './ride-input';
export { addLookDrag, createRideTool } from './ride-mouse';
export { createRoadTestView } from './road-test';
