// The door for a unit's files, loose or as a whole game.
import {
  buildOf,
  changedType,
  findIn,
  listUnits,
  loadUnitType,
  MAX_UNITS,
  MODEL_EXTENSIONS,
  patrolMetersOf,
  patrolOnFreeGround,
  PICTURE_EXTENSIONS,
  SPEED_RANGE,
  UNREAD_MODELS,
  USUAL_UNIT,
  withFiles,
  type GameUnit,
  type LazyFile,
  type UnitType,
} from '../cob/core';
import { baseNameOf, extensionOf, stemOf, type NamedBytes } from '../common/bytes';
import { InputError } from '../common/errors';
import { memoByIdentity } from '../common/memo';
import { counted } from '../common/text';
import { edit } from './commands';
import type { Level } from './level';
import { clearNotices, notify, updateBench, updateUi, type State, type Store } from './store';
import { stanceOf } from './things';
import { unitInFocus, withTypeReplaced } from './units';

/** For a unit that can walk, and whose definition did not come with it. */
const GUESSED_ELMOS_PER_SECOND = 45;
export const GAME_EXTENSIONS = ['zip', 'sdz'];
const OWN_EXTENSIONS = ['bos', 'cob', 'h', 'fbi', 'lua', 'tdf', 'bin', ...MODEL_EXTENSIONS, '3do'];
export const UNIT_EXTENSIONS = [...OWN_EXTENSIONS, ...PICTURE_EXTENSIONS];
/** In a game these are its own too, though no unit here can use them all. */
const GAME_PARTS = ['png', 'webp', 'mtl', ...UNREAD_MODELS.keys()];

const keyOf = (path: string): string => baseNameOf(path).toLowerCase();
const isInFolder = (path: string): boolean => path.includes('/');
const extensionsAmong = memoByIdentity((paths: readonly string[]) => new Set(paths.map(extensionOf)));

/** A PNG is a heightmap, unless it comes with a model or in a game's folder, or a unit on the level asks for it. */
export function isUnitFile(path: string, others: readonly string[], level?: Level): boolean {
  const extension = extensionOf(path);
  const comesWith = (extensions: readonly string[]): boolean =>
    extensions.some((own) => extensionsAmong(others).has(own));
  if (isInFolder(path) && GAME_PARTS.includes(extension) && comesWith(OWN_EXTENSIONS)) return true;
  if (extension !== 'png') return UNIT_EXTENSIONS.includes(extension);
  const asked =
    level?.cob.units.flatMap(({ type }) => [...buildOf(type).missing, ...type.extras.map(({ name }) => name)]) ?? [];
  return comesWith(MODEL_EXTENSIONS) || asked.some((name) => findIn([{ path }], name));
}

/** Takes what a unit lacks, and newer copies of what it has. One include may ask for more. */
async function withNeededFiles(before: UnitType, files: readonly LazyFile[]): Promise<UnitType> {
  const taken = new Set<LazyFile>();
  for (
    let type = before, wanted = [...buildOf(type).missing, ...type.extras.map(({ name }) => name)];
    ;
    wanted = [...buildOf(type).missing]
  ) {
    const found: NamedBytes[] = [];
    for (const name of wanted) {
      const file = findIn(files, name);
      if (!file || taken.has(file)) continue;
      taken.add(file);
      const isHeld = type.extras.some((extra) => extra.name === name) && keyOf(name) === keyOf(file.path);
      found.push({ name: isHeld ? name : baseNameOf(file.path), bytes: await file.read() });
    }
    if (found.length === 0) return type;
    type = withFiles(type, found);
  }
}

/** Shows the unit on the workbench, and says what it lacks. Errors in its script are thrown too, once it is open. */
function present(store: Store, level: Level, type: UnitType, news: string, caveat?: string): void {
  edit(store, { kind: 'replaceLevel', level });
  const bench = { ...store.getState().ui.bench, unitIndex: level.cob.units.findIndex((unit) => unit.type === type) };
  updateUi(store, { mode: 'script', editMode: 'script', path: null, bench });
  clearNotices(store);
  notify(store, 'info', news);
  if (caveat) notify(store, 'warning', caveat);
  const { missing, diagnostics, lacksInclude } = buildOf(type);
  if (missing.length > 0)
    notify(
      store,
      'warning',
      `${type.name} lacks ${missing.join(', ')}. Drop ${missing.length > 1 ? 'them' : 'it'} here at any time.`,
    );
  const [first, ...others] = diagnostics.filter(({ severity }) => severity === 'error');
  if (first && !lacksInclude)
    throw new InputError(
      `${first.file}:${first.line}:${first.column}: ${first.message}${others.length > 0 ? ` There ${others.length > 1 ? 'are' : 'is'} ${counted(others.length, 'more error')}.` : ''}`,
    );
}

/** The unit that a script or model is meant for: its namesake, or the one in focus if that has all its pieces or no model. */
function typeToUpdate(state: State, found: GameUnit, loaded: UnitType): UnitType | undefined {
  const focus = unitInFocus(state)?.unit.type;
  const types = state.level.cob.units.map(({ type }) => type);
  const isNamesake = (key: 'script' | 'model') => (type: UnitType) =>
    stemOf(type[key]?.name ?? '').toLowerCase() === stemOf(found[key]!.path).toLowerCase();
  const namesake = [...(focus ? [focus] : []), ...types].find(isNamesake(found.script ? 'script' : 'model'));
  if (namesake || !focus || (found.script && found.model)) return namesake;
  if (found.model) return focus.model ? undefined : focus;
  const own = buildOf(focus).rig.model.pieces.map(({ name }) => name.toLowerCase());
  const wanted = buildOf(loaded).names.pieces;
  return focus.model && wanted.length > 0 && wanted.every((name) => own.includes(name.toLowerCase()))
    ? focus
    : undefined;
}

function updated(before: UnitType, { script, model, compiled }: GameUnit, loaded: UnitType): UnitType {
  const changes = {
    ...(script && { script: loaded.script }),
    ...(model && { model: loaded.model }),
    ...(compiled && { linear: loaded.linear }),
  };
  const kept = before.extras.filter(({ name }) => !loaded.extras.some((file) => keyOf(file.name) === keyOf(name)));
  return changedType(before, {
    ...changes,
    extras: [...kept, ...loaded.extras],
    weapons: loaded.weapons ?? before.weapons,
  });
}

function withNewUnit(level: Level, type: UnitType, { elmosPerSecond: stated, isUpright }: GameUnit): Level {
  const { units } = level.cob;
  if (units.length >= MAX_UNITS)
    throw new InputError(`${type.script.name}: a level holds at most ${MAX_UNITS} units. Remove one first.`);
  const canWalk = isUpright === undefined && buildOf(type).names.functions.includes('StartMoving');
  const elmosPerSecond = Math.min(stated ?? (canWalk ? GUESSED_ELMOS_PER_SECOND : 0), SPEED_RANGE.max);
  const taken = [...units.map(stanceOf), level.mounts.start];
  const route = patrolOnFreeGround(
    level.terrain,
    patrolMetersOf({ type, elmosPerSecond }),
    taken,
    level.placement.props,
  );
  const unit = { ...USUAL_UNIT, type, route, elmosPerSecond, isUpright: elmosPerSecond === 0 || (isUpright ?? true) };
  return { ...level, cob: { ...level.cob, units: [...units, unit] } };
}

/** In a game several units may share a script or a model, so only the very same one is renewed. */
function sameUnit({ level }: State, _: GameUnit, loaded: UnitType): UnitType | undefined {
  const namesOf = ({ name, script, model }: UnitType): string => [name, script.name, model?.name].join('/');
  return level.cob.units.find(({ type }) => namesOf(type) === namesOf(loaded))?.type;
}

export async function openGameUnit(
  store: Store,
  found: GameUnit,
  files: readonly LazyFile[],
  findEarlier = sameUnit,
): Promise<void> {
  if (!found.script && !found.model)
    throw new InputError(`${found.title}: ${found.note ?? 'it has no script and no model.'}`);
  const loaded = await loadUnitType(found, files);
  const state = store.getState();
  const before = findEarlier(state, found, loaded);
  const type = before ? updated(before, found, loaded) : loaded;
  const level = before ? withTypeReplaced(state.level, before, type) : withNewUnit(state.level, type, found);
  const linear = found.compiled && type.linear !== 65536 ? ` Its .cob shows that [1] is ${type.linear}.` : '';
  present(
    store,
    level,
    type,
    `${type.name} runs ${type.script.name} on ${type.model?.name ?? 'stand-in boxes'}.${linear}`,
    found.note,
  );
}

async function addToUnits(store: Store, files: readonly LazyFile[], described: string): Promise<void> {
  const changes: [UnitType, UnitType][] = [];
  for (const before of new Set(store.getState().level.cob.units.map(({ type }) => type))) {
    const type = await withNeededFiles(before, files);
    if (type !== before) changes.push([before, type]);
  }
  const [, shown] = changes.find(([before]) => before === unitInFocus(store.getState())?.unit.type) ?? changes[0] ?? [];
  if (!shown)
    throw new InputError(
      `${described}: there is no script or model here, and no unit on the level asks for ${files.length > 1 ? 'these files' : 'this file'}.`,
    );
  const level = changes.reduce(
    (result, [before, type]) => withTypeReplaced(result, before, type),
    store.getState().level,
  );
  present(
    store,
    level,
    shown,
    `${changes.map(([, { name }]) => name).join(' and ')} took what was needed from ${described}.`,
  );
}

/** One unit opens at once, and several are offered in a list. Textures and includes go to the units that ask for them. */
export async function openUnitFiles(
  store: Store,
  files: readonly LazyFile[],
  described: string,
  onProgress?: (share: number) => void,
): Promise<void> {
  const units = await listUnits(files, onProgress);
  if (units.length > 1) updateBench(store, { game: { files, units }, isChoosing: true });
  else if (units[0]) await openGameUnit(store, units[0], files, typeToUpdate);
  else await addToUnits(store, files, described);
}
