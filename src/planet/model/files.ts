// Opening planet files, and writing them and the planet's maps.
import { baseNameOf, extensionOf, type NamedBytes } from '../../common/bytes';
import { InputError } from '../../common/errors';
import {
  figuresInWords,
  KIND_BYTES,
  notify,
  readUpTo,
  runSpread,
  whileBusy,
  type Context,
  type Exporter,
  type Importer,
} from '../../store';
import {
  isPlanetFile,
  PLANET_LIMITS,
  stripsIn,
  writePlanet,
  type MapKind,
  type Planet,
  type PlanetDocument,
} from '../core';
import { planetOpening } from './edits';
import { MAP_STRIP, READ_PLANET, WRITE_MAP } from './jobs';
import { documentOf, isOnPlanet, planetOf } from './state';

/** Higher than the claim of an importer that takes any JSON. */
const PLANET_CLAIM = 2;

function readPlanet({ runJob }: Context, file: NamedBytes): Promise<PlanetDocument> {
  return runJob(`Reading ${file.name}`, READ_PLANET, [file]);
}

export const PLANET_IMPORTER: Importer = {
  id: 'planet',
  label: 'A planet',
  order: 10,
  fileTypes: [{ extension: 'json', role: 'settings', isText: true, reloads: true, textSign: /^\s*(\{\s*"|\[\s*\{)/ }],
  async claim(file) {
    if (extensionOf(file.path) !== 'json') return 0;
    return isPlanetFile(file.path, await file.slice(0, KIND_BYTES)) ? PLANET_CLAIM : 0;
  },
  async read(files, context) {
    if (files.length > 1) {
      const names = files.map(({ path }) => baseNameOf(path));
      throw new InputError(`${names.join(' and ')}: only one planet can be open at a time.`);
    }
    const file = await readUpTo(files[0]!, PLANET_LIMITS.megabytes);
    const announcement = `Opened ${file.name}. Undo brings your planet back.`;
    return planetOpening(await readPlanet(context, file), (store) => notify(store, 'info', announcement));
  },
};

/** A file that could not be opened again is not written. The level keeps such a planet all the same. */
async function writePlanetJson(context: Context): Promise<NamedBytes> {
  const document = documentOf(context.store.getState().level.planet);
  const file = { name: `${document.planet.name}.json`, bytes: writePlanet(document) };
  await readPlanet(context, file).catch((error: unknown) => {
    // An error from a worker keeps its name, but not its class.
    const isRefusal = error instanceof Error && error.name === 'InputError';
    throw isRefusal ? new InputError(`Nothing was written to ${error.message}`) : error;
  });
  return file;
}

async function writePlanetMap({ store, workers }: Context, kind: MapKind): Promise<NamedBytes> {
  const planet = planetOf(store.getState());
  const { mapColumns } = store.getState().ui.planet;
  const stem = `${planet.name} ${kind}`;
  const runs = Array.from({ length: stripsIn(mapColumns) }, (_, index): [Planet, MapKind, number, number] => [
    planet,
    kind,
    mapColumns,
    index,
  ]);
  const written = await whileBusy(store, `Writing ${stem}.png`, async (options) => {
    const strips = await runSpread(workers, MAP_STRIP, runs, options);
    return workers.run(WRITE_MAP, [planet, kind, mapColumns, strips], { signal: options.signal });
  });
  for (const figures of figuresInWords(`${stem}.png`, written)) notify(store, 'info', figures);
  return { name: `${stem}${written.nameSuffix ?? ''}.png`, bytes: written.bytes };
}

const IN_MENU = { group: 'The whole planet', isOffered: isOnPlanet };

export const EXPORTERS: readonly Exporter[] = [
  { id: 'planet', aliases: ['json'], label: 'Planet (.json)', ...IN_MENU, write: writePlanetJson },
  {
    id: 'planet-heightmap',
    label: 'Planet heightmap (.png)',
    ...IN_MENU,
    write: (context) => writePlanetMap(context, 'heightmap'),
  },
  {
    id: 'planet-colours',
    label: 'Planet colour map (.png)',
    ...IN_MENU,
    write: (context) => writePlanetMap(context, 'colours'),
  },
];
