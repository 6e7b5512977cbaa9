// Opens a glTF or an OBJ, with the files that it uses, as the level's scenery.
import { extensionOf, sameBytes, type NamedBytes } from '../../common/bytes';
import { InputError } from '../../common/errors';
import type { Point } from '../../common/maths';
import { memoByIdentity } from '../../common/memo';
import { counted, formatDecimal } from '../../common/text';
import { dismissOnChange, focusOf, notify, openFiles, reportFailure, undo } from '../../store';
import type { Context, FileType, GivenFile, Importer, Level, Opening, Store } from '../../store';
import { SCENERY_EXTENSIONS, SCENERY_LIMITS, SCENERY_PICTURE_EXTENSIONS, type Scenery } from '../core';
import { frameScenery, sceneryAt, sizeMetersOf } from './scenery';
import { editAtmosphere } from './state';

export interface MeasuredScenery {
  /** Of its bounding box, in the file's units. */
  readonly size: Point;
  /** The model and the files that it asked for. */
  readonly used: readonly NamedBytes[];
  readonly missing: readonly string[];
}

declare module '../../store/commands' {
  interface Context {
    /** Reads a model, which comes first among the files, with the loaders that will draw it. Only the page has them. */
    readonly measureScenery?: (files: readonly NamedBytes[], context: Context) => Promise<MeasuredScenery>;
  }
}

const IMPORTER_ID = 'scenery';
/** More than the ground's claim on a picture, and less than a unit's on its own files. */
const CLAIM = 2;
const MAX_MISSING_NAMED = 5;

const FILE_TYPES: readonly FileType[] = [
  { extension: 'gltf', role: 'part', isText: true, textSign: /^\s*\{[^]*"asset"\s*:/ },
  { extension: 'glb', role: 'part' },
  { extension: 'obj', role: 'part', isText: true, textSign: /^v([ \t]+-?[\d.,]+(e[+-]?\d+)?){3}/im },
  { extension: 'mtl', role: 'attachment', isText: true },
  { extension: 'bin', role: 'attachment' },
  // By itself a WebP is neither a heightmap nor a unit's texture, so a folder is not opened for its sake.
  ...SCENERY_PICTURE_EXTENSIONS.map((extension): FileType => ({
    extension,
    role: extension === 'webp' ? 'attachment' : 'picture',
  })),
];

const isModel = ({ path }: GivenFile): boolean => SCENERY_EXTENSIONS.includes(extensionOf(path));
const hasModel = memoByIdentity((files: readonly GivenFile[]) => files.some(isModel));

function listsTypeOf(fileTypes: readonly FileType[], { path }: GivenFile): boolean {
  return fileTypes.some(({ extension }) => extension === extensionOf(path));
}

/** What opens the files again with another importer, if one lists the model's type. No unit can use an OBJ. */
function unitOpenerFor(context: Context, files: readonly GivenFile[]): (() => void) | undefined {
  const { store } = context;
  const model = files[0]!;
  const others = store.getState().registry.importers.filter(({ id }) => id !== IMPORTER_ID);
  if (extensionOf(model.path) === 'obj' || !others.some(({ fileTypes }) => listsTypeOf(fileTypes, model)))
    return undefined;
  return () => reportFailure(store, openFiles(context, files, { except: IMPORTER_ID }));
}

function announcementOf(scenery: Scenery): string {
  const size = sizeMetersOf(scenery);
  const measures = [size.x, size.z, size.y].map((meters) => formatDecimal(meters, 1)).join(' × ');
  return `${scenery.files[0]!.name} is scenery now: ${measures} m, at ${scenery.metersPerUnit} m to its unit. Fog and frustum has its settings.`;
}

/** `size` is in the file's units. */
function sceneryOpening(files: readonly NamedBytes[], size: Point, openAsUnit?: () => void): Opening {
  let scenery: Scenery;
  let replaced: Scenery | null;
  /** The level with the scenery in it, unless other files went in before it. */
  let withSceneryAlone: Level | undefined;

  /** Returns what takes the scenery out again, and nothing that was opened with it or done since. */
  function removerIn(store: Store): () => void {
    const { level, history } = store.getState();
    return () => {
      if (level === withSceneryAlone && store.getState().history === history) undo(store);
      else editAtmosphere(store, 'Remove the scenery', { scenery: replaced });
    };
  }

  return {
    apply(level, state) {
      const isNewGround = level.id !== state.level.id;
      scenery = sceneryAt(level.terrain, isNewGround ? { x: 0, z: 0 } : focusOf(state), files, size);
      replaced = level.atmosphere.scenery;
      const opened = { ...level, atmosphere: { ...level.atmosphere, scenery } };
      withSceneryAlone = level === state.level ? opened : undefined;
      return opened;
    },
    show(store) {
      const removeScenery = removerIn(store);
      const action = openAsUnit && {
        label: 'Make it a unit',
        run() {
          removeScenery();
          openAsUnit();
        },
      };
      frameScenery(store, scenery);
      const noticeId = notify(store, 'info', announcementOf(scenery), action);
      dismissOnChange(store, noticeId, ({ level }) => level.atmosphere.scenery?.files);
    },
  };
}

/** A file that has not changed shares the bytes of the open scenery, so that the history does not hold them twice. */
async function readSharing(file: GivenFile, present: readonly NamedBytes[]): Promise<NamedBytes> {
  const name = file.path.replace(/.*\//, '').slice(-255);
  const bytes = await file.read();
  return present.find((other) => other.name === name && sameBytes(other.bytes, bytes)) ?? { name, bytes };
}

/** The model comes first among the files. */
async function readScenery(files: readonly GivenFile[], context: Context): Promise<Opening> {
  const { path } = files[0]!;
  if (!context.measureScenery) throw new InputError(`${path}: scenery can be opened only in the page.`);
  if (files.reduce((sum, { size }) => sum + size, 0) > SCENERY_LIMITS.mebibytes * 2 ** 20)
    throw new InputError(`${path}: scenery may have ${SCENERY_LIMITS.mebibytes} MiB with its pictures.`);
  const present = context.store.getState().level.atmosphere.scenery?.files ?? [];
  const named = await Promise.all(files.map((file) => readSharing(file, present)));
  const { size, used, missing } = await context.measureScenery(named, context);

  const warnings: string[] = [];
  if (missing.length > 0)
    warnings.push(`${path} lacks ${missing.slice(0, MAX_MISSING_NAMED).join(', ')}. Drop them together with it.`);
  // A folder may hold any number of pictures, but a loose one may have been meant as a heightmap.
  const unused = files.find((file, index) => !file.path.includes('/') && !used.includes(named[index]!));
  if (unused) warnings.push(`${unused.path} was left out, since ${path} does not use it. Open it by itself.`);
  return { ...sceneryOpening(used, size, unitOpenerFor(context, files)), warnings };
}

/** For files that came with a model which another importer has taken. */
function leftOutOpening(files: readonly GivenFile[]): Opening {
  const { path } = files[0]!;
  const warning =
    files.length === 1
      ? `${path} was left out, since no scenery came with it. Open it by itself.`
      : `${path} and ${counted(files.length - 1, 'other file')} were left out, since no scenery came with them.`;
  return { apply: (level) => level, warnings: [warning] };
}

export const SCENERY_IMPORTER: Importer = {
  id: IMPORTER_ID,
  label: 'Scenery: a glTF or an OBJ, with its materials and pictures',
  order: 30,
  fileTypes: FILE_TYPES,
  claim: (file, among) => (listsTypeOf(FILE_TYPES, file) && hasModel(among) ? CLAIM : 0),
  async read(files, context) {
    const [model, secondModel] = files.filter(isModel);
    if (!model) return leftOutOpening(files);
    if (secondModel) throw new InputError(`${model.path} and ${secondModel.path}: a level holds one piece of scenery.`);
    return readScenery([model, ...files.filter((file) => file !== model)], context);
  },
};
