import { messageOf } from '../../common/errors';
import { notify, watch, type Store } from '../../store';
import type { PanelActions } from '../../ui/panel';

/** All of the planet's controls load when its mode is first entered. */
function loadPanelsOnUse(store: Store, actions: PanelActions): void {
  let loading: Promise<unknown> | undefined;
  watch(
    store,
    ({ ui }) => ui.mode === 'planet',
    (isOpen) => {
      if (!isOpen) return;
      loading ??= import('./panels').then(
        ({ addPlanetPanels }) => addPlanetPanels(store, actions),
        (error: unknown) => notify(store, 'error', `The planet's controls did not load: ${messageOf(error)}`),
      );
    },
  );
}

export const PLANET_PANELS = [loadPanelsOnUse];
