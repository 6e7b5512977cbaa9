export { COPY_LOOK, COPY_TRANSITION } from './copy-commands';
export { addAtmosphereDrawer } from './drawer';
export { addAtmospherePanel } from './fog-panel';
