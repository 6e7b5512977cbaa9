// Changes to the planet's and the globe's parts of `ui`.
import { enterMode, updateUi, watch, type Store } from '../../store';
import { SITE_VERTICES, type Site } from '../core';
import type { GlobeGoal, GlobeUi } from './globe-ui';
import type { PlanetDrawer, PlanetUi } from './planet-ui';
import { PLANET_MODE_ID, showsDrawer, siteOf } from './state';

/** The same object if nothing differs, so that nothing is drawn anew. */
export function withChanges<Whole extends object>(whole: Whole, changes: Partial<Whole>): Whole {
  const keys = Object.keys(changes) as (keyof Whole)[];
  return keys.some((key) => changes[key] !== whole[key]) ? { ...whole, ...changes } : whole;
}

export function updatePlanetUi(store: Store, changes: Partial<PlanetUi>): void {
  updateUi(store, { planet: withChanges(store.getState().ui.planet, changes) });
}

export function moveSite(store: Store, changes: Partial<Site>): void {
  updatePlanetUi(store, { site: { ...siteOf(store.getState()), ...changes } });
}

/** Moves the site to where the level was cut, whenever such a level is restored, opened, undone or redone. */
export function keepSiteAtCut(store: Store): void {
  watch(
    store,
    ({ level }) => level.planet.cut,
    (cut) => {
      if (!cut) return;
      // A level file may hold a resolution that the panel does not offer.
      const vertices = SITE_VERTICES.find((count) => count >= cut.vertices)!;
      moveSite(store, { ...cut, vertices });
    },
  );
}

export function closeDrawer(store: Store): void {
  updatePlanetUi(store, { drawer: null });
}

export function toggleDrawer(store: Store, drawer: PlanetDrawer): void {
  updatePlanetUi(store, { drawer: showsDrawer(store.getState(), drawer) ? null : drawer });
  enterMode(store, PLANET_MODE_ID);
}

export function updateGlobe(store: Store, changes: Partial<GlobeUi>): void {
  updateUi(store, { globe: withChanges(store.getState().ui.globe, changes) });
}

/** Starts the globe's camera on its way. Any other move of the camera ends the flight. */
export function flyGlobe(store: Store, goal: GlobeGoal): void {
  updateGlobe(store, { goal });
}
