// The door for a unit's files, loose or as a whole game.
import { whileBusy, type FileRole, type FileType, type GivenFile, type Importer, type Opening } from '../../store';
import {
  listUnits,
  PICTURE_EXTENSIONS,
  TEAM_TILES_FILE,
  UNIT_PART_EXTENSIONS,
  UNSUPPORTED_MODEL_FORMATS,
  type GameUnit,
} from '../core';
import { readAddedFiles } from './add-files';
import { updateBench } from './bench-ui';
import { claimUnitFile } from './claims';
import { readLooseUnit } from './open-units';
import { reloadScripts } from './reload-scripts';

const MAX_NAMES_IN_MESSAGE = 5;
const TEXT_EXTENSIONS = ['bos', 'dae', 'fbi', 'gltf', 'h', 'lua', 'mtl', 'obj', 'tdf'];
const RELOADED_EXTENSIONS = ['bos', 'h', 'cob', 'lua'];
const TEXT_SIGNS: Readonly<Record<string, RegExp>> = {
  gltf: /^\s*\{[^]*"asset"\s*:/,
  bos: /^[ \t]*(piece\s+\w+\s*[,;]|static-var\s|#include\s*["<]|Create\s*\(\s*\))/im,
};

function fileTypes(role: FileRole, extensions: readonly string[]): FileType[] {
  return [...new Set(extensions)].map((extension) => ({
    extension,
    role,
    isText: TEXT_EXTENSIONS.includes(extension),
    reloads: RELOADED_EXTENSIONS.includes(extension),
    ...(TEXT_SIGNS[extension] && { textSign: TEXT_SIGNS[extension] }),
  }));
}

/** The loose files, folders and zips that they came as. */
function describe(files: readonly GivenFile[]): string {
  const names = new Set(files.map(({ path }) => path.replace(/\/.*/, '')));
  return [...names].slice(0, MAX_NAMES_IN_MESSAGE).join(', ');
}

/** The level changes only once a unit has been chosen. */
function unitListOpening(files: readonly GivenFile[], units: readonly GameUnit[]): Opening {
  return {
    apply: (level) => level,
    show: (store) => updateBench(store, { game: { files, units }, isChoosing: true }),
  };
}

/** One unit opens at once, and several are offered in a list. Textures and includes go to the units that ask for them. */
export const UNIT_IMPORTER: Importer = {
  id: 'units',
  label: "A Spring unit's files, or a whole game",
  order: 50,
  fileTypes: [
    ...fileTypes('part', [...UNIT_PART_EXTENSIONS, ...UNSUPPORTED_MODEL_FORMATS.keys()]),
    ...fileTypes('picture', PICTURE_EXTENSIONS),
    ...fileTypes('attachment', ['webp', 'mtl']),
    { extension: 'txt', onlyName: TEAM_TILES_FILE, role: 'attachment' },
  ],
  claim: claimUnitFile,
  read(files, { store, level }) {
    const described = describe(files);
    return whileBusy(store, `Reading ${described}`, async ({ signal, onProgress }) => {
      const units = await listUnits(files, (share) => {
        signal.throwIfAborted();
        onProgress(share);
      });
      if (units.length > 1) return unitListOpening(files, units);
      if (!units[0]) return readAddedFiles(level, files, described);
      return readLooseUnit({ ...store.getState(), level }, units[0], files);
    });
  },
  reload: (changed, all, context) => reloadScripts(context, changed, all),
};
