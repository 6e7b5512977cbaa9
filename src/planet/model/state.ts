// The planet's parts of the store, and the ways to read them.
import { memoByIdentity } from '../../common/memo';
import type { Level, State } from '../../store';
import type { Layout, Planet, PlanetDocument, Site } from '../core';
import type { GlobeUi } from './globe-ui';
import type { PlanetDrawer, PlanetUi } from './planet-ui';

/** What a level keeps of its planet. */
export interface LevelPlanet {
  readonly definition: Planet;
  readonly layout: Layout;
  /** Where the terrain was cut from, or null if it came from elsewhere. */
  readonly cut: Site | null;
}

declare module '../../store/state' {
  interface Level {
    readonly planet: LevelPlanet;
  }
  interface UiState {
    readonly planet: PlanetUi;
    readonly globe: GlobeUi;
  }
}

export const PLANET_MODE_ID = 'planet';

export const isOnPlanet = ({ ui }: State): boolean => ui.mode === PLANET_MODE_ID;
export const planetOf = ({ level }: State): Planet => level.planet.definition;
export const siteOf = ({ ui }: State): Site => ui.planet.site;

export function showsDrawer(state: State, drawer: PlanetDrawer): boolean {
  return isOnPlanet(state) && state.ui.planet.drawer === drawer;
}

export const showsGraph = (state: State): boolean => showsDrawer(state, 'graph');

export const isCutFromPlanet = ({ planet }: Level): boolean => planet.cut !== null;

/** What a planet file holds. */
export const documentOf = memoByIdentity(({ definition, layout }: LevelPlanet): PlanetDocument => ({
  planet: definition,
  layout,
}));

export function levelPlanetOf({ planet, layout }: PlanetDocument, cut: Site | null = null): LevelPlanet {
  return { definition: planet, layout, cut };
}
