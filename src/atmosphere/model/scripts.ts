// Adding, editing and removing the level's scripts.
import type { NamedBytes } from '../../common/bytes';
import { encodeLike, encodeText } from '../../common/text';
import type { Gesture, State, Store } from '../../store';
import { mainAsBsl } from '../core';
import { lookOf } from './look';
import { editAtmosphere, updateAtmosphereUi } from './state';

export function hasScripts({ level }: State): boolean {
  return level.atmosphere.scripts.length > 0;
}

/** The one that was chosen, or else the one with `main`, or else the first. */
export function scriptInEditor({ level, ui, sim }: State): NamedBytes | undefined {
  const { scripts } = level.atmosphere;
  const named = (fileName?: string): NamedBytes | undefined => scripts.find(({ name }) => name === fileName);
  return named(ui.atmosphere.fileName) ?? named(sim.atmosphere.program.functions.get('main')?.at.file) ?? scripts[0];
}

export function editScript(store: Store, text: string, gesture?: Gesture): void {
  const file = scriptInEditor(store.getState());
  const { scripts } = store.getState().level.atmosphere;
  if (!file) return;
  const edited = { ...file, bytes: encodeLike(file.bytes, text) };
  updateAtmosphereUi(store, { fileName: file.name });
  editAtmosphere(store, `Edit ${file.name}`, { scripts: scripts.with(scripts.indexOf(file), edited) }, gesture);
}

export function removeScript(store: Store): void {
  const file = scriptInEditor(store.getState());
  const { scripts } = store.getState().level.atmosphere;
  if (file) editAtmosphere(store, `Remove ${file.name}`, { scripts: scripts.filter((other) => other !== file) });
}

/** A script whose `main` sets the present look. */
export function lookAsScript(state: State): NamedBytes {
  return { name: 'main.bsl', bytes: encodeText(mainAsBsl(lookOf(state)).replaceAll('\n', '\r\n')) };
}

export function beginScript(store: Store): void {
  editAtmosphere(store, 'New BSL script', { scripts: [lookAsScript(store.getState())] });
}
