// A level without scripts exports its present look as one.
import { baseNameOf, type NamedBytes } from '../../common/bytes';
import { writeZip } from '../../common/zip';
import { notify, type StateExporter, type Store } from '../../store';
import { problemInWords, SCRIPT_EXTENSION } from '../core';
import { scriptProblemsIn } from './problems';
import { hasScripts, lookAsScript, scriptInEditor } from './scripts';

/** A name from a level file must not lead out of the folder that the zip is unpacked in. */
function safePathOf(name: string): string {
  const parts = name.split(/[/\\:]/);
  return parts.filter((part) => !/^\.*$/.test(part)).join('/');
}

function warnOfErrors(store: Store, files: readonly NamedBytes[]): void {
  const error = scriptProblemsIn(store.getState()).find(
    ({ severity, at }) => severity === 'error' && files.some(({ name }) => name === at.file),
  );
  if (error) notify(store, 'warning', `It was exported as it is, with an error. ${problemInWords(error)}`);
}

export const SCRIPT_EXPORTER: StateExporter = {
  id: SCRIPT_EXTENSION,
  label: 'The script, or the present look (.bsl)',
  group: 'For Oni',
  purposes: ['any'],
  write({ store }) {
    const file = scriptInEditor(store.getState()) ?? lookAsScript(store.getState());
    warnOfErrors(store, [file]);
    return { name: baseNameOf(file.name), bytes: file.bytes };
  },
};

export const ALL_SCRIPTS_EXPORTER: StateExporter = {
  id: 'bsl.zip',
  label: 'All scripts (.zip)',
  write({ store }) {
    const state = store.getState();
    const files = hasScripts(state) ? state.level.atmosphere.scripts : [lookAsScript(state)];
    warnOfErrors(store, files);
    const entries = new Map(files.map(({ name, bytes }) => [safePathOf(name), bytes]));
    return { name: `${state.level.name} scripts.zip`, bytes: writeZip(entries) };
  },
};
