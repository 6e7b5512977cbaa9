import type { Store } from '../../store';
import { onFirstUse } from '../../ui/on-first-use';
import type { PanelActions } from '../../ui/panel';

export function addPlanetPanelsOnUse(store: Store, actions: PanelActions): void {
  onFirstUse(
    store,
    "The planet's controls",
    ({ ui }) => ui.mode === 'planet',
    async () => (await import('./panels')).addPlanetPanels(store, actions),
  );
}
