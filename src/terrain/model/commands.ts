import { isEditing, setParam, type Command, type Control, type State } from '../../store';
import { TOOLS, type CliffAction, type Erosion, type Tool } from '../core';
import { erodeLevel } from './erode';
import { SCULPT_MODE } from './modes';

const IN_SCULPT_MODE = { modes: [SCULPT_MODE.id] };

const TOGGLE_SYMMETRY: Command = {
  id: 'terrain.toggleSymmetry',
  label: 'Symmetry on and off',
  help: 'Switch between no symmetry and the last one used',
  keywords: 'mirror',
  group: SCULPT_MODE.label,
  keys: ['KeyY'],
  paramId: 'brush.symmetry',
  keysWhen: isEditing,
  run({ store }) {
    const { symmetry, lastSymmetry } = store.getState().ui;
    setParam(store, 'brush.symmetry', symmetry === 'none' ? lastSymmetry : 'none');
  },
};

function erodeCommand(kind: Erosion['kind']): Command {
  return {
    id: `terrain.erode.${kind}`,
    label: `Erode the whole map: ${kind}`,
    help: `With the settings of the ${TOOLS[kind].label} tool, and with the symmetry`,
    keywords: 'erosion weathering',
    ...IN_SCULPT_MODE,
    run: (context) => erodeLevel(context, kind),
  };
}

export const ERODE_COMMANDS = {
  hydraulic: erodeCommand('hydraulic'),
  thermal: erodeCommand('thermal'),
};

export const COMMANDS: readonly Command[] = [TOGGLE_SYMMETRY, ...Object.values(ERODE_COMMANDS)];

/** A hint in the status line while one of these tools is in hand. */
function toolHint(key: string, text: string, tools: readonly Tool[]): Control {
  const when = ({ ui }: State): boolean => tools.some((tool) => tool === ui.tool);
  return { ...IN_SCULPT_MODE, keys: [key], label: text, isHintOnly: true, hint: { text, when } };
}

function cliffHint(text: string, action: CliffAction): Control {
  const when = ({ ui }: State): boolean => ui.tool === 'cliff' && ui.toolbox.cliff.action === action;
  return { ...toolHint('Ctrl', text, ['cliff']), hint: { text, when } };
}

export const CONTROLS: readonly Control[] = [
  { ...IN_SCULPT_MODE, keys: ['Ctrl drag'], label: 'Invert, unpaint or drain' },
  { ...IN_SCULPT_MODE, keys: ['Shift drag'], label: 'Smooth' },
  toolHint('Ctrl', 'lower', ['raise']),
  toolHint('Ctrl', 'raise', ['lower']),
  toolHint('Ctrl click', 'take height', ['flatten']),
  toolHint('Ctrl', 'invert', ['noise']),
  toolHint('Ctrl', 'dig', ['stamp']),
  toolHint('Ctrl', 'unpaint', ['paint']),
  cliffHint('lower', 'raise'),
  cliffHint('raise', 'lower'),
  cliffHint('remove ramp', 'ramp'),
  toolHint('Ctrl click', 'take tile', ['tiles']),
  toolHint('Ctrl click', 'drain', ['water']),
  toolHint('Shift', 'smooth', ['raise', 'lower', 'flatten', 'noise', 'terrace', 'hydraulic', 'thermal']),
];
