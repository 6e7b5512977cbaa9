// The unit in focus, and edits to its files.
import { buildOf, withFiles, type ScriptedUnit, type UnitType } from '../cob/core';
import type { NamedBytes } from '../common/bytes';
import { clamp } from '../common/maths';
import { encodeLike } from '../common/text';
import { edit } from './commands';
import type { Gesture } from './history';
import type { Level } from './level';
import type { State, Store } from './store';
import { withoutThing } from './things';

export function unitInFocus({
  level: { cob },
  ui,
}: State): { readonly unit: ScriptedUnit; readonly index: number } | undefined {
  const index = clamp(ui.bench.unitIndex, 0, cob.units.length - 1);
  const unit = cob.units[index];
  return unit && { unit, index };
}

/** All units of a type share its files. */
export function withTypeReplaced(level: Level, before: UnitType, type: UnitType): Level {
  return {
    ...level,
    cob: { ...level.cob, units: level.cob.units.map((unit) => (unit.type === before ? { ...unit, type } : unit)) },
  };
}

/** The script and its includes. */
export function sourcesOf(type: UnitType): NamedBytes[] {
  return [...new Set([type.script, ...buildOf(type).includes])];
}

export function fileInEditor(state: State): NamedBytes | undefined {
  const type = unitInFocus(state)?.unit.type;
  return type && (type.extras.find(({ name }) => name === state.ui.bench.fileName) ?? type.script);
}

export function editSource(store: Store, text: string, gesture?: Gesture): void {
  const state = store.getState();
  const type = unitInFocus(state)?.unit.type;
  const file = fileInEditor(state);
  if (!type || !file) return;
  const edited = withFiles(type, [{ name: file.name, bytes: encodeLike(file.bytes, text) }]);
  edit(store, { kind: 'replaceLevel', level: withTypeReplaced(state.level, type, edited) }, gesture);
}

export function removeUnitInFocus(store: Store): void {
  const focus = unitInFocus(store.getState());
  if (focus)
    edit(store, {
      kind: 'replaceLevel',
      level: withoutThing(store.getState().level, { kind: 'unit', index: focus.index }),
    });
}
