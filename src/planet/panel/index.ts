// All of Planet mode's panels and cards.
import type { PageContext } from '../../ui/page';
import { bindParams } from '../../ui/panel';
import { CLOUDS_PARAM, GLOBE_CAMERA_IDS } from '../model';
import { createPlanetPanel } from './create-panel';
import { addGraphCard } from './graph';
import { addInspector } from './inspector';
import { addPlanetPanel } from './planet-panel';
import { createReadouts } from './readouts';
import { addSectionCard } from './section-card';
import { addSitePanel } from './site-panel';

export function addPlanetPanels(context: PageContext): void {
  const readouts = createReadouts(context);
  addInspector(context);
  addPlanetPanel(context, readouts);
  addSitePanel(context, readouts);
  const cameraPanel = createPlanetPanel(context, { title: 'Globe camera', order: 93 });
  bindParams(cameraPanel, context.store, [...GLOBE_CAMERA_IDS, CLOUDS_PARAM.id]);
  addGraphCard(context, readouts);
  addSectionCard(context.store, readouts);
}
