// The terrain tools: each one's name, key and help, and the settings that it shows.
import { within, type Param } from '../../../common/params';
import type { ForPurposes } from '../../../common/purpose';
import { CLIFF_ACTIONS } from '../warcraft/actions';
import {
  BRUSH,
  choiceSetting,
  FALLOFF,
  HEIGHTS,
  LENGTHS,
  numberSetting,
  ownLayer,
  RADIUS,
  SHOULDER,
  SQUARE,
  typedHeight,
  USUAL_SETTINGS,
  WIDTH,
  type SettingName,
  type ToolSettings,
} from './settings';

export interface ToolSpec extends ForPurposes {
  readonly label: string;
  readonly key: string;
  readonly help: string;
  readonly params: readonly Param<ToolSettings>[];
  readonly initial?: Partial<ToolSettings>;
}

const EROSION_LAYER = ownLayer(
  'It starts a layer that can be hidden, faded or removed, and stays on it while that is chosen.',
);

export const TOOLS = {
  raise: { label: 'Raise', key: '1', help: 'Drag to build the ground up.', params: BRUSH },
  lower: { label: 'Lower', key: '2', help: 'Drag to dig.', params: BRUSH },
  smooth: { label: 'Smooth', key: '3', help: 'Drag to soften the ground.', params: BRUSH },
  flatten: {
    label: 'Flatten',
    key: '4',
    help: 'Drag to level to where you began, or to a typed height.',
    params: [...BRUSH, ...typedHeight('Height')],
  },
  noise: {
    label: 'Noise',
    key: '5',
    help: 'Drag to roughen the ground.',
    params: [...BRUSH, numberSetting('size', 'Bump width', 'm', LENGTHS, 'The width of the largest bumps.', [2, 400])],
    initial: { radius: 24, size: 16 },
  },
  terrace: {
    label: 'Terrace',
    key: '6',
    help: 'Drag to cut slopes into steps.',
    purposes: ['any', 'spring'],
    params: [
      ...BRUSH,
      numberSetting('size', 'Step height', 'm', LENGTHS, 'The rise from one terrace to the next.', [0.5, 100]),
    ],
    initial: { radius: 24, size: 6, falloff: 0.6 },
  },
  cliff: {
    label: 'Cliff',
    key: '6',
    help: "The game's own cliff layers, ramps and water.",
    purposes: ['warcraft'],
    params: [
      choiceSetting(
        'action',
        'Makes',
        'What a drag with the Cliff tool does.',
        Object.fromEntries(Object.entries(CLIFF_ACTIONS).map(([action, { label }]) => [action, label])),
      ),
      RADIUS,
      SQUARE,
    ],
    initial: { radius: 6, square: true },
  },
  stamp: {
    label: 'Stamp',
    key: '7',
    help: 'Press to add an image as heights, and drag to move it.',
    params: [
      choiceSetting('image', 'Image', 'Black adds nothing, and white the full height.', {
        peak: 'Peak',
        mesa: 'Mesa',
        volcano: 'Volcano',
        own: 'Your image',
      }),
      RADIUS,
      numberSetting('height', 'Height', 'm', HEIGHTS, 'What white adds.', [1, 2000]),
      numberSetting('heading', 'Turn', '°', [-180, 180], 'Clockwise from north.'),
      { ...FALLOFF, label: 'Edge fade', help: 'How far in from its edge it fades out.' },
      ownLayer('Each stamp starts a layer, which can be hidden, faded or removed.'),
    ],
    initial: { radius: 48, height: 30, falloff: 0.25 },
  },
  vertex: {
    label: 'Vertex',
    key: '8',
    help: 'Click one vertex, press Enter and type its height. Or drag it up and down.',
    params: [],
  },
  ramp: { label: 'Ramp', key: '9', help: 'Click its foot and then its top.', params: [WIDTH, SHOULDER] },
  road: {
    label: 'Road',
    key: '0',
    help: 'Click to add points, and Enter to finish. Click a path to change it.',
    params: [WIDTH, SHOULDER],
    initial: { width: 6 },
  },
  river: {
    label: 'River',
    key: 'U',
    help: 'Click to add points, and Enter to finish. Or Shift click a slope, and it finds its own way down.',
    params: [WIDTH, SHOULDER, numberSetting('depth', 'Depth', 'm', LENGTHS, 'From its banks to its bed.', [0.2, 50])],
    initial: { width: 12, shoulder: 10 },
  },
  hydraulic: {
    label: 'Hydraulic erosion',
    key: 'H',
    help: 'Drag to let rain cut gullies and lay fans below them.',
    params: [...BRUSH, EROSION_LAYER],
    initial: { radius: 48, falloff: 0.5 },
  },
  thermal: {
    label: 'Thermal erosion',
    key: 'T',
    help: 'Drag to let steep ground slide into scree.',
    params: [
      ...BRUSH,
      numberSetting('talus', 'Rests at', '°', [1, 80], 'The steepest slope that stays standing.'),
      EROSION_LAYER,
    ],
    initial: { radius: 32, falloff: 0.5 },
  },
  paint: {
    label: 'Paint',
    key: 'P',
    help: 'Drag to paint over the automatic ground.',
    purposes: ['any', 'spring'],
    params: [
      choiceSetting('material', 'Material', 'Ctrl or Cmd wears paint off.', {
        grass: 'Grass',
        dirt: 'Dirt',
        rock: 'Rock',
        sand: 'Sand',
        snow: 'Snow',
        extra1: 'Sixth material',
        extra2: 'Seventh material',
        extra3: 'Eighth material',
      }),
      ...BRUSH,
    ],
    initial: { radius: 8, strength: 0.8, falloff: 0.6 },
  },
  tiles: {
    label: 'Tiles',
    key: 'P',
    help: "Drag to paint one of the map's own tiles.",
    purposes: ['warcraft'],
    params: [
      { ...numberSetting('tile', 'Tile', '', [0, 63], "Its place in the map's list of tiles, from 0."), decimals: 0 },
      RADIUS,
      { ...SQUARE, help: 'A square brush, in place of a round one.' },
    ],
    initial: { radius: 4 },
  },
  water: {
    label: 'Water',
    key: 'O',
    help: 'Click the side of a hollow to fill it to there. Ctrl or Cmd click drains a lake.',
    params: [
      { ...RADIUS, label: 'Reach', help: 'How far a click looks for a hollow or a lake, if it is not on one.' },
      ...typedHeight('Level'),
    ],
    initial: { radius: 24 },
  },
} as const satisfies Record<string, ToolSpec>;

export type Tool = keyof typeof TOOLS;
export const TOOL_NAMES = Object.keys(TOOLS) as Tool[];
export type Toolbox = Readonly<Record<Tool, ToolSettings>>;

export const INITIAL_TOOLBOX = Object.fromEntries(
  TOOL_NAMES.map((tool) => [tool, { ...USUAL_SETTINGS, ...(TOOLS[tool] as ToolSpec).initial }]),
) as Toolbox;

/** Their ids are `tool.raise.radius` and the like. */
export function paramsOfTool(tool: Tool): Param<Toolbox>[] {
  return TOOLS[tool].params.map((param) => {
    const withFullId = {
      ...param,
      id: `tool.${tool}.${param.id}`,
      initial: INITIAL_TOOLBOX[tool][param.id as SettingName],
    };
    return within<Toolbox, Tool>(tool, withFullId as Param<ToolSettings>);
  });
}
