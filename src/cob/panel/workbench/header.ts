// The workbench's heading: the file in the editor, the script's status, and the unit's exports.
import { Download } from 'lucide';
import { counted } from '../../../common/text';
import type { State } from '../../../store';
import { commandButton } from '../../../ui/command-button';
import { chooser, menuButton, setText } from '../../../ui/dom';
import type { PageContext } from '../../../ui/page';
import { buildOf, isLuaScript, type Take, type UnitType } from '../../core';
import {
  ADD_FILES,
  EXPORT_ANIMATION,
  EXPORT_COMPILED,
  EXPORT_INCLUDE,
  EXPORT_SCRIPT,
  fileInEditor,
  problemsOf,
  SHOW_KEYS,
  SHOW_PROBLEMS,
  sourcesOf,
  updateBench,
} from '../../model';
import { placeInWords, type Pane } from './pane';

interface Status {
  readonly text: string;
  readonly tone: '' | 'warning' | 'error';
}

function statusOf(state: State, take: Take): Status {
  const { type } = take.sim.unit;
  const [hit, ...laterHits] = take.breaks;
  if (hit) {
    const more = laterHits.length > 0 ? `, with ${laterHits.length} more in this frame` : '';
    return { text: `Stopped before ${placeInWords(hit.place, type.script.name)}${more}`, tone: 'warning' };
  }
  const { isStale, listing, rig } = buildOf(type);
  const problems = problemsOf(state);
  const [first] = problems;
  if (first) {
    const [place] = first.places;
    const text = place ? `${placeInWords(place, type.script.name)}: ${first.message}` : first.message;
    if (!isStale) return { text: `${counted(problems.length, 'warning')} · ${text}`, tone: 'warning' };
    return { text: type.lastGood ? `${text} The last good script runs on.` : text, tone: 'error' };
  }
  if (rig.lua) return { text: 'Loaded', tone: '' };
  return { text: listing === undefined ? 'Compiled' : 'It has no source, so this is its disassembly', tone: '' };
}

/** A heading's status is a button, which goes to the line that it is about. */
export function showStatus(button: HTMLElement, text: string, tone: string): void {
  setText(button.querySelector('span')!, text);
  Object.assign(button, { className: `status ${tone}`, title: text });
}

export function createExportMenu(context: PageContext): { root: HTMLElement; show(type: UnitType): void } {
  const exportSource = commandButton(context, EXPORT_SCRIPT);
  const exportInclude = commandButton(context, EXPORT_INCLUDE);
  const exportCompiled = commandButton(context, EXPORT_COMPILED);
  const root = menuButton(
    { label: 'Export unit', help: 'Its source, its .cob, or its frames as a .glb', icon: Download },
    exportSource,
    exportInclude,
    exportCompiled,
    commandButton(context, EXPORT_ANIMATION),
  );
  function show(type: UnitType): void {
    exportCompiled.hidden = isLuaScript(type.script);
    exportSource.hidden = exportSource.disabled;
    exportInclude.hidden = exportInclude.disabled;
  }
  return { root, show };
}

export function createHeader(context: PageContext): { controls: HTMLElement[]; show: Pane['show'] } {
  const files = chooser('File', (fileName) => updateBench(context.store, { fileName }));
  const status = commandButton(context, SHOW_PROBLEMS, { label: 'Status' });
  const addFiles = commandButton(context, ADD_FILES);
  const exportMenu = createExportMenu(context);

  function show(state: State, take: Take): void {
    const { type } = take.sim.unit;
    const file = fileInEditor(state) ?? type.script;
    const names = new Set([...sourcesOf(type), file].map(({ name }) => name));
    files.show(
      [...names].map((name) => [name, name]),
      file.name,
    );
    const { text, tone } = statusOf(state, take);
    showStatus(status, text, tone);
    addFiles.hidden = addFiles.disabled;
    exportMenu.show(type);
  }
  return { controls: [files.root, status, addFiles, commandButton(context, SHOW_KEYS), exportMenu.root], show };
}
