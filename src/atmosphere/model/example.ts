import type { Example } from '../../store';
import { showAtmosphereTab } from './drawer';
import { standInScenery } from './scenery';

export const STREET_EXAMPLE: Example = {
  id: 'fog',
  label: 'Fog and BSL: Night street',
  invitation: 'Its script rolls a fog bank in.',
  level: async (registry) => (await import('./street-level')).streetLevel(registry),
  show(store) {
    standInScenery(store);
    showAtmosphereTab(store, 'timeline');
  },
};
