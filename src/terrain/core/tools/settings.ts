// The settings that a terrain tool remembers, and the parameters that several tools share.
import {
  field,
  linearScale,
  logScale,
  toggle,
  type ChoiceParam,
  type NumberParam,
  type Param,
} from '../../../common/params';
import type { Material } from '../paint';
import { MAX_HEIGHT_METERS } from '../terrain';
import type { CliffAction } from '../warcraft/actions';
import { TALUS_DEGREES } from './brushes';
import type { StockStamp } from './stamp';

/**
 * Every tool has all of these, and shows those that it uses. The names are parts of parameter ids, so they carry no
 * units: metres and degrees.
 */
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
  readonly ownLayer: boolean;
  readonly width: number;
  readonly shoulder: number;
  readonly depth: number;
  readonly action: CliffAction;
  readonly square: boolean;
  /** Counts in a Warcraft map's list of tiles, from 0. */
  readonly tile: number;
}

export type SettingName = keyof ToolSettings;

export const USUAL_SETTINGS: ToolSettings = {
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
  ownLayer: false,
  width: 8,
  shoulder: 8,
  depth: 2,
  action: 'raise',
  square: false,
  tile: 0,
};

export function numberSetting(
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

export function choiceSetting(
  key: 'material' | 'image' | 'action',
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
export const LENGTHS: [number, number] = [0.01, 1e6];
export const HEIGHTS: [number, number] = [-MAX_HEIGHT_METERS, MAX_HEIGHT_METERS];

export const RADIUS = numberSetting(
  'radius',
  'Radius',
  'm',
  [RADIUS_RANGE.min, RADIUS_RANGE.max],
  'How far it reaches.',
  [1, 500],
);
const STRENGTH = numberSetting('strength', 'Strength', '', [0.01, 1], 'How fast it works.');
export const FALLOFF = numberSetting(
  'falloff',
  'Falloff',
  '',
  [0.05, 1],
  'The share of the radius over which it fades out. The dashed ring marks half strength.',
);
export const SQUARE: Param<ToolSettings> = toggle(
  'square',
  'Square',
  'A square brush leaves straight edges, which ramps need.',
  'square',
);
export const BRUSH = [RADIUS, STRENGTH, FALLOFF];
export const ownLayer = (help: string): Param<ToolSettings> => toggle('ownLayer', 'Own layer', help, 'ownLayer');
export const WIDTH = numberSetting('width', 'Width', 'm', LENGTHS, 'From edge to edge.', [1, 200]);
export const SHOULDER = numberSetting(
  'shoulder',
  'Shoulder',
  'm',
  [0, 1e6],
  'How far past its edge it blends into the ground.',
  [1, 200],
);
export const typedHeight = (label: string): Param<ToolSettings>[] => [
  toggle(
    'typed',
    `Typed ${label.toLowerCase()}`,
    'Use the number below. Otherwise each stroke takes the ground where it begins.',
    'typed',
  ),
  {
    ...numberSetting(
      'height',
      label,
      'm',
      HEIGHTS,
      'Ctrl or Cmd click with Flatten takes it from the ground.',
      [-20, 120],
    ),
    write: (settings: ToolSettings, height: number) => ({ ...settings, height, typed: true }),
  },
];
