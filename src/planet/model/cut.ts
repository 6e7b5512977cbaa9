// Making a square of the planet the level.
import { formatDecimal } from '../../common/text';
import {
  enterFirstMode,
  frameLevel,
  loadLevel,
  notify,
  runSpread,
  sizeInWords,
  whileBusy,
  withNewGround,
  type Context,
  type Store,
} from '../../store';
import { layerStatistics, type Terrain } from '../../terrain/core';
import { gridOf, terrainOfCut, tilesIn, type Planet, type Site } from '../core';
import { CUT_TILE } from './jobs';
import { planetOf, siteOf } from './state';
import { updatePlanetUi } from './ui-changes';

/** Leaves room for the location within the limit on a level's name. */
const MAX_PLANET_NAME_LENGTH = 230;

function locationInWords({ latitudeDegrees, longitudeDegrees }: Site): string {
  const latitude = `${formatDecimal(Math.abs(latitudeDegrees), 2)}°${latitudeDegrees < 0 ? 'S' : 'N'}`;
  const longitude = `${formatDecimal(Math.abs(longitudeDegrees), 2)}°${longitudeDegrees < 0 ? 'W' : 'E'}`;
  return `${latitude} ${longitude}`;
}

function remarkOnCut(store: Store, { clouds }: Planet, terrain: Terrain): void {
  const { min, max } = layerStatistics(terrain.heightMeters);
  if (max < terrain.seaMeters)
    notify(store, 'warning', 'All of this level lies under the sea. Nearest coast, in Planet mode, finds land.');
  clouds.forEach(({ altitudeMeters }, index) => {
    if (altitudeMeters < min)
      notify(store, 'info', `Cloud layer ${index + 1}, at ${altitudeMeters} m, is below all of this level's ground.`);
  });
}

/** Makes a cut of the planet the level, as one undo step, and shows it ready to edit. */
export function takeCut(store: Store, cut: Site, terrain: Terrain): void {
  const { registry, level } = store.getState();
  const planet = level.planet.definition;
  const name = `${planet.name.slice(0, MAX_PLANET_NAME_LENGTH)} ${locationInWords(cut)}`;
  const made = { ...withNewGround(registry, level, name, terrain), planet: { ...level.planet, cut } };
  loadLevel(
    store,
    'Make level from the planet',
    made,
    `Made the level: ${sizeInWords(terrain)}. Undo brings yours back.`,
  );
  enterFirstMode(store);
  frameLevel(store);
  remarkOnCut(store, planet, terrain);
}

/** An edit of the planet meanwhile ends it, since the level would not be the ground that is seen. */
export async function makeLevelHere({ store, workers }: Context): Promise<void> {
  const planet = planetOf(store.getState());
  const site = siteOf(store.getState());
  const runs = Array.from({ length: tilesIn(gridOf(site)) }, (_, index): [Planet, Site, number] => [
    planet,
    site,
    index,
  ]);
  const stale = new AbortController();
  const stopWatching = store.subscribe(planetOf, () =>
    stale.abort(new DOMException('The planet changed meanwhile, so no level was made.', 'AbortError')),
  );
  updatePlanetUi(store, { isCutting: true });
  const tiles = await whileBusy(
    store,
    'Making the level',
    (options) => runSpread(workers, CUT_TILE, runs, options),
    stale.signal,
  ).finally(() => {
    stopWatching();
    updatePlanetUi(store, { isCutting: false });
  });
  takeCut(store, site, terrainOfCut(planet, site, tiles));
}
