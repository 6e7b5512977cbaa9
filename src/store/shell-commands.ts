// The commands that belong to no mechanic, and those that modes and tools get from their descriptions.
import { Eye, Maximize, PanelsTopLeft, Pause, Redo2, StepForward, Turtle, Undo2 } from 'lucide';
import { clamp } from '../common/maths';
import { frameLevel, returnCamera } from './camera';
import { stepClock } from './clock';
import { switchCommand, type Command, type Control } from './commands';
import { redo, undo } from './edit';
import type { History } from './history';
import { chosenTool, enterMode, isEditing, modeOf, showsLevel, type Mode, type Tool } from './modes';
import { paramOf, setParam } from './params';
import { CLEAR_VIEW_PARAM, PAUSED_PARAM } from './shell-params';
import { updateUi, type Store } from './store';

const SLOW_RATE = 0.25;
const TOOLS_TO_A_ROW = 4;

export const modeCommandId = ({ id }: Mode): string => `mode.${id}`;
export const toolCommandId = ({ mode, id }: Tool): string => `${mode}.tool.${id}`;

export function modeCommand(mode: Mode): Command {
  const { id, label, help, keywords = '', icon, keys = [], order } = mode;
  return {
    id: modeCommandId(mode),
    label,
    help,
    keywords,
    icon,
    place: 'Mode',
    keys,
    row: `modes on ${keys.join()}`,
    // Where two modes share a key, it leads from any third to the first of them.
    priority: -order,
    keysWhen: (state) => isEditing(state) && state.ui.mode !== id,
    isOn: ({ ui }) => ui.mode === id,
    run: ({ store }) => enterMode(store, id),
  };
}

export function toolCommand(tool: Tool, mode: Mode, tools: readonly Tool[]): Command {
  const { id, label, help, keywords = '', icon, key } = tool;
  const index = tools.filter((other) => other.mode === mode.id).indexOf(tool);
  return {
    id: toolCommandId(tool),
    label,
    help,
    keywords,
    icon,
    place: `${mode.label} tools`,
    modes: [mode.id],
    purposes: tool.purposes,
    keys: key === undefined ? [] : [/\d/.test(key) ? `Digit${key}` : `Key${key}`],
    row: `tools ${Math.floor(index / TOOLS_TO_A_ROW)}`,
    isOn: (state) => state.ui.mode === mode.id && (mode.heldTool?.(state) ?? chosenTool(state)?.id) === id,
    run: ({ store }) => setParam(store, mode.toolParamId!, id),
  };
}

type ToolSetting = 'sizeParamId' | 'strengthParamId';

/** Changes the size or the strength of the tool in hand, if it has one, as far as its range allows. */
export function nudgeTool(store: Store, setting: ToolSetting, change: (value: number) => number): void {
  const id = chosenTool(store.getState())?.[setting];
  const param = id === undefined ? undefined : paramOf(store, id);
  if (param?.kind !== 'number') return;
  const wanted = Number(change(param.read(store.getState())).toPrecision(3));
  setParam(store, param.id, clamp(wanted, param.min, param.max));
}

function nudgeCommand(label: string, keys: string[], setting: ToolSetting, change: (value: number) => number): Command {
  return {
    id: `tool.${label.toLowerCase()}`,
    label,
    help: `Make the tool in hand ${label.toLowerCase()}`,
    keywords: setting === 'sizeParamId' ? 'brush size radius' : 'brush strength intensity opacity',
    place: 'Tool',
    group: 'Tool in hand',
    row: setting,
    keys,
    repeats: true,
    when: (state) => chosenTool(state)?.[setting] !== undefined,
    run: ({ store }) => nudgeTool(store, setting, change),
  };
}

function historyCommand(label: string, toward: keyof History, travel: (store: Store) => void): Command {
  return {
    id: `history.${label.toLowerCase()}`,
    label,
    help: `${label} one step`,
    place: 'History',
    row: 'history',
    repeats: true,
    when: ({ history }) => history[toward].length > 0,
    helpIn: ({ history }) => [label, history[toward].at(-1)?.name].filter(Boolean).join(': '),
    run: ({ store }) => travel(store),
  };
}

export const SHELL_COMMANDS: readonly Command[] = [
  { ...historyCommand('Undo', 'earlier', undo), icon: Undo2, keys: ['Mod+KeyZ'] },
  { ...historyCommand('Redo', 'later', redo), icon: Redo2, keys: ['Mod+KeyY', 'Mod+Shift+KeyZ'] },
  switchCommand(PAUSED_PARAM, { label: 'Pause', icon: Pause, place: 'Clock', keys: ['Space'], row: 'clock' }),
  {
    id: 'clock.step',
    label: 'Step',
    help: 'Step one tick',
    icon: StepForward,
    place: 'Clock',
    keys: ['.'],
    row: 'clock',
    repeats: true,
    run: ({ store }) => stepClock(store, 1),
  },
  {
    id: 'clock.slow',
    label: 'Slow motion',
    help: 'Slow motion: a quarter speed',
    keywords: 'time speed slomo',
    icon: Turtle,
    place: 'Clock',
    isOn: ({ ui }) => ui.clockRate < 1,
    run: ({ store }) => setParam(store, 'clock.rate', store.getState().ui.clockRate < 1 ? 1 : SLOW_RATE),
  },
  switchCommand(CLEAR_VIEW_PARAM, {
    icon: Eye,
    place: 'View',
    keywords: 'game view toggle hide disable no fog off',
    keys: ['KeyV'],
    when: showsLevel,
  }),
  {
    id: 'view.hidePanels',
    label: 'Hide panels',
    labelIn: ({ ui }) => (ui.hidesPanels ? 'Show panels' : 'Hide panels'),
    help: 'Give the whole window to the 3D view, or bring the panels back',
    keywords: 'hide show toggle ui interface hud toolbar cards fullscreen full screen zen presentation',
    icon: PanelsTopLeft,
    place: 'View',
    keys: ['\\'],
    hint: { text: 'hide panels', order: 105 },
    run: ({ store }) => updateUi(store, { hidesPanels: !store.getState().ui.hidesPanels }),
  },
  {
    id: 'view.frame',
    label: 'Frame',
    help: 'Frame the level, or what this mode is about',
    keywords: 'zoom fit focus reset view',
    icon: Maximize,
    place: 'Camera',
    group: 'Camera',
    keys: ['KeyF'],
    keysWhen: isEditing,
    hint: { text: 'frame', order: 120 },
    run({ store }) {
      const state = store.getState();
      // Framing leaves a mode that has a camera of its own, so the mode to return to has its say too.
      const isFramed = modeOf(state).frame?.(store) ?? state.registry.modes.get(state.ui.editMode)!.frame?.(store);
      if (!isFramed) frameLevel(store);
    },
  },
  {
    id: 'view.back',
    label: 'Back from eye height',
    help: 'Put the camera where it was before it came down',
    place: 'Camera',
    group: 'Camera',
    keys: ['KeyB'],
    when: (state) => isEditing(state) && state.ui.returnCamera !== null,
    hint: { text: 'back', order: -100 },
    run: ({ store }) => returnCamera(store),
  },
  {
    id: 'view.clearMarks',
    label: 'Clear marks',
    help: 'Put away what was picked or measured on the ground',
    place: 'View',
    keys: ['Escape'],
    priority: -1,
    when: isEditing,
    run({ store }) {
      for (const mechanic of store.getState().registry.mechanics) {
        if (mechanic.withoutMarks) updateUi(store, mechanic.withoutMarks(store.getState().ui));
      }
    },
  },
  nudgeCommand('Smaller', ['['], 'sizeParamId', (meters) => meters / 1.2),
  nudgeCommand('Larger', [']'], 'sizeParamId', (meters) => meters * 1.2),
  nudgeCommand('Weaker', ['-'], 'strengthParamId', (strength) => strength - 0.05),
  nudgeCommand('Stronger', ['=', '+'], 'strengthParamId', (strength) => strength + 0.05),
];

export const SHELL_CONTROLS: readonly Control[] = [
  { group: 'Tool in hand', keys: ['Shift wheel'], label: 'Radius or width' },
  { group: 'Tool in hand', keys: ['Esc'], label: 'Cancel the drag' },
  {
    group: 'Camera',
    keys: ['Right drag', 'Alt drag'],
    label: 'Orbit the pointer',
    hint: { text: 'orbit', keys: ['Alt drag'], order: 110, when: isEditing },
  },
  { group: 'Camera', keys: ['Middle drag', 'Alt Shift drag'], label: 'Pan' },
  { group: 'Camera', keys: ['Wheel', 'Pinch'], label: 'Zoom to the pointer' },
  { group: 'Camera', keys: ['2 fingers', '3 fingers'], label: 'Pan and twist; tilt' },
  { group: 'Camera', keys: ['W', 'A', 'S', 'D', 'Q', 'E'], label: 'Move; Shift is faster' },
  { group: 'Camera', keys: ['Arrows'], label: 'Look around' },
];
