// A level without scripts exports its present look as one.
import { baseNameOf } from '../../common/bytes';
import { writeZip } from '../../common/zip';
import type { StateExporter } from '../../store';
import { SCRIPT_EXTENSION } from '../core';
import { hasScripts, lookAsScript, scriptInEditor } from './scripts';

/** A name from a level file must not lead out of the folder that the zip is unpacked in. */
function safePathOf(name: string): string {
  const parts = name.split(/[/\\:]/);
  return parts.filter((part) => !/^\.*$/.test(part)).join('/');
}

export const SCRIPT_EXPORTER: StateExporter = {
  id: SCRIPT_EXTENSION,
  label: 'The script, or the present look (.bsl)',
  group: 'For Oni',
  write({ store }) {
    const { name, bytes } = scriptInEditor(store.getState()) ?? lookAsScript(store.getState());
    return { name: baseNameOf(name), bytes };
  },
};

export const ALL_SCRIPTS_EXPORTER: StateExporter = {
  id: 'bsl.zip',
  label: 'All scripts (.zip)',
  write({ store }) {
    const state = store.getState();
    const files = hasScripts(state) ? state.level.atmosphere.scripts : [lookAsScript(state)];
    const entries = new Map(files.map(({ name, bytes }) => [safePathOf(name), bytes]));
    return { name: `${state.level.name} scripts.zip`, bytes: writeZip(entries) };
  },
};
