// The unit in focus, and edits to its files.
import type { NamedBytes } from '../../common/bytes';
import { InputError } from '../../common/errors';
import { clamp } from '../../common/maths';
import { encodeLike } from '../../common/text';
import { edit, editPart, notify, type Gesture, type Level, type State, type Store } from '../../store';
import {
  buildOf,
  filesOfType,
  isLuaScript,
  typesOf,
  withFiles,
  type ScriptedUnit,
  type ScriptedUnits,
  type UnitType,
} from '../core';
import { linearInWords } from './unit-words';

export interface UnitInFocus {
  readonly unit: ScriptedUnit;
  readonly index: number;
}

export interface TypeChange {
  readonly before: UnitType;
  readonly after: UnitType;
}

export function unitInFocus({ level, ui }: Pick<State, 'level' | 'ui'>): UnitInFocus | undefined {
  const { units } = level.cob;
  const index = clamp(ui.bench.unitIndex, 0, units.length - 1);
  const unit = units[index];
  return unit && { unit, index };
}

export function typeInFocus(state: Pick<State, 'level' | 'ui'>): UnitType | undefined {
  return unitInFocus(state)?.unit.type;
}

export function hasUnit({ level }: State): boolean {
  return level.cob.units.length > 0;
}

export function hasLuaScript(state: State): boolean {
  const type = typeInFocus(state);
  return type !== undefined && isLuaScript(type.script);
}

/** All units of a type share its files, so they change together. */
export function withTypesChanged(level: Level, changes: readonly TypeChange[]): Level {
  const units = level.cob.units.map((unit) => {
    const change = changes.find(({ before }) => before === unit.type);
    return change ? { ...unit, type: change.after } : unit;
  });
  return { ...level, cob: { ...level.cob, units } };
}

/** The same for changes that files have made, which took time to read. `source` names those files. */
export function withTypesChangedByFiles(
  level: Level,
  changes: readonly TypeChange[],
  source: string,
  advice: string,
): Level {
  const edited = changes.find(({ before }) => !typesOf(level.cob).includes(before));
  if (edited) throw new InputError(`${source}: ${edited.before.name} was edited here meanwhile. ${advice}`);
  return withTypesChanged(level, changes);
}

/** The script and its includes. */
export function sourcesOf(type: UnitType): NamedBytes[] {
  return [...new Set([type.script, ...buildOf(type).includes])];
}

export function fileInEditor(state: State): NamedBytes | undefined {
  const type = typeInFocus(state);
  return type && (type.extras.find(({ name }) => name === state.ui.bench.fileName) ?? type.script);
}

export function editSource(store: Store, text: string, gesture?: Gesture): void {
  const before = typeInFocus(store.getState());
  const file = fileInEditor(store.getState());
  if (!before || !file) return;
  const after = withFiles(before, [{ name: file.name, bytes: encodeLike(file.bytes, text) }]);
  edit(store, 'Edit the script', (level) => withTypesChanged(level, [{ before, after }]), gesture);
  const remark = linearInWords(before, after);
  if (remark) notify(store, 'info', `${after.script.name} compiles now. ${remark}`);
}

export function removeUnitInFocus(store: Store): void {
  const focus = unitInFocus(store.getState());
  if (focus) editPart(store, 'Remove unit', 'cob', (cob) => ({ ...cob, units: cob.units.toSpliced(focus.index, 1) }));
}

function contentsOf(units: ScriptedUnits): Set<Uint8Array> {
  return new Set(typesOf(units).flatMap((type) => filesOfType(type).map(({ bytes }) => bytes)));
}

export function fileBytesOnlyIn(part: ScriptedUnits, neighbour: ScriptedUnits): number {
  if (part === neighbour) return 0;
  const shared = contentsOf(neighbour);
  return [...contentsOf(part)].reduce((sum, bytes) => sum + (shared.has(bytes) ? 0 : bytes.length), 0);
}
