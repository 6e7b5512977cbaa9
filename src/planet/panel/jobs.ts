// What the planet's buttons and files set going.
import type { NamedBytes } from '../../common/bytes';
import { InputError } from '../../common/errors';
import { figuresInWords, notify, planetOf, takeCut, type Store } from '../../store';
import {
  gridOf,
  MAP_KINDS,
  stripsIn,
  terrainOfCut,
  tilesIn,
  writePlanet,
  type MapKind,
  type MapStrip,
  type PlanetDocument,
} from '../core';
import { withCrew } from './workers';

/** An edit of the planet meanwhile ends it, since the level would not be the ground that is seen. */
export async function makeLevelHere(store: Store): Promise<void> {
  const planet = planetOf(store.getState());
  const { site } = store.getState().ui.planet;
  const stale = new AbortController();
  const stopWatching = store.subscribe(planetOf, () =>
    stale.abort(new DOMException('The planet changed meanwhile, so no level was made.', 'AbortError')),
  );
  const tiles = await withCrew(
    store,
    'Making the level',
    ({ spread }) => spread(planet, tilesIn(gridOf(site)), (hand, index) => hand.cutTile(site, index)),
    stale.signal,
  ).finally(stopWatching);
  takeCut(store, site, terrainOfCut(planet, site, tiles));
}

export function readOnePlanet(store: Store, files: readonly NamedBytes[]): Promise<PlanetDocument> {
  if (files.length > 1)
    throw new InputError(`${files.map(({ name }) => name).join(' and ')}: only one planet can be open at a time.`);
  const file = files[0]!;
  return withCrew(store, `Reading ${file.name}`, ({ hire }) => hire().readPlanetFile(file));
}

/** A file that could not be opened again is not written. The level keeps such a planet all the same. */
async function writePlanetJson(store: Store): Promise<NamedBytes> {
  const { world } = store.getState().level;
  const file = { name: `${world.planet.name}.json`, bytes: writePlanet(world) };
  await readOnePlanet(store, [file]).catch((error: unknown) => {
    throw error instanceof Error && error.name === 'InputError'
      ? new InputError(`Nothing was written to ${error.message}`)
      : error;
  });
  return file;
}

async function writePlanetMap(store: Store, kind: MapKind): Promise<NamedBytes> {
  const planet = planetOf(store.getState());
  const { mapColumns } = store.getState().ui.planet;
  const stem = `${planet.name} ${kind}`;
  const written = await withCrew(store, `Writing ${stem}.png`, async ({ hire, spread }) => {
    const strips = await spread<MapStrip>(planet, stripsIn(mapColumns), (hand, index) =>
      hand.mapStrip(kind, mapColumns, index),
    );
    return hire().writeMap(planet, kind, mapColumns, strips);
  });
  for (const figures of figuresInWords(`${stem}.png`, written)) notify(store, 'info', figures);
  return { name: `${stem}${written.nameSuffix ?? ''}.png`, bytes: written.bytes };
}

/** `planet-heightmap` and `planet-colours` are the maps, and any other format is the planet file. */
export function writePlanetFile(store: Store, format: string): Promise<NamedBytes> {
  const kind = MAP_KINDS.find((own) => format === `planet-${own}`);
  return kind ? writePlanetMap(store, kind) : writePlanetJson(store);
}
