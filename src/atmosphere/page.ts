import type { Page } from '../ui/page';
import { addAtmosphereDrawer, addAtmospherePanel, COPY_LOOK, COPY_TRANSITION } from './panel';
import './panel/atmosphere.css';
import './panel/drawer/drawer.css';
import { createFigures, createFrustumMarks, createPlaneTool, createSkyView, createSunTool, hookFog } from './view';

export const page: Page = {
  commands: [COPY_LOOK, COPY_TRANSITION],
  start(context) {
    const { stage, store, pages } = context;
    const fog = hookFog(stage);
    const sky = createSkyView(stage, (level) => pages.some((other) => other.drawsClouds?.(level)));
    addAtmospherePanel(context);
    addAtmosphereDrawer(context);
    return {
      views: [fog, sky, createFigures(stage), createFrustumMarks(stage)],
      tools: [createPlaneTool(store), createSunTool(store)],
    };
  },
};
