import type { Page } from '../ui/page';
import { addAtmosphereDrawer, addAtmospherePanel, COPY_LOOK, COPY_TRANSITION } from './panel';
import './panel/atmosphere.css';
import './panel/drawer/drawer.css';
import { shown } from './shown';
import { createFigures, createFrustumMarks, createPlaneTool, createSunTool } from './view';

export const page: Page = {
  ...shown,
  commands: [COPY_LOOK, COPY_TRANSITION],
  start(context) {
    const { stage, store } = context;
    addAtmospherePanel(context);
    addAtmosphereDrawer(context);
    return {
      views: [createFigures(stage), createFrustumMarks(stage)],
      tools: [createPlaneTool(store), createSunTool(store)],
    };
  },
};
