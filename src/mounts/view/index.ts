export { createRideMarksView } from './marks';
export { createMountsView } from './mounts';
export { addRideControls } from './ride-controls';
