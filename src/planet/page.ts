// The globe and the planet's panels are heavy, so each loads when it is first to be seen.
import type { Page } from '../ui/page';
import { isOnPlanet } from './model';
import './panel/planet.css';
import './panel/graph/graph.css';
import { shown } from './shown';
import { createPlanetViews } from './view';

export const page: Page = {
  ...shown,
  start(context) {
    context.loader.onFirstUse("The planet's controls", isOnPlanet, async () => {
      const { addPlanetPanels } = await import('./panel');
      addPlanetPanels(context);
    });
    return createPlanetViews(context);
  },
};
