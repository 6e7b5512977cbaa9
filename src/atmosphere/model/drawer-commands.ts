// The commands of the drawer: its tabs, the scripts, their run and the transition.
import { Bookmark, FilePlus2, FolderOpen, Pause, Play, Ruler, SkipBack, SquareTerminal, Trash2 } from 'lucide';
import { showsLevel, updateUi, type Command, type Control } from '../../store';
import { closeDrawer, focusConsole, isDrawerShown, revealInEditor, showAtmosphereTab } from './drawer';
import { ALL_SCRIPTS_EXPORTER, SCRIPT_EXPORTER } from './exporters';
import { lookOf } from './look';
import { scriptProblemsIn } from './problems';
import { canScrub, hasScriptedLook, isPlaying, keepLook, playScripts, rewindScripts, stopScripts } from './run';
import { beginScript, hasScripts, removeScript } from './scripts';
import { updateAtmosphereUi, type AtmosphereTab } from './state';
import { hasTransition, playTransition } from './transition';

export const DRAWER_LABEL = 'Fog, frustum and BSL';
const CONSOLE_ROW = 'BSL console';

function tabCommand(tab: AtmosphereTab, label: string, help: string): Command {
  return { id: `atmosphere.show.${tab}`, label, help, run: ({ store }) => showAtmosphereTab(store, tab) };
}

export const TAB_COMMANDS: Readonly<Record<AtmosphereTab, Command>> = {
  ruler: { ...tabCommand('ruler', 'Fog ruler', 'Drag the fog along a ruler of distances'), icon: Ruler },
  console: {
    ...tabCommand('console', 'BSL console', 'Type BSL, and edit and run scripts'),
    icon: SquareTerminal,
    keys: ['/'],
    row: CONSOLE_ROW,
    keysWhen: showsLevel,
    run: ({ store }) => focusConsole(store),
  },
  scripts: tabCommand('scripts', 'BSL scripts', "Edit the level's scripts"),
  timeline: tabCommand('timeline', 'BSL timeline', 'See and scrub what the scripts do over time'),
  copy: tabCommand('copy', 'Show the look as BSL', 'The lines that give the present look, or a transition to it'),
};

export const CONSOLE_CONTROL: Control = { keys: ['Tab'], label: 'Complete a name in it', row: CONSOLE_ROW };

const CLOSE_DRAWER: Command = {
  id: 'atmosphere.closeDrawer',
  label: 'Close the fog and BSL card',
  help: 'The scripts go on running',
  when: isDrawerShown,
  run: ({ store }) => closeDrawer(store),
};

export const KEEP_LOOK: Command = {
  id: 'atmosphere.keepLook',
  label: 'Keep the scripted fog',
  help: "Stop the scripts, and make the values in effect the level's",
  when: hasScriptedLook,
  run: ({ store }) => keepLook(store),
};

export const STOP_SCRIPTS: Command = {
  id: 'atmosphere.stopScripts',
  label: 'Stop the scripts',
  help: "Stop the scripts, and bring back the level's values",
  when: hasScriptedLook,
  run: ({ store }) => stopScripts(store),
};

export const REWIND_SCRIPTS: Command = {
  id: 'atmosphere.rewindScripts',
  label: 'Rewind the scripts',
  help: 'Rewind the scripts',
  icon: SkipBack,
  when: canScrub,
  run: ({ store }) => rewindScripts(store),
};

export const PLAY_SCRIPTS: Command = {
  id: 'atmosphere.playScripts',
  label: 'Play the scripts',
  help: 'Play the scripts',
  icon: Play,
  when: canScrub,
  run: ({ store }) => playScripts(store),
};

export const PAUSE_SCRIPTS: Command = {
  id: 'atmosphere.pauseScripts',
  label: 'Pause the scripts',
  help: 'Pause the scripts',
  icon: Pause,
  when: isPlaying,
  run: ({ store }) => updateUi(store, { isPaused: true }),
};

export const OPEN_LEVEL_FOLDER: Command = {
  id: 'atmosphere.openLevelFolder',
  label: "Open a level's folder…",
  help: 'Such as GameDataFolder/IGMD/lab',
  icon: FolderOpen,
  run: ({ chooseFolder }) => chooseFolder(),
};

export const BEGIN_SCRIPT: Command = {
  id: 'atmosphere.beginScript',
  label: 'New BSL script',
  keywords: 'begin a create',
  help: 'A main that sets the present look',
  icon: FilePlus2,
  when: (state) => !hasScripts(state),
  run({ store }) {
    beginScript(store);
    showAtmosphereTab(store, 'scripts');
  },
};

export const REMOVE_SCRIPT: Command = {
  id: 'atmosphere.removeScript',
  label: 'Remove this script',
  help: 'Remove the script that is in the editor',
  icon: Trash2,
  when: (state) => hasScripts(state) && isDrawerShown(state) && state.ui.atmosphere.tab === 'scripts',
  run: ({ store }) => removeScript(store),
};

export const GO_TO_PROBLEM: Command = {
  id: 'atmosphere.goToProblem',
  label: 'Go to the first problem',
  help: "Show the scripts' first error or warning in the editor",
  when: (state) => scriptProblemsIn(state).length > 0,
  run: ({ store }) => revealInEditor(store, scriptProblemsIn(store.getState())[0]!.at),
};

export const EXPORT_SCRIPT: Command = {
  id: 'atmosphere.exportScript',
  label: 'Export this script (.bsl)',
  help: 'Untouched lines keep their bytes',
  when: hasScripts,
  run: ({ download }) => download(SCRIPT_EXPORTER.id),
};

export const EXPORT_ALL_SCRIPTS: Command = {
  id: 'atmosphere.exportAllScripts',
  label: 'Export all scripts (.zip)',
  help: 'Untouched lines keep their bytes',
  when: hasScripts,
  run: ({ download }) => download(ALL_SCRIPTS_EXPORTER.id),
};

export const START_TRANSITION_HERE: Command = {
  id: 'atmosphere.startTransitionHere',
  label: 'Start from this look',
  help: 'Keep the present look as the start of a transition',
  icon: Bookmark,
  run({ store }) {
    updateAtmosphereUi(store, { keptLook: lookOf(store.getState()) });
    showAtmosphereTab(store, 'copy');
  },
};

export const PLAY_TRANSITION: Command = {
  id: 'atmosphere.playTransition',
  label: 'Play the transition',
  help: 'Run the transition',
  icon: Play,
  when: hasTransition,
  run: ({ store }) => playTransition(store),
};

export const DRAWER_COMMANDS: readonly Command[] = [
  ...Object.values(TAB_COMMANDS),
  CLOSE_DRAWER,
  KEEP_LOOK,
  STOP_SCRIPTS,
  REWIND_SCRIPTS,
  PLAY_SCRIPTS,
  PAUSE_SCRIPTS,
  OPEN_LEVEL_FOLDER,
  BEGIN_SCRIPT,
  REMOVE_SCRIPT,
  GO_TO_PROBLEM,
  EXPORT_SCRIPT,
  EXPORT_ALL_SCRIPTS,
  START_TRANSITION_HERE,
  PLAY_TRANSITION,
].map((command) => ({ ...command, place: DRAWER_LABEL }));
