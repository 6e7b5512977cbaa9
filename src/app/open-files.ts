// Sorts files by kind and reads them all, before any of them touches the level.
import { baseNameOf, extensionOf, type NamedBytes } from '../common/bytes';
import { TABLE_LIMITS } from '../mounts/core';
import { isPlanetFile, PLANET_LIMITS } from '../planet/core';
import {
  dismissNotice,
  isUnitFile,
  KIND_BYTES,
  meantAmong,
  notify,
  openFiles,
  openPlanet,
  openTables,
  openTogether,
  openUnitFiles,
  reportProgress,
  TABLE_EXTENSIONS,
  type GivenFile,
  type OpenedFile,
  type Opening,
  type Store,
} from '../store';
import { takeAtmosphereFiles } from './atmosphere-files';

/** More files than this are a game, whose listing shows progress. */
const FEW_FILES = 50;

/** Reads a terrain or a level. Undefined if the user calls it off. */
export type ReadGround = (file: File) => Promise<OpenedFile | undefined>;

/** `page` shows the progress, even while the opening is only rehearsed. */
function unitOpening(page: Store, files: readonly GivenFile[]): Opening {
  const described = [...new Set(files.map(({ path }) => path.replace(/\/.*/, '')))].slice(0, 5).join(', ');
  return async (store) => {
    const cancel = new AbortController();
    const run = (): void => cancel.abort(new DOMException(`Reading ${described} was cancelled.`, 'AbortError'));
    const noticeId =
      files.length > FEW_FILES ? notify(page, 'busy', `Reading ${described}…`, { label: 'Cancel', run }) : 0;
    try {
      await openUnitFiles(store, files, described, (share) => {
        cancel.signal.throwIfAborted();
        reportProgress(page, noticeId, share);
      });
    } finally {
      dismissNotice(page, noticeId);
    }
  };
}

async function planetOpening(page: Store, files: readonly NamedBytes[]): Promise<Opening> {
  const planet = await (await import('../planet/panel/jobs')).readOnePlanet(page, files);
  return (store) => {
    openPlanet(store, planet);
    notify(store, 'info', `Opened ${files[0]!.name}. Undo brings your planet back.`);
  };
}

/** One byte past the limit is enough for the reader to refuse it. */
async function readUpTo(file: GivenFile, megabytes: number): Promise<NamedBytes> {
  return { name: baseNameOf(file.path), bytes: await file.slice(0, megabytes * 2 ** 20 + 1) };
}

/** `report` takes work that a notice's button starts later. */
export async function openGiven(
  store: Store,
  given: readonly GivenFile[],
  readGround: ReadGround,
  report: (work: Promise<void>) => void,
): Promise<void> {
  const atmosphere = await takeAtmosphereFiles(store, await meantAmong(given), (model) =>
    report(openTogether(store, [unitOpening(store, model)])),
  );
  const paths = atmosphere.rest.map(({ path }) => path);
  const ofUnits: GivenFile[] = [];
  const grounds: OpenedFile[] = [];
  const tables: NamedBytes[] = [];
  const planets: NamedBytes[] = [];
  for (const file of atmosphere.rest) {
    if (isUnitFile(file.path, paths, store.getState().level)) ofUnits.push(file);
    else if (!TABLE_EXTENSIONS.includes(extensionOf(file.path))) {
      const ground = await readGround(new File([await file.blob()], baseNameOf(file.path)));
      if (!ground) return;
      grounds.push(ground);
    } else if (isPlanetFile(file.path, await file.slice(0, KIND_BYTES)))
      planets.push(await readUpTo(file, PLANET_LIMITS.megabytes));
    else tables.push(await readUpTo(file, TABLE_LIMITS.megabytes));
  }
  const openings: (Opening | false)[] = [
    grounds.length > 0 && ((own) => openFiles(own, grounds)),
    planets.length > 0 && (await planetOpening(store, planets)),
    tables.length > 0 && ((own) => openTables(own, tables)),
    atmosphere.opening,
    // Last, since a script with errors opens and is then thrown.
    ofUnits.length > 0 && unitOpening(store, ofUnits),
  ];
  await openTogether(
    store,
    openings.filter((opening) => opening !== false),
  );
}
