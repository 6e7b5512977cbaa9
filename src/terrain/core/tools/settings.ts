// The terrain tools, and the settings that each remembers.
import {
  field,
  linearScale,
  logScale,
  within,
  type ChoiceParam,
  type NumberParam,
  type Param,
} from '../../../common/params';
import type { Material } from '../paint';
import { MAX_HEIGHT_METERS } from '../terrain';
import { TALUS_DEGREES } from './brushes';
import type { StockStamp } from './stamp';

/** Every tool has all of these, and shows the ones that it uses. */
export interface ToolSettings {
  readonly radius: number;
  readonly strength: number;
  readonly falloff: number;
  readonly size: number;
  readonly typed: boolean;
  readonly height: number;
  readonly talus: number;
  readonly material: Material;
  readonly image: StockStamp | 'own';
  readonly heading: number;
  readonly width: number;
  readonly shoulder: number;
  readonly depth: number;
}

export type SettingName = keyof ToolSettings;

const USUAL: ToolSettings = {
  radius: 14,
  strength: 0.5,
  falloff: 1,
  size: 10,
  typed: false,
  height: 0,
  talus: TALUS_DEGREES,
  material: 'dirt',
  image: 'peak',
  heading: 0,
  width: 8,
  shoulder: 8,
  depth: 2,
};

function number(
  key: SettingName,
  label: string,
  unit: string,
  [min, max]: [number, number],
  help: string,
  slider?: [number, number],
): NumberParam<ToolSettings> {
  const scale = slider && (slider[0] > 0 ? logScale(...slider) : linearScale(...slider));
  const decimals = unit === '°' ? 0 : 2;
  return {
    kind: 'number',
    id: key,
    label,
    unit,
    min,
    max,
    decimals,
    help,
    ...(scale && { slider: () => scale }),
    ...field<ToolSettings, 'size'>(key as 'size'),
  };
}

function choice(
  key: 'material' | 'image',
  label: string,
  help: string,
  choices: Record<string, string>,
): ChoiceParam<ToolSettings> {
  return {
    kind: 'choice',
    id: key,
    label,
    help,
    choices,
    read: (settings) => settings[key],
    write: (settings, value) => ({ ...settings, [key]: value }),
  };
}

export const RADIUS_RANGE = { min: 0.01, max: 1e9 };
const LENGTHS: [number, number] = [0.01, 1e6];
const HEIGHTS: [number, number] = [-MAX_HEIGHT_METERS, MAX_HEIGHT_METERS];

const RADIUS = number(
  'radius',
  'Radius',
  'm',
  [RADIUS_RANGE.min, RADIUS_RANGE.max],
  'How far it reaches. Also [ and ], or Shift with the wheel.',
  [1, 500],
);
const STRENGTH = number('strength', 'Strength', '', [0.01, 1], 'How fast it works. Also - and =.');
const FALLOFF = number(
  'falloff',
  'Falloff',
  '',
  [0.05, 1],
  'The share of the radius over which it fades out. The dashed ring marks half strength.',
);
const BRUSH = [RADIUS, STRENGTH, FALLOFF];
const WIDTH = number('width', 'Width', 'm', LENGTHS, 'From edge to edge. Also [ and ].', [1, 200]);
const SHOULDER = number(
  'shoulder',
  'Shoulder',
  'm',
  [0, 1e6],
  'How far past its edge it blends into the ground.',
  [1, 200],
);
const typedHeight = (label: string): Param<ToolSettings>[] => [
  {
    kind: 'switch',
    id: 'typed',
    label: `Typed ${label.toLowerCase()}`,
    help: 'Use the number below. Otherwise each stroke takes the ground where it begins.',
    ...field<ToolSettings, 'typed'>('typed'),
  },
  {
    ...number('height', label, 'm', HEIGHTS, 'Ctrl or Cmd click with Flatten takes it from the ground.', [-20, 120]),
    write: (settings: ToolSettings, height: number) => ({ ...settings, height, typed: true }),
  },
];

interface ToolSpec {
  readonly label: string;
  readonly key: string;
  readonly help: string;
  readonly params: readonly Param<ToolSettings>[];
  readonly initial?: Partial<ToolSettings>;
}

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
    params: [...BRUSH, number('size', 'Bump width', 'm', LENGTHS, 'The width of the largest bumps.', [2, 400])],
    initial: { radius: 24, size: 16 },
  },
  terrace: {
    label: 'Terrace',
    key: '6',
    help: 'Drag to cut slopes into steps.',
    params: [
      ...BRUSH,
      number('size', 'Step height', 'm', LENGTHS, 'The rise from one terrace to the next.', [0.5, 100]),
    ],
    initial: { radius: 24, size: 6, falloff: 0.6 },
  },
  stamp: {
    label: 'Stamp',
    key: '7',
    help: 'Press to add an image as heights, and drag to move it.',
    params: [
      choice('image', 'Image', 'Black adds nothing, and white the full height.', {
        peak: 'Peak',
        mesa: 'Mesa',
        volcano: 'Volcano',
        own: 'Your image',
      }),
      RADIUS,
      number('height', 'Height', 'm', HEIGHTS, 'What white adds.', [1, 2000]),
      number('heading', 'Turn', '°', [-180, 180], 'Clockwise from north.'),
      { ...FALLOFF, label: 'Edge fade', help: 'How far in from its edge it fades out.' },
    ],
    initial: { radius: 48, height: 30, falloff: 0.25 },
  },
  vertex: {
    label: 'Vertex',
    key: '8',
    help: 'Click one vertex and type its height, or drag it up and down.',
    params: [],
  },
  ramp: { label: 'Ramp', key: '9', help: 'Click its foot and then its top.', params: [WIDTH, SHOULDER] },
  road: {
    label: 'Road',
    key: '0',
    help: 'Click to add points and drag to move them. Enter applies it.',
    params: [WIDTH, SHOULDER],
    initial: { width: 6 },
  },
  river: {
    label: 'River',
    key: 'U',
    help: 'Click to add points and drag to move them. Enter applies it.',
    params: [WIDTH, SHOULDER, number('depth', 'Depth', 'm', LENGTHS, 'From its banks to its bed.', [0.2, 50])],
    initial: { width: 12, shoulder: 10 },
  },
  hydraulic: {
    label: 'Rain',
    key: 'H',
    help: 'Hydraulic erosion: drag to cut gullies and lay fans below them.',
    params: BRUSH,
    initial: { radius: 48, falloff: 0.5 },
  },
  thermal: {
    label: 'Crumble',
    key: 'T',
    help: 'Thermal erosion: drag to let steep ground slide into scree.',
    params: [...BRUSH, number('talus', 'Rests at', '°', [1, 80], 'The steepest slope that stays standing.')],
    initial: { radius: 32, falloff: 0.5 },
  },
  paint: {
    label: 'Paint',
    key: 'P',
    help: 'Drag to paint over the automatic ground.',
    params: [
      choice('material', 'Material', 'Ctrl or Cmd wears paint off.', {
        grass: 'Grass',
        dirt: 'Dirt',
        rock: 'Rock',
        sand: 'Sand',
      }),
      ...BRUSH,
    ],
    initial: { radius: 8, strength: 0.8, falloff: 0.6 },
  },
  water: {
    label: 'Water',
    key: 'O',
    help: 'Begin on the shore, and drag over a hollow to fill it to that level.',
    params: [RADIUS, ...typedHeight('Level')],
    initial: { radius: 24 },
  },
  inspect: { label: 'Explain', key: 'I', help: 'Click a fly node to see why it has its height.', params: [] },
} as const satisfies Record<string, ToolSpec>;

export type Tool = keyof typeof TOOLS;
export const TOOL_NAMES = Object.keys(TOOLS) as Tool[];
export type Toolbox = Readonly<Record<Tool, ToolSettings>>;

export const INITIAL_TOOLBOX = Object.fromEntries(
  TOOL_NAMES.map((tool) => [tool, { ...USUAL, ...(TOOLS[tool] as ToolSpec).initial }]),
) as Toolbox;

/** Their ids are `tool.raise.radius` and the like. */
export function paramsOfTool(tool: Tool): Param<Toolbox>[] {
  return TOOLS[tool].params.map((param) => {
    const own = { ...param, id: `tool.${tool}.${param.id}`, initial: INITIAL_TOOLBOX[tool][param.id as SettingName] };
    return within<Toolbox, Tool>(tool, own as Param<ToolSettings>);
  });
}
