// The tools' parameters, and those of the vertex that is being typed.
import { InputError } from '../../common/errors';
import { length } from '../../common/maths';
import { memoByIdentity } from '../../common/memo';
import { logScale, within, type NumberParam, type Param, type SliderScale } from '../../common/params';
import { PLACE_PARAMS } from '../../placement/core';
import {
  halfExtentOf,
  MAX_HEIGHT_METERS,
  paramsOfTool,
  setVertex,
  SYMMETRIES,
  TOOL_NAMES,
  TOOLS,
  valueAt,
  WARCRAFT_UNITS_PER_METER,
  type Symmetry,
  type Terrain,
  type Tool,
} from '../../terrain/core';
import { fitUi } from '../fit-ui';
import type { State } from '../store';
import { INITIAL_UI, type UiState } from '../ui-state';

const labelsOf = (specs: Record<string, { label: string }>): Record<string, string> =>
  Object.fromEntries(Object.entries(specs).map(([name, { label }]) => [name, label]));

const CHOICES: readonly Param<UiState>[] = [
  {
    kind: 'choice',
    id: 'brush.tool',
    label: 'Tool',
    help: 'What the left button does in Sculpt mode.',
    choices: labelsOf(TOOLS),
    read: ({ tool }) => tool,
    write: (ui, tool) => (tool === ui.tool ? ui : { ...ui, tool: tool as Tool, path: null }),
  },
  {
    kind: 'choice',
    id: 'brush.symmetry',
    initial: 'none',
    label: 'Symmetry',
    help: "Every tool repeats about the level's centre. Y switches it on and off.",
    choices: labelsOf(SYMMETRIES),
    read: ({ symmetry }) => symmetry,
    write: (ui, name) => ({
      ...ui,
      symmetry: name as Symmetry,
      lastSymmetry: name === 'none' ? ui.lastSymmetry : (name as Symmetry),
    }),
  },
  {
    kind: 'choice',
    id: 'brush.pen',
    initial: 'strength',
    label: 'Pen pressure',
    help: "What a pen's pressure drives. It sets the height of a stamp and the width of a path unless it is off.",
    choices: { strength: 'Strength', radius: 'Radius', off: 'Off' },
    read: ({ pen }) => pen,
    write: (ui, pen) => ({ ...ui, pen: pen as UiState['pen'] }),
  },
];

/** From half a cell to a brush that covers the whole level from its centre. */
function radiusScale({ level: { terrain } }: State): SliderScale {
  const half = halfExtentOf(terrain);
  return logScale(terrain.cellMeters / 2, Math.ceil(length(half.x, half.z)));
}

/** The tools' first settings suit cells of 2 m. */
const freshUiOn = memoByIdentity((terrain: Terrain) => fitUi(INITIAL_UI, { cellMeters: 2 }, terrain));

const OWN: readonly Param<State>[] = [
  ...CHOICES,
  ...TOOL_NAMES.flatMap(paramsOfTool).map((param) => within<UiState, 'toolbox'>('toolbox', param)),
  ...PLACE_PARAMS.map((param) => within<UiState, 'place'>('place', param)),
].map(
  (param) =>
    ({
      ...within<State, 'ui'>('ui', param),
      ...(param.id.endsWith('.radius') && { slider: radiusScale }),
      ...(param.kind === 'number' && { initialIn: ({ level }: State) => param.read(freshUiOn(level.terrain)) }),
    }) as Param<State>,
);

/** The ids of what is remembered from one visit to the next. */
export const TOOL_IDS = OWN.map(({ id }) => id);

/** `brush.radius` and the like stand for the setting of whichever tool is in hand. */
function ofToolInHand(key: 'radius' | 'strength' | 'falloff'): NumberParam<State> {
  const model = OWN.find(({ id }) => id === `tool.raise.${key}`) as NumberParam<State>;
  return {
    ...model,
    id: `brush.${key}`,
    read: ({ ui }) => ui.toolbox[ui.tool][key],
    write(state, value) {
      const { tool, toolbox } = state.ui;
      return { ...state, ui: { ...state.ui, toolbox: { ...toolbox, [tool]: { ...toolbox[tool], [key]: value } } } };
    },
  };
}

function vertexHeight(id: string, label: string, unit: string, perMeter: number): NumberParam<State> {
  return {
    kind: 'number',
    id,
    label,
    help: 'The height of the chosen vertex.',
    initial: 0,
    unit,
    min: -MAX_HEIGHT_METERS * perMeter,
    max: MAX_HEIGHT_METERS * perMeter,
    decimals: perMeter === 1 ? 3 : 2,
    slider: false,
    read: ({ level, ui: { vertex } }) =>
      vertex ? valueAt(level.terrain.heightMeters, vertex.column, vertex.row) * perMeter : 0,
    write(state, value) {
      const { level, ui } = state;
      if (!ui.vertex) throw new InputError(`${id} needs a vertex. Click one with the Vertex tool.`);
      const terrain = setVertex(level.terrain, ui.vertex, value / perMeter, ui.symmetry);
      return terrain === level.terrain ? state : { ...state, level: { ...level, terrain } };
    },
  };
}

export const TOOL_PARAMS: readonly Param<State>[] = [
  ...OWN,
  ...(['radius', 'strength', 'falloff'] as const).map(ofToolInHand),
  vertexHeight('vertex.height', 'Height', 'm', 1),
  vertexHeight('vertex.units', 'In Warcraft units', 'u', WARCRAFT_UNITS_PER_METER),
];
