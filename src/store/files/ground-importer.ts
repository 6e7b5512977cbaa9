// Opens levels and terrains. Ground is known by its content, so this gets every file that no mechanic claims.
import { baseNameOf, extensionOf } from '../../common/bytes';
import { InputError } from '../../common/errors';
import { counted } from '../../common/text';
import {
  formatNamed,
  isInMapFolder,
  mapFolderOf,
  PRESET_LEVEL_FILE,
  purposeOf,
  valueAt,
  withSea,
  type ImportOptions,
} from '../../terrain/core';
import { frameLevel } from '../camera';
import { editPart } from '../edit';
import { defineJob } from '../jobs';
import { withoutStockThings } from '../level';
import { asLoaded, sizeInWords, startLoadedLevel, upgraded } from '../load-level';
import { leaveCloseUp } from '../modes';
import { dismissOnChange, notify } from '../notices';
import { scatterIn } from '../scatter';
import type { Store } from '../store';
import type { FileRole } from './file-types';
import { chosenFile, type GivenFile } from './given-files';
import {
  GROUND_EXTENSIONS,
  levelWithFile,
  readGroundFile,
  remarksOn,
  SIDECAR_EXTENSIONS,
  unusedSettingWarnings,
  type GroundFile,
} from './ground-files';
import type { ImportContext, Importer, Opening } from './importer';
import { springMapRootAmong, wholeMapOptions } from './sidecars';

/** Less than any mechanic's claim. */
const LAST_RESORT = 0.1;
const ROLES: Readonly<Record<string, FileRole>> = { smf: 'map' };
const SAMPLES_A_SIDE = 20;
/** Halfway between an SRTM tile's sea and its lowest land. */
const SRTM_SEA_METERS = 0.5;

export const READ_GROUND = defineJob({
  id: 'ground.read',
  async run({ registry, onProgress }, file: File, options: ImportOptions): Promise<GroundFile> {
    const bytes = await chosenFile(file, file.name).read();
    return readGroundFile(registry, { name: file.name, bytes }, { ...options, onProgress });
  },
});

/** SRTM gives the sea as ground at 0 m, which would pass for a lawn. */
function offerSea(store: Store): void {
  const { heightMeters, columns, rows } = store.getState().level.terrain;
  const along = (vertices: number): number[] =>
    Array.from({ length: SAMPLES_A_SIDE }, (_, index) => Math.floor(((index + 0.5) * vertices) / SAMPLES_A_SIDE));
  const heights = along(rows).flatMap((row) => along(columns).map((column) => valueAt(heightMeters, column, row)));
  const percent = Math.round((100 * heights.filter((meters) => meters === 0).length) / heights.length);
  if (percent < 2) return;
  const id = notify(store, 'info', `About ${percent}% of it lies at 0 m, which is how SRTM gives the sea.`, {
    label: 'Add the sea',
    run: () => editPart(store, 'Add the sea', 'terrain', (terrain) => withSea(terrain, SRTM_SEA_METERS)),
  });
  dismissOnChange(store, id, ({ level }) => level.terrain);
}

async function readOne(
  given: GivenFile,
  { store, runJob, askAboutGround, groundSettings }: ImportContext,
): Promise<GroundFile | undefined> {
  const name = isInMapFolder(given.path) ? given.path.split('/').slice(-2).join('/') : baseNameOf(given.path);
  const file = new File([await given.blob()], name);
  const root = springMapRootAmong(given.sidecars ?? [], given.path);
  // The files of a map's folder keep their paths in it.
  function nameOf(path: string): string {
    if (root !== undefined) return path;
    return mapFolderOf(name) ? path.slice(given.path.length - name.length) : baseNameOf(path);
  }
  const sidecars = await Promise.all(
    (given.sidecars ?? []).map(async (sidecar) => ({ name: nameOf(sidecar.path), bytes: await sidecar.read() })),
  );
  const withIt = root === undefined ? { sidecars } : wholeMapOptions(root, given.path, sidecars);
  const isPreview = askAboutGround !== undefined;
  const ground = await runJob(`Reading ${name}`, READ_GROUND, [file, { ...groundSettings, ...withIt, isPreview }]);
  if (ground.kind === 'level') {
    const { level, warnings } = await upgraded(store.getState().registry, ground.level, runJob);
    // The user opened a preset's zip or folder, and does not know of the level inside it.
    const givenName = name === PRESET_LEVEL_FILE ? given.path.split('/')[0]! : name;
    return { ...ground, name: givenName, level, warnings: [...ground.warnings, ...warnings] };
  }
  return askAboutGround ? askAboutGround(file, ground, { sidecars }) : ground;
}

/** The level first, since a terrain goes into the level that came with it. */
function inOpeningOrder(files: readonly GroundFile[]): GroundFile[] {
  return (['level', 'terrain'] as const).flatMap((kind) => {
    const ofKind = files.filter((file) => file.kind === kind);
    if (ofKind.length <= 1) return ofKind;
    throw new InputError(`${ofKind.map((file) => file.name).join(' and ')}: only one ${kind} can be open at a time.`);
  });
}

/** Ground that is opened by hand leaves the example's things behind. Programs rely on finding those there. */
export function groundOpening(files: readonly GroundFile[], isByHand = false): Opening {
  const isLevel = files[0]!.kind === 'level';
  const last = files.at(-1)!;
  let loadRemarks: string[] = [];
  return {
    isWholeLevel: isLevel,
    warnings: files.flatMap(remarksOn),
    apply(before, state) {
      const brought = isByHand ? withoutStockThings(state.registry, before) : before;
      const level = files.reduce((made, file) => levelWithFile(state.registry, file, made), brought);
      if (!isLevel) return level;
      const loaded = asLoaded(state, level, 'user');
      loadRemarks = loaded.remarks;
      return loaded.level;
    },
    show(store) {
      const names = files.map((file) => file.name).join(' and ');
      const { registry, level } = store.getState();
      const treeCount = last.kind === 'terrain' ? scatterIn(registry, level).flat().length : 0;
      // A Spring map's features may be buildings too.
      const noun = purposeOf(level) === 'spring' ? 'feature' : 'tree';
      const trees = treeCount > 0 ? `, ${counted(treeCount, noun)}` : '';
      const announcement = `Opened ${names}: ${sizeInWords(level.terrain)}${trees}.`;
      notify(store, 'info', [announcement, ...loadRemarks].join(' '));
      if (isLevel) startLoadedLevel(store);
      if (extensionOf(last.name) === 'hgt') offerSea(store);
      leaveCloseUp(store);
      frameLevel(store);
    },
  };
}

export const GROUND_IMPORTER: Importer = {
  id: 'ground',
  label: 'A level, a map or a heightmap',
  order: 0,
  fileTypes: [
    ...GROUND_EXTENSIONS.map((extension) => ({
      extension,
      role: ROLES[extension] ?? (formatNamed(`.${extension}`)?.isPicture ? 'picture' : 'document'),
      isText: extension === 'asc',
    })),
    ...SIDECAR_EXTENSIONS.map((extension) => ({ extension, role: 'sidecar' as const })),
  ],
  claim: () => LAST_RESORT,
  async read(given, context) {
    const files: GroundFile[] = [];
    for (const file of given) {
      const ground = await readOne(file, context);
      if (!ground) return undefined;
      const unused = unusedSettingWarnings(ground, context.groundSettings ?? {});
      files.push({ ...ground, warnings: [...ground.warnings, ...unused] });
    }
    return groundOpening(inOpeningOrder(files), context.askAboutGround !== undefined);
  },
};
