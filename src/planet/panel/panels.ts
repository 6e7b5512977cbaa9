import { GLOBE_CAMERA_IDS, type Store } from '../../store';
import { addRow, bindParams, type PanelActions } from '../../ui/panel';
import { button } from '../../ui/dom';
import { createPlanetPanel, isOnPlanet } from './controls';
import { addGraphCard } from './graph';
import { addInspector } from './inspector';
import { addSectionCard } from './section-card';
import { addSitePanel } from './site-panel';
import { addSkyFolder } from './sky-folder';
import { addWorldPanel } from './world-panel';

export function addPlanetPanels(store: Store, actions: PanelActions): void {
  addInspector(store);
  const world = addWorldPanel(store);
  addSkyFolder(world, store);

  const files = world.addFolder('Files').close();
  const save = (label: string, help: string, format: string): HTMLElement =>
    button({ label, help, run: () => actions.download(format) });
  bindParams(files, store, ['planet.mapSize']);
  addRow(
    files,
    'calls',
    save('Heightmap', 'Export the whole planet as an equirectangular 16-bit PNG', 'planet-heightmap'),
    save('Colour map', 'Export the whole planet as an equirectangular PNG, without light or clouds', 'planet-colours'),
    button({ label: 'Open planet…', help: 'Open a planet file. Dropping one works too.', run: actions.chooseFiles }),
    save('Save planet', 'Download the planet as JSON. The level file holds it too.', 'planet'),
  );

  addSitePanel(store);
  bindParams(createPlanetPanel(store, 'Globe camera', isOnPlanet, false), store, [...GLOBE_CAMERA_IDS, 'globe.clouds']);
  addGraphCard(store, actions);
  addSectionCard(store);
}
