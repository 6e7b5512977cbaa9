export { createBenchMarksView } from './bench-marks';
export { createBenchTool } from './bench-tool';
export { createBodiesView } from './bodies';
export { createSkins } from './skins';
