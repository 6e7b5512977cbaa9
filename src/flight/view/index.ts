export { createFlyersView } from './flyers';
export { createFlyNodesView } from './nodes';
