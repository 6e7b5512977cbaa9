import { formatDecimal } from '../common/text';
import type { Planet, PlanetDocument, PlanetUi, Site, World } from '../planet/core';
import { layerStatistics, type Terrain } from '../terrain/core';
import { frameLevel } from './camera';
import { edit } from './commands';
import type { Gesture } from './history';
import { withTerrain } from './level';
import { loadLevel, sizeInWords } from './open';
import { notify, updateUi, type State, type Store } from './store';

export const planetOf = ({ level }: State): Planet => level.world.planet;

export function updatePlanetUi(store: Store, changes: Partial<PlanetUi>): void {
  updateUi(store, { planet: { ...store.getState().ui.planet, ...changes } });
}

export function moveSite(store: Store, changes: Partial<Site>): void {
  updatePlanetUi(store, { site: { ...store.getState().ui.planet.site, ...changes } });
}

export function editWorld(store: Store, changes: Partial<World>, gesture?: Gesture): void {
  const { level } = store.getState();
  if ((Object.keys(changes) as (keyof World)[]).every((key) => changes[key] === level.world[key])) return;
  edit(store, { kind: 'replaceLevel', level: { ...level, world: { ...level.world, ...changes } } }, gesture);
}

export function editPlanet(store: Store, change: (planet: Planet) => Planet, gesture?: Gesture): void {
  editWorld(store, { planet: change(planetOf(store.getState())) }, gesture);
}

/** One undo step. The terrain stays, but no longer lies on the globe. */
export function openPlanet(store: Store, { planet, layout }: PlanetDocument): void {
  editWorld(store, { planet, layout, cut: null });
  updatePlanetUi(store, { nodeId: null });
  updateUi(store, { mode: 'planet' });
}

function locationInWords({ latitudeDegrees: north, longitudeDegrees: east }: Site): string {
  return `${formatDecimal(Math.abs(north), 2)}°${north < 0 ? 'S' : 'N'} ${formatDecimal(Math.abs(east), 2)}°${east < 0 ? 'W' : 'E'}`;
}

/** Makes a cut of the planet the level, as one undo step, and shows it ready to sculpt. */
export function takeCut(store: Store, cut: Site, terrain: Terrain): void {
  const { level } = store.getState();
  const { planet } = level.world;
  const placed = withTerrain(level, `${planet.name.slice(0, 230)} ${locationInWords(cut)}`, terrain);
  const announcement = `Made the level: ${sizeInWords(terrain)}. Undo brings yours back.`;
  loadLevel(store, { ...placed, world: { ...level.world, cut } }, announcement);
  updateUi(store, { editMode: 'sculpt' });
  frameLevel(store);
  const { min, max } = layerStatistics(terrain.heightMeters);
  if (max < terrain.seaMeters)
    notify(store, 'warning', 'All of this level lies under the sea. Nearest coast, in Planet mode, finds land.');
  planet.clouds.forEach(({ altitudeMeters }, index) => {
    if (altitudeMeters < min)
      notify(store, 'info', `Cloud layer ${index + 1}, at ${altitudeMeters} m, is below all of this level's ground.`);
  });
}
