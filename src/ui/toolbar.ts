import {
  Braces,
  Camera,
  ChessKnight,
  CircleHelp,
  Eye,
  FilePlus,
  FileUp,
  FolderOpen,
  FolderUp,
  Globe,
  History,
  MapPin,
  Maximize,
  Pause,
  Redo2,
  Save,
  Search,
  Shovel,
  StepForward,
  Turtle,
  Undo2,
} from 'lucide';
import { frameAll, LEVEL_EXTENSION, redo, setParam, stepClock, toggleParam, undo, watch, type Store } from '../store';
import { button, byId, element, menuButton } from './dom';
import { createExamplesMenu } from './examples-menu';
import { createExportMenu } from './export-menu';
import { createLevelName } from './level-name';
import { toggleButton } from './toggle-button';

export interface ToolbarActions {
  readonly showNew: () => void;
  readonly chooseFiles: () => void;
  readonly chooseFolder: () => void;
  readonly showRecent: () => void;
  readonly download: (format: string) => void;
  readonly saveScreenshot: () => void;
  readonly showPalette: () => void;
  readonly showKeys: () => void;
}

const SLOW_RATE = 0.25;

const group = (...children: HTMLElement[]): HTMLElement => element('div', 'group', ...children);

function modeButtons(store: Store): HTMLElement[] {
  const modes = [
    ['sculpt', 'Sculpt', Shovel, 'Shape the ground (`)'],
    ['place', 'Place', MapPin, 'Place units, trees and boxes (`)'],
    ['script', 'Script', Braces, "Edit a unit's script and watch it move"],
    ['ride', 'Ride', ChessKnight, 'Ride the horse from where it stands. R mounts it at the pointer.'],
    ['planet', 'Planet', Globe, 'Shape a world, and cut the level from it'],
  ] as const;
  return modes.map(([mode, label, icon, help]) =>
    toggleButton(store, ({ ui }) => ui.mode === mode, { label, icon, help, run: () => setParam(store, 'mode', mode) }),
  );
}

function historyButtons(store: Store): HTMLElement[] {
  const back = button({ label: 'Undo', help: 'Undo (Ctrl+Z)', icon: Undo2, isIconOnly: true, run: () => undo(store) });
  const forth = button({
    label: 'Redo',
    help: 'Redo (Ctrl+Shift+Z or Ctrl+Y)',
    icon: Redo2,
    isIconOnly: true,
    run: () => redo(store),
  });
  watch(
    store,
    ({ history }) => history.earlier.length === 0,
    (isEmpty) => (back.disabled = isEmpty),
  );
  watch(
    store,
    ({ history }) => history.later.length === 0,
    (isEmpty) => (forth.disabled = isEmpty),
  );
  return [back, forth];
}

function clockButtons(store: Store): HTMLElement[] {
  const toggleSlow = (): void => setParam(store, 'clock.rate', store.getState().ui.clockRate < 1 ? 1 : SLOW_RATE);
  const pause = { label: 'Pause', help: 'Pause (Space)', icon: Pause, isIconOnly: true };
  const slow = { label: 'Slow motion', help: 'Slow motion: a quarter speed', icon: Turtle, isIconOnly: true };
  return [
    toggleButton(store, ({ ui }) => ui.isPaused, { ...pause, run: () => toggleParam(store, 'clock.paused') }),
    button({
      label: 'Step',
      help: 'Step one tick (.)',
      icon: StepForward,
      isIconOnly: true,
      run: () => stepClock(store, 1),
    }),
    toggleButton(store, ({ ui }) => ui.clockRate < 1, { ...slow, run: toggleSlow }),
  ];
}

function clearViewButton(store: Store): HTMLElement {
  const clear = { label: 'Clear view', help: "Leave out the level's fog and far plane (V)", icon: Eye };
  const made = toggleButton(store, ({ ui }) => ui.clearView, { ...clear, run: () => toggleParam(store, 'view.clear') });
  watch(
    store,
    ({ ui }) => ui.mode === 'planet',
    (isOnGlobe) => (made.disabled = isOnGlobe),
  );
  return made;
}

function fileMenu({ showNew, chooseFiles, chooseFolder, showRecent, saveScreenshot }: ToolbarActions): HTMLElement {
  const open = button({
    label: 'Open…',
    help: 'Open a level, a terrain, a unit, a script, a table or a planet',
    icon: FileUp,
    run: chooseFiles,
  });
  open.append(element('kbd', '', 'Ctrl+O'));
  return menuButton(
    { label: 'File', help: 'Begin or open a level, or go back to a recent one', icon: FolderOpen },
    button({ label: 'New…', help: 'A new terrain, flat or generated', icon: FilePlus, run: showNew }),
    open,
    button({
      label: 'Open folder…',
      help: 'Open the folder of a game, a unit or an Oni level',
      icon: FolderUp,
      run: chooseFolder,
    }),
    button({ label: 'Recent levels…', help: 'The levels that this browser keeps', icon: History, run: showRecent }),
    button({
      label: 'Save a screenshot',
      help: 'The 3D view as a PNG, without panels',
      icon: Camera,
      run: saveScreenshot,
    }),
  );
}

export function showToolbar(store: Store, actions: ToolbarActions): void {
  byId('toolbar').append(
    element('div', 'group modes', ...modeButtons(store)),
    group(
      fileMenu(actions),
      button({
        label: 'Save',
        help: 'Save the whole level (Ctrl+S)',
        icon: Save,
        run: () => actions.download(LEVEL_EXTENSION),
      }),
      createExportMenu(store, actions.download),
      createExamplesMenu(store),
    ),
    group(...historyButtons(store)),
    createLevelName(store),
    group(...clockButtons(store)),
    group(
      clearViewButton(store),
      button({
        label: 'Frame',
        help: 'Frame the level, or the unit on the workbench (F)',
        icon: Maximize,
        isIconOnly: true,
        run: () => frameAll(store),
      }),
      button({
        label: 'Find',
        help: 'Find a command or a parameter (Ctrl+K)',
        icon: Search,
        isIconOnly: true,
        run: actions.showPalette,
      }),
      button({ label: 'Help', help: 'Mouse and keys (?)', icon: CircleHelp, isIconOnly: true, run: actions.showKeys }),
    ),
  );
}
