// The door for BSL files, in and out.
import {
  BLANK_ATMOSPHERE,
  checkedProgram,
  checkScriptSizes,
  loadedAfter,
  ONI_LOOK,
  parseFile,
  problemInWords,
  skippedInWords,
  skyFor,
  startedRun,
  unmodelledIn,
  withoutPrinters,
  type Program,
} from '../atmosphere/core';
import { baseNameOf, type NamedBytes } from '../common/bytes';
import { InputError } from '../common/errors';
import { counted } from '../common/text';
import { writeZip } from '../common/zip';
import { descendIfFogbound } from './camera';
import { lookOf, showAtmosphereTab } from './look';
import { restartScripts } from './run';
import { editAtmosphere, lookAsScript, scriptInEditor } from './scripts';
import { notify, updateUi, type State, type Store } from './store';

export const SCRIPT_EXTENSION = 'bsl';
/** The script in the editor, and all of them as a zip. */
export const SCRIPT_EXPORTS = [SCRIPT_EXTENSION, 'bsl.zip'] as const;

const hasMain = (file: NamedBytes): boolean => parseFile(file).functions.some(({ name }) => name === 'main');
const folderOf = (path: string): string => path.replace(/\/?[^/]*$/, '');

/** Drops the folders that all of the paths begin with. */
function withShortNames(files: readonly NamedBytes[]): NamedBytes[] {
  let shared = folderOf(files[0]!.name);
  while (shared && !files.every(({ name }) => name.startsWith(`${shared}/`))) shared = folderOf(shared);
  return files.map(({ name, bytes }) => ({ name: name.slice(shared ? shared.length + 1 : 0).slice(-255), bytes }));
}

/** Those of one level, or else the cause. Names may be paths. */
export function checkOneLevel(files: readonly NamedBytes[]): void {
  const folders = [...new Set(files.filter(hasMain).map(({ name }) => folderOf(name)))];
  if (folders.length > 1)
    throw new InputError(
      `${folders.slice(0, 2).join(' and ')}: each has a main, so these are ${folders.length} levels. Open one level's folder.`,
    );
}

export interface ScriptsToOpen {
  readonly scripts: readonly NamedBytes[];
  readonly program: Program;
  readonly isLevel: boolean;
  readonly described: string;
}

/** Files with a `main` are a level. Others join its scripts, and newer copies take the place of their namesakes. */
export function checkedScripts({ level }: State, files: readonly NamedBytes[]): ScriptsToOpen {
  const named = withShortNames(files).toSorted((a, b) => (a.name < b.name ? -1 : 1));
  const held = level.atmosphere.scripts;
  checkOneLevel(files);
  const namesake = (list: readonly NamedBytes[], file: NamedBytes): NamedBytes | undefined =>
    list.find(({ name }) => name.toLowerCase() === file.name.toLowerCase());
  const twice = named.find((file) => namesake(named, file) !== file);
  if (twice) throw new InputError(`${twice.name}: two of the files have this name.`);
  const folder = folderOf(files[0]!.name);
  const isLevel = folder !== '' || named.some(hasMain);
  const isRenewal = folder === '' && named.every((file) => namesake(held, file));
  const scripts =
    isLevel && !isRenewal
      ? named
      : [...held.map((file) => namesake(named, file) ?? file), ...named.filter((file) => !namesake(held, file))];
  checkScriptSizes(scripts.map(({ name, bytes }) => ({ name, size: bytes.length })));
  const described = folder.replace(/.*\//, '') || (named.length > 1 ? counted(named.length, 'script') : named[0]!.name);
  return { scripts, program: checkedProgram(scripts), isLevel, described };
}

export function openScripts(store: Store, { scripts, program, isLevel, described }: ScriptsToOpen): void {
  const state = store.getState();
  const { scenery } = state.level.atmosphere;
  const sky = (isLevel && skyFor(startedRun(scripts, ONI_LOOK).machine.overrides)) || state.level.atmosphere.sky;
  editAtmosphere(
    store,
    isLevel ? loadedAfter(lookOf(state), { ...BLANK_ATMOSPHERE, sky, scenery, scripts }) : { scripts },
  );
  restartScripts(store);
  showAtmosphereTab(store, state.ui.atmosphere.tab === 'none' ? 'timeline' : state.ui.atmosphere.tab);
  updateUi(store, { clearView: false });
  descendIfFogbound(store);
  const skipped = skippedInWords(withoutPrinters(unmodelledIn(program)));
  const outcome = program.functions.has('main') ? 'main has started' : 'none is main, so run one from the list';
  notify(
    store,
    'info',
    `Opened ${described}: ${counted(program.functions.size, 'function')}, and ${outcome}. ${skipped}`,
  );
  const [warning, ...others] = program.problems;
  if (warning)
    notify(store, 'warning', `${problemInWords(warning)}${others.length > 0 ? ` And ${others.length} more.` : ''}`);
}

/** A level without scripts gives its present look as one. */
export function writeScriptFile(state: State, format: (typeof SCRIPT_EXPORTS)[number]): NamedBytes {
  const { name, atmosphere } = state.level;
  const file = scriptInEditor(state) ?? lookAsScript(state);
  if (format === SCRIPT_EXTENSION) return { ...file, name: baseNameOf(file.name) };
  // A name from a level file must not lead out of the folder that the zip is unpacked in.
  const pathOf = (own: string): string =>
    own
      .split(/[/\\:]/)
      .filter((part) => !/^\.*$/.test(part))
      .join('/');
  const files = atmosphere.scripts.length > 0 ? atmosphere.scripts : [file];
  return { name: `${name} scripts.zip`, bytes: writeZip(new Map(files.map((own) => [pathOf(own.name), own.bytes]))) };
}
