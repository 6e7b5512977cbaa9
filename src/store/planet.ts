import type { PlanetUi, Site } from '../planet/core';
import { updateUi, type Store } from './store';

export function updatePlanetUi(store: Store, changes: Partial<PlanetUi>): void {
  updateUi(store, { planet: { ...store.getState().ui.planet, ...changes } });
}

export function moveSite(store: Store, changes: Partial<Site>): void {
  updatePlanetUi(store, { site: { ...store.getState().ui.planet.site, ...changes } });
}
