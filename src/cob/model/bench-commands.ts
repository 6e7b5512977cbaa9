// The commands of the workbench, and the mouse and editor keys that the key guide lists for it.
import { ChevronFirst, ChevronLeft, ChevronRight, Eraser, FilePlus2, Pause, Play, Repeat } from 'lucide';
import { updateUi, type Command, type Control, type State } from '../../store';
import { buildOf, type UnitBuild } from '../core';
import { updateBench, type BenchTab } from './bench-ui';
import { exportedFrames } from './exporters';
import { onSheetOr } from './keys/commands';
import { clipOnSheet } from './keys/sheet-ui';
import { SCRIPT_MODE } from './mode';
import { isPosed } from './posing';
import { problemsOf } from './problems';
import { newTake, takeOf } from './take';
import { continueBench, presentFrame, seekBench, setLoopEnd, toggleLoop } from './transport';
import { fileInEditor, hasUnit, typeInFocus } from './units';

const modes = [SCRIPT_MODE.id];
const ON_BENCH = { modes, place: 'Workbench', when: hasUnit };

function buildHolds(test: (build: UnitBuild) => boolean): (state: State) => boolean {
  return (state) => {
    const type = typeInFocus(state);
    return type !== undefined && test(buildOf(type));
  };
}

const hasSource = buildHolds(({ listing }) => listing === undefined);

const STEPPING = { ...ON_BENCH, repeats: true, row: 'step', hint: { text: 'step', order: 1 } };

export const FRAME_BACK: Command = {
  ...STEPPING,
  id: 'cob.frameBack',
  label: 'Previous frame',
  keywords: 'back step',
  help: 'One frame back',
  icon: ChevronLeft,
  keys: ['<', ','],
  run: onSheetOr(
    (frame) => frame - 1,
    ({ store }) => seekBench(store, presentFrame(store.getState()) - 1),
  ),
};

export const FRAME_ON: Command = {
  ...STEPPING,
  id: 'cob.frameOn',
  label: 'Next frame',
  keywords: 'on forward step',
  help: 'One frame on, or to the next break',
  icon: ChevronRight,
  keys: ['>', '.'],
  run: onSheetOr(
    (frame) => frame + 1,
    ({ store }) => continueBench(store, 'step'),
  ),
};

export const TO_START: Command = {
  ...ON_BENCH,
  id: 'cob.toStart',
  label: 'Back to Create',
  help: 'To the start: back to Create',
  icon: ChevronFirst,
  keys: ['Home'],
  run: onSheetOr(
    () => 0,
    ({ store }) => seekBench(store, 0),
  ),
};

export const PLAY: Command = {
  ...ON_BENCH,
  id: 'cob.play',
  label: 'Play',
  help: 'Play, or go on from a break',
  icon: Play,
  when: (state) => hasUnit(state) && state.ui.isPaused,
  run: ({ store }) => continueBench(store, 'play'),
};

export const HOLD: Command = {
  ...ON_BENCH,
  id: 'cob.hold',
  label: 'Hold',
  help: 'Pause',
  icon: Pause,
  when: (state) => hasUnit(state) && !state.ui.isPaused,
  run: ({ store }) => updateUi(store, { isPaused: true }),
};

function loopEndCommand(end: 'from' | 'to', keys: readonly string[]): Command {
  return {
    ...ON_BENCH,
    id: `cob.loop.${end}`,
    label: `Loop ${end} here`,
    help: `Loop ${end} this frame`,
    keys,
    row: 'loop',
    keysWhen: (state) => !clipOnSheet(state),
    hint: { text: 'loop', order: 2 },
    run: ({ store }) => setLoopEnd(store, end, presentFrame(store.getState())),
  };
}

export const LOOP_ENDS = {
  from: loopEndCommand('from', ['[']),
  to: loopEndCommand('to', [']']),
};

export const LOOP: Command = {
  ...ON_BENCH,
  id: 'cob.loop',
  label: 'Loop',
  help: 'Loop a range of frames',
  icon: Repeat,
  isOn: ({ ui }) => ui.bench.loop !== null,
  run: ({ store }) => toggleLoop(store),
};

export const NEW_TAKE: Command = {
  ...ON_BENCH,
  id: 'cob.newTake',
  label: 'New take',
  help: 'Forget the orders, and start from Create',
  icon: Eraser,
  run: ({ store }) => newTake(store),
};

function tabCommand(tab: BenchTab, label: string, help: string): Command {
  return {
    ...ON_BENCH,
    id: `cob.tab.${tab}`,
    label,
    help,
    isOn: ({ ui }) => ui.bench.tab === tab,
    run: ({ store }) => updateBench(store, { tab }),
  };
}

export const TAB_COMMANDS = [
  tabCommand('pieces', 'Pieces', "The unit's pieces, and their pose"),
  tabCommand('threads', 'Threads', "The script's threads and variables"),
  tabCommand('plot', 'Plot', "A piece's moves or turns over time"),
  tabCommand('log', 'Log', "The script's problems, call-ins and prints"),
];

export const SHOW_PROBLEMS: Command = {
  ...ON_BENCH,
  id: 'cob.showProblems',
  label: 'Status of the script',
  help: 'Show its errors and warnings, and go to the first',
  run: ({ store }) =>
    updateBench(store, { tab: 'log', lineToReveal: problemsOf(store.getState())[0]?.places[0] ?? null }),
};

export const ADD_FILES: Command = {
  ...ON_BENCH,
  id: 'cob.addFiles',
  label: 'Add files',
  help: 'Add the textures or includes that it lacks',
  icon: FilePlus2,
  when: buildHolds(({ missing }) => missing.length > 0),
  run: ({ chooseFiles }) => chooseFiles(),
};

export const RELEASE_POSE: Command = {
  ...ON_BENCH,
  id: 'cob.releasePose',
  label: 'Reset pose',
  keywords: 'let go release',
  help: 'Give the pieces back to the script',
  when: isPosed,
  run: ({ store }) => updateBench(store, { pose: {} }),
};

function exportCommand(exporterId: string, label: string, help: string): Command {
  return {
    ...ON_BENCH,
    id: `cob.export.${exporterId}`,
    label,
    help,
    place: 'Workbench › Export unit',
    run: ({ download }) => download(exporterId),
  };
}

export const EXPORT_SCRIPT: Command = {
  ...exportCommand('bos', 'The source', "Export the unit's script"),
  labelIn: (state) => `The source (${typeInFocus(state)?.script.name ?? ''})`,
  when: hasSource,
};

export const EXPORT_INCLUDE: Command = {
  ...exportCommand('source', 'The include', 'Export the include that is in the editor'),
  labelIn: (state) => `The include (${fileInEditor(state)?.name ?? ''})`,
  when: (state) => hasSource(state) && fileInEditor(state) !== typeInFocus(state)?.script,
};

export const EXPORT_COMPILED: Command = {
  ...exportCommand('cob', 'Compiled for the engine (.cob)', 'Export the compiled script'),
  when: buildHolds(({ isStale, rig }) => !isStale && !rig.lua),
};

export const EXPORT_ANIMATION: Command = {
  ...exportCommand('animation', 'Frames, animated (.glb)', 'Export the loop, or else all that has been played'),
  labelIn(state) {
    const take = takeOf(state);
    return take ? `Frames ${exportedFrames(state, take).join(' to ')}, animated (.glb)` : EXPORT_ANIMATION.label;
  },
};

export const BENCH_COMMANDS: readonly Command[] = [
  FRAME_BACK,
  FRAME_ON,
  TO_START,
  LOOP_ENDS.from,
  LOOP_ENDS.to,
  PLAY,
  HOLD,
  LOOP,
  NEW_TAKE,
  ...TAB_COMMANDS,
  SHOW_PROBLEMS,
  ADD_FILES,
  RELEASE_POSE,
  EXPORT_SCRIPT,
  EXPORT_INCLUDE,
  EXPORT_COMPILED,
  EXPORT_ANIMATION,
];

export const BENCH_CONTROLS: readonly Control[] = [
  { modes, keys: ['Click'], label: 'Choose a piece, or put the target' },
  { modes, keys: ['Shift drag'], label: 'Snap a handle; lift the target' },
  { modes, keys: ['F9'], label: 'Break at this line' },
  { modes, keys: ['Ctrl Space', 'Ctrl F'], label: 'Complete a name, find' },
  { modes, keys: ['Space'], label: 'Pause', isHintOnly: true, hint: { text: 'pause', order: 3 } },
];
