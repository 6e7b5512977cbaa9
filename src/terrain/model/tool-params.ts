// The parameters of Sculpt mode's tools.
import { length } from '../../common/maths';
import { memoByIdentity } from '../../common/memo';
import { logScale, within, type NumberParam, type Param, type SliderScale } from '../../common/params';
import { toolChoices, type State, type Tool, type UiState } from '../../store';
import {
  halfExtentOf,
  paramsOfTool,
  SYMMETRIES,
  TOOL_NAMES,
  USUAL_SETTINGS,
  type Symmetry,
  type Toolbox,
  type ToolSettings,
} from '../core';
import { stockToolboxOn } from './fit-tools';
import { SCULPT_MODE_ID } from './state';

export const TOOL_PARAM_ID = 'brush.tool';
/** What `brush.radius` and the like give access to, for whichever tool is chosen. */
export const BRUSH_SETTING_NAMES = ['radius', 'strength', 'falloff'] as const;

function toolParam(tools: readonly Tool[]): Param<State> {
  return within<State, 'ui'>('ui', {
    kind: 'choice',
    id: TOOL_PARAM_ID,
    label: 'Tool',
    help: 'What the left button does in Sculpt mode.',
    choices: toolChoices(tools, SCULPT_MODE_ID),
    read: ({ tool }) => tool,
    write: (ui, tool) => (tool === ui.tool ? ui : { ...ui, tool, path: null, pathStart: null }),
  });
}

const SYMMETRY_PARAM = within<State, 'ui'>('ui', {
  kind: 'choice',
  id: 'brush.symmetry',
  initial: 'none',
  label: 'Symmetry',
  help: "Every tool repeats about the level's centre.",
  choices: Object.fromEntries(Object.entries(SYMMETRIES).map(([name, { label }]) => [name, label])),
  read: ({ symmetry }) => symmetry,
  write: (ui, name) => ({
    ...ui,
    symmetry: name as Symmetry,
    lastSymmetry: name === 'none' ? ui.lastSymmetry : (name as Symmetry),
  }),
});

const PEN_PARAM = within<State, 'ui'>('ui', {
  kind: 'choice',
  id: 'brush.pen',
  initial: 'strength',
  label: 'Pen pressure',
  help: "What a pen's pressure drives. It sets the height of a stamp and the width of a path unless it is off.",
  choices: { strength: 'Strength', radius: 'Radius', off: 'Off' },
  read: ({ pen }) => pen,
  write: (ui, pen) => ({ ...ui, pen: pen as UiState['pen'] }),
});

/** A slider from half a cell to a brush that covers the whole level from its centre. */
export function radiusScale({ level: { terrain } }: State): SliderScale {
  const half = halfExtentOf(terrain);
  return logScale(terrain.cellMeters / 2, Math.ceil(length(half.x, half.z)));
}

const initialToolboxOn = memoByIdentity(stockToolboxOn);

function settingParam(param: Param<Toolbox>): Param<State> {
  const ofUi = within<{ toolbox: Toolbox }, 'toolbox'>('toolbox', param) as unknown as Param<UiState>;
  return {
    ...within<State, 'ui'>('ui', ofUi),
    ...(param.id.endsWith('.radius') && { slider: radiusScale }),
    ...(param.kind === 'number' && { initialIn: ({ level }: State) => param.read(initialToolboxOn(level.terrain)) }),
  } as Param<State>;
}

/** Each tool's own settings, such as `tool.raise.radius`. */
export const SETTING_PARAMS = TOOL_NAMES.flatMap(paramsOfTool).map(settingParam);

function chosenToolSettings({ toolbox, tool }: UiState): ToolSettings {
  return toolbox[tool] ?? USUAL_SETTINGS;
}

function chosenToolParam(name: (typeof BRUSH_SETTING_NAMES)[number]): NumberParam<State> {
  const template = SETTING_PARAMS.find(({ id }) => id === `tool.raise.${name}`) as NumberParam<State>;
  return {
    ...template,
    id: `brush.${name}`,
    read: ({ ui }) => chosenToolSettings(ui)[name],
    write(state, value) {
      const { ui } = state;
      const toolbox = { ...ui.toolbox, [ui.tool]: { ...chosenToolSettings(ui), [name]: value } };
      return { ...state, ui: { ...ui, toolbox } };
    },
  };
}

export function toolParams(tools: readonly Tool[]): Param<State>[] {
  return [toolParam(tools), SYMMETRY_PARAM, PEN_PARAM, ...SETTING_PARAMS, ...BRUSH_SETTING_NAMES.map(chosenToolParam)];
}
