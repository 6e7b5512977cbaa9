export { createBoxesView } from './boxes';
export { createPlaceMarksView } from './marks';
export { createPropsView } from './props';
export { createScatterTool } from './scatter-tool';
export { createSelectTool } from './select-tool';
export { createTapeTool } from './tape-tool';
