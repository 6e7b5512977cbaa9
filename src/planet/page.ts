// The globe and the planet's panels are heavy, so each loads when it is first to be seen.
import type { Page } from '../ui/page';
import { isCutFromPlanet, isOnPlanet } from './model';
import './panel/planet.css';
import './panel/graph/graph.css';
import { createPlanetViews } from './view';

export const page: Page = {
  oceanColour: (level) => (isCutFromPlanet(level) ? level.planet.definition.ocean.colour : undefined),
  drawsClouds: isCutFromPlanet,
  start(context) {
    context.loader.onFirstUse("The planet's controls", isOnPlanet, async () => {
      const { addPlanetPanels } = await import('./panel');
      addPlanetPanels(context);
    });
    return createPlanetViews(context);
  },
};
