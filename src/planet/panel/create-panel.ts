import type GUI from 'lil-gui';
import type { PageContext } from '../../ui/page';
import type { PanelSpec } from '../../ui/panels';
import { isOnPlanet } from '../model';

/** A panel that shows only in Planet mode. There, planet.css hides the level's panels. */
export function createPlanetPanel({ panels }: PageContext, spec: PanelSpec): GUI {
  const panel = panels.add({ isShown: isOnPlanet, ...spec });
  panel.domElement.classList.add('planet-panel');
  return panel;
}
