// Puts a unit that has been read on the level: as a new one, or in place of an earlier version of it.
import { extensionOf, stemOf } from '../../common/bytes';
import { InputError } from '../../common/errors';
import { applyOpenings, stanceOf, thingsIn, type Context, type Level, type Opening, type State } from '../../store';
import {
  buildOf,
  changedType,
  DEFAULT_TYPE_SETTINGS,
  DEFAULT_UNIT,
  hoverElmosOf,
  loadUnitType,
  MAX_UNITS,
  patrolMetersOf,
  patrolOnFreeGround,
  radiusMetersOf,
  rigOf,
  SPEED_RANGE,
  typesOf,
  withoutOlderPictures,
  type GameUnit,
  type LazyFile,
  type UnitType,
} from '../core';
import { haveSameBaseName, withNeededFiles } from './add-files';
import { frameUnit } from './camera';
import { presentUnit } from './present-unit';
import { linearInWords, runningInWords } from './unit-words';
import { typeInFocus, withTypesChanged } from './units';

/** For a unit that can walk, and whose definition did not come with it. */
const GUESSED_ELMOS_PER_SECOND = 45;
/** The camera stays where the user has put it, unless a new model is this much larger or smaller. */
const REFRAMED_SIZE_RATIO = 1.25;

/** Finds the type on the level that a newly read one is to update. */
type FindEarlier = (state: State, loaded: UnitType, found: GameUnit) => UnitType | undefined;

const isInclude = (path: string): boolean => ['h', 'bos', 'lua'].includes(extensionOf(path));

function hasAllPiecesOf(type: UnitType, loaded: UnitType): boolean {
  const modelPieces = rigOf(type).model.pieces.map(({ name }) => name.toLowerCase());
  const scriptPieces = buildOf(loaded).names.pieces;
  return scriptPieces.length > 0 && scriptPieces.every((name) => modelPieces.includes(name.toLowerCase()));
}

/**
 * A loose script or model updates its namesake. Failing that, a lone model goes to the unit in focus if that has
 * none, and a lone script if that has all of its pieces.
 */
function earlierOfLooseUnit(state: State, loaded: UnitType, found: GameUnit): UnitType | undefined {
  const focus = typeInFocus(state);
  if (!focus) return undefined;
  const part = found.script ? 'script' : 'model';
  const stem = stemOf(found[part]!.path).toLowerCase();
  const namesake = [focus, ...typesOf(state.level.cob)].find(
    (type) => stemOf(type[part]?.name ?? '').toLowerCase() === stem,
  );
  if (namesake || (found.script && found.model)) return namesake;
  const suitsFocus = found.model ? !focus.model : focus.model && hasAllPiecesOf(focus, loaded);
  return suitsFocus ? focus : undefined;
}

/** In a game several units may share a script or a model, so only the very same one is updated. */
function earlierOfGameUnit({ level }: State, loaded: UnitType): UnitType | undefined {
  const namesOf = ({ name, script, model }: UnitType): string => [name, script.name, model?.name].join('/');
  return typesOf(level.cob).find((type) => namesOf(type) === namesOf(loaded));
}

function updatedType(before: UnitType, loaded: UnitType, { script, model }: GameUnit): UnitType {
  const kept = withoutOlderPictures(before.extras, loaded.extras).filter(
    ({ name }) => !loaded.extras.some((file) => haveSameBaseName(file.name, name)),
  );
  const changes = {
    ...(script && { script: loaded.script }),
    ...(model && { model: loaded.model }),
    extras: [...kept, ...loaded.extras],
    ...(loaded.engine && { engine: loaded.engine }),
    ...(loaded.definition !== undefined && { definition: loaded.definition }),
    weapons: loaded.weapons ?? before.weapons,
  };
  return changedType(before, changes, loaded.lastGood ?? undefined);
}

function withNewUnit({ registry, level }: State, type: UnitType, found: GameUnit): Level {
  const { units } = level.cob;
  if (units.length >= MAX_UNITS)
    throw new InputError(`${type.script.name}: a level holds at most ${MAX_UNITS} units. Remove one first.`);
  const canWalk = found.isUpright === undefined && buildOf(type).names.functions.includes('StartMoving');
  const elmosPerSecond = Math.min(found.elmosPerSecond ?? (canWalk ? GUESSED_ELMOS_PER_SECOND : 0), SPEED_RANGE.max);
  const isUpright = elmosPerSecond === 0 || (found.isUpright ?? true);
  const takenPlaces = thingsIn(registry.things, level)
    .filter(({ kind }) => !kind.isAirborne)
    .map(({ item }) => stanceOf(item));
  const radiusMeters = patrolMetersOf({ type, elmosPerSecond });
  const route = patrolOnFreeGround(level.terrain, radiusMeters, takenPlaces, level.placement.props);
  const altitudeElmos = hoverElmosOf(type, found.canFly);
  const unit = { ...DEFAULT_UNIT, type, route, elmosPerSecond, isUpright, ...(altitudeElmos > 0 && { altitudeElmos }) };
  return { ...level, cob: { ...level.cob, units: [...units, unit] } };
}

function hasOtherSize(before: UnitType, after: UnitType): boolean {
  const ratio = radiusMetersOf(after) / radiusMetersOf(before);
  return Math.max(ratio, 1 / ratio) > REFRAMED_SIZE_RATIO;
}

function announcementOf(type: UnitType, before: UnitType | undefined): string {
  return `${runningInWords(type)} ${linearInWords(before ?? DEFAULT_TYPE_SETTINGS, type)}`.trim();
}

async function readUnit(
  found: GameUnit,
  files: readonly LazyFile[],
  findEarlier: FindEarlier,
  complete = (loaded: UnitType) => Promise.resolve(loaded),
): Promise<Opening> {
  const note = [...found.problems, ...found.warnings].join(' ');
  if (!found.script && !found.model)
    throw new InputError(`${found.title}: ${note || 'it has no script and no model.'}`);
  const loaded = await complete(await loadUnitType(found, files));
  /** As the latest `apply` put it on the level, and what it updated there. */
  let applied = loaded;
  let updated: UnitType | undefined;
  return {
    apply(level, appState) {
      const state = { ...appState, level };
      const before = findEarlier(state, loaded, found);
      updated = before;
      applied = before ? updatedType(before, loaded, found) : loaded;
      return before ? withTypesChanged(level, [{ before, after: applied }]) : withNewUnit(state, loaded, found);
    },
    show(store) {
      if (updated && hasOtherSize(updated, applied)) frameUnit(store);
      presentUnit(store, applied, announcementOf(applied, updated), note);
    },
  };
}

/** For the only unit among the files. */
export function readLooseUnit(state: State, found: GameUnit, files: readonly LazyFile[]): Promise<Opening> {
  /** A script may come with newer files for the model that its unit keeps, and a model with newer includes. */
  async function withFilesForKeptPart(loaded: UnitType): Promise<UnitType> {
    const before = earlierOfLooseUnit(state, loaded, found);
    if (!before || (found.script && found.model)) return loaded;
    const others = files.filter(({ path }) => isInclude(path) === Boolean(found.model));
    const added = (await withNeededFiles(before, others)).extras.filter((file) => !before.extras.includes(file));
    return { ...loaded, extras: [...loaded.extras, ...added] };
  }
  return readUnit(found, files, earlierOfLooseUnit, withFilesForKeptPart);
}

/** For one that was chosen from a game's list. */
export async function openGameUnit(context: Context, found: GameUnit, files: readonly LazyFile[]): Promise<void> {
  await applyOpenings(context, found.title, [await readUnit(found, files, earlierOfGameUnit)]);
}
