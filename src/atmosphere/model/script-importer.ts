// Opens BSL files.
import type { NamedBytes } from '../../common/bytes';
import { counted } from '../../common/text';
import { applyOpenings, descendIfFogbound, notify, openFiles, updateUi } from '../../store';
import type { Context, GivenFile, Importer, Level, Opening, State, Store } from '../../store';
import {
  BLANK_ATMOSPHERE,
  checkedProgram,
  checkScriptSizes,
  describeSkipped,
  mergeScripts,
  NAMED_SKIES,
  ONI_LOOK,
  problemInWords,
  programOf,
  SCRIPT_EXTENSION,
  skyFor,
  startedRun,
  unmodelledIn,
  withInheritedFrustum,
  withoutPrintCommands,
  type Atmosphere,
  type MergedScripts,
} from '../core';
import { revealInEditor, showAtmosphereTab } from './drawer';
import { lookOf } from './look';
import { scriptProblemsIn } from './problems';
import { restartScripts } from './run';

const BSL_SIGN = /^[ \t]*(func[ \t]+\w|var[ \t]+(bool|int|float|string)\b|gl_fog_\w|gs_(fov|farclipplane)_set\b)/im;

/** As when Oni loads a level, the fog goes back to its defaults and the frustum stays. */
function oniLevelAtmosphere(scripts: readonly NamedBytes[], level: Level, state: State): Atmosphere {
  const { scenery, hour, bearingDegrees, cloudCover } = level.atmosphere;
  const atStart = startedRun(scripts, ONI_LOOK).machine.overrides;
  const skyName = skyFor(atStart);
  const sky = { hour, bearingDegrees, cloudCover, ...(skyName && NAMED_SKIES[skyName]) };
  // A level file that came with the scripts has put an end to the run that is in `state`.
  const isSameRun = level.atmosphere.scripts === state.level.atmosphere.scripts;
  const lookBefore = isSameRun ? lookOf({ level, sim: state.sim }) : level.atmosphere;
  // An inherited value that main replaces would pass for one that was set by hand.
  const inherited = (['fovDegrees', 'farUnits'] as const).filter((key) => !(key in atStart));
  return withInheritedFrustum(lookBefore, { ...BLANK_ATMOSPHERE, ...sky, scenery, scripts }, inherited);
}

/** Marks the first error, and throws it as the fault in files that have opened nonetheless. */
function showErrors(store: Store, { scripts, description }: MergedScripts): void {
  revealInEditor(store, scriptProblemsIn(store.getState())[0]!.at, { takesFocus: false });
  notify(store, 'info', `Opened ${description}. The scripts run once their errors are mended.`);
  checkedProgram(scripts);
}

function showOpened(store: Store, { program, description }: MergedScripts): void {
  const { tab } = store.getState().ui.atmosphere;
  showAtmosphereTab(store, tab === 'none' ? 'timeline' : tab);
  updateUi(store, { clearView: false });
  descendIfFogbound(store);
  const functions = counted(program.functions.size, 'function');
  const outcome = program.functions.has('main') ? 'main has started' : 'none is main, so run one from the list';
  const skipped = describeSkipped(withoutPrintCommands(unmodelledIn(program)));
  notify(store, 'info', `Opened ${description}: ${functions}, and ${outcome}. ${skipped}`);
  const [problem, ...others] = scriptProblemsIn(store.getState());
  const more = others.length > 0 ? ` And ${others.length} more.` : '';
  if (problem) notify(store, problem.severity, `${problemInWords(problem)}${more}`);
}

function showScripts(store: Store, merged: MergedScripts): void {
  restartScripts(store);
  if (merged.program.canRun) showOpened(store, merged);
  else showErrors(store, merged);
}

function scriptsOpening(files: readonly NamedBytes[]): Opening {
  let merged: MergedScripts;
  return {
    apply(level, state) {
      merged = mergeScripts(level.atmosphere.scripts, files);
      const { scripts, isLevel } = merged;
      const atmosphere = isLevel ? oniLevelAtmosphere(scripts, level, state) : { ...level.atmosphere, scripts };
      return { ...level, atmosphere };
    },
    show: (store) => showScripts(store, merged),
  };
}

/** A script in the level is named by as much of its path as tells it from the others. */
function isSourceOf({ path }: GivenFile, { name }: NamedBytes): boolean {
  return `/${path}`.toLowerCase().endsWith(`/${name.toLowerCase()}`);
}

/** What was edited in the page stays, unless that very file has changed on disk too. */
async function reload(changed: readonly GivenFile[], all: readonly GivenFile[], context: Context): Promise<void> {
  const present = context.store.getState().level.atmosphere.scripts;
  const names = changed.map((file) => present.findLast((script) => isSourceOf(file, script))?.name);
  const isClear = changed.every((file) => present.filter((script) => isSourceOf(file, script)).length === 1);
  // With other scripts in the level by now, the served ones are opened anew, since they are one program.
  if (!isClear) return openFiles(context, all);
  const newer = new Map(
    await Promise.all(changed.map(async (file, index) => [names[index], await file.read()] as const)),
  );
  const description = names.join(' and ');
  let merged: MergedScripts;
  function apply(level: Level): Level {
    const scripts = level.atmosphere.scripts.map((script) => {
      const bytes = newer.get(script.name);
      return bytes ? { name: script.name, bytes } : script;
    });
    checkScriptSizes(scripts.map(({ name, bytes }) => ({ name, size: bytes.length })));
    merged = { scripts, program: programOf(scripts), isLevel: false, description };
    return { ...level, atmosphere: { ...level.atmosphere, scripts } };
  }
  await applyOpenings(context, description, [{ apply, show: (store) => showScripts(store, merged) }]);
}

export const SCRIPT_IMPORTER: Importer = {
  id: 'bsl',
  label: "An Oni level's scripts",
  order: 40,
  fileTypes: [{ extension: SCRIPT_EXTENSION, role: 'program', isText: true, textSign: BSL_SIGN, reloads: true }],
  async read(files) {
    checkScriptSizes(files.map(({ path, size }) => ({ name: path, size })));
    return scriptsOpening(
      await Promise.all(files.map(async (file) => ({ name: file.path, bytes: await file.read() }))),
    );
  },
  reload,
};
