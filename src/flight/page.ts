import { byId } from '../ui/dom';
import type { Page } from '../ui/page';
import { COPY_JASS } from './panel/copy-jass';
import { addExplanationCard } from './panel/explanation-card';
import { addFlightPanel } from './panel/flight-panel';
import './panel/flight.css';
import { addProfileCard } from './panel/profile-card';
import { createExplainTool, createFlyersView, createFlyOverlay, createRouteMarksView } from './view';

export const page: Page = {
  commands: [COPY_JASS],
  groundOverlay: createFlyOverlay,
  start(context) {
    const { store, stage } = context;
    addFlightPanel(context);
    addExplanationCard(store);
    addProfileCard(context);
    return {
      views: [createFlyersView(stage, byId('labels')), createRouteMarksView(stage)],
      tools: [createExplainTool(store)],
    };
  },
};
