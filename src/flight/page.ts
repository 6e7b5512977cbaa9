import { byId } from '../ui/dom';
import type { Page } from '../ui/page';
import { JASS_LIBRARY_EXPORTER, keepMendProposed } from './model';
import { COPY_JASS } from './panel/copy-jass';
import { addExplanationCard } from './panel/explanation-card';
import { addFlightPanel } from './panel/flight-panel';
import './panel/flight.css';
import { askAboutLibrary } from './panel/library-dialog';
import { addProfileCard } from './panel/profile-card';
import { createExplainTool, createFlightView, createFlyOverlay, createLurchTool } from './view';

export const page: Page = {
  commands: [COPY_JASS],
  exportDialogs: { [JASS_LIBRARY_EXPORTER.id]: askAboutLibrary },
  groundOverlay: createFlyOverlay,
  start(context) {
    const { store, stage } = context;
    addFlightPanel(context);
    const explanation = addExplanationCard(store);
    addProfileCard(context);
    keepMendProposed(context);
    context.loader.onFirstUse(
      'The list of lurches',
      ({ ui }) => ui.showsLurches,
      async () => (await import('./panel/lurch-card')).addLurchCard(context),
    );
    const elements = { labels: byId('labels'), drawer: byId('drawer'), notices: byId('notices'), explanation };
    return {
      views: [createFlightView(stage, elements)],
      tools: [createExplainTool(store), createLurchTool(store)],
    };
  },
};
