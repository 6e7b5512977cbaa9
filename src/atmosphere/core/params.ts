import { clamp } from '../../common/maths';
import { field, logScale, type NumberParam, type SliderScale } from '../../common/params';
import {
  depthUnitsOf,
  frustumValueOf,
  LOOK_RANGES,
  NEAR_UNITS,
  ONI_UNITS_PER_METER,
  type Look,
  type LookKey,
} from './fog';
import { DAYLIGHT } from './looks';

const NEAR_METERS = NEAR_UNITS / ONI_UNITS_PER_METER;
const METRIC = { unit: 'm', perUnit: 1 / ONI_UNITS_PER_METER };

/** `key` is the field of the look that the parameter sets, even if the parameter shows it in another unit. */
type LookParam = NumberParam<Look> & { readonly key?: LookKey };

function stored(key: LookKey): Pick<LookParam, 'kind' | 'key' | 'min' | 'max' | 'initial' | 'read' | 'write'> {
  return { kind: 'number', key, ...LOOK_RANGES[key], initial: DAYLIGHT[key], ...field<Look, typeof key>(key) };
}

/** Even in the logarithm of the distance, which gives 0.9 to 1 about seven tenths of the travel. */
function frustumScale({ farUnits }: Look): SliderScale {
  const depths = logScale(NEAR_UNITS, farUnits);
  return {
    toTravel: (value) => depths.toTravel(depthUnitsOf(value, farUnits)),
    fromTravel: (travel) => frustumValueOf(depths.fromTravel(travel), farUnits),
  };
}

function colourParam(key: 'red' | 'green' | 'blue', label: string): LookParam {
  const help = `gl_fog_${key}: the ${key} of the fog, as displayed.`;
  return { id: `fog.${key}`, label, help, unit: '', decimals: 3, ...stored(key) };
}

function planeParams(key: 'start' | 'end', label: string, meaning: string): LookParam[] {
  const frustum = stored(key);
  return [
    {
      id: `fog.${key}`,
      label,
      keywords: 'haze mist density distance atmosphere',
      help: `gl_fog_${key}: ${meaning}, from 0 at the near plane to 1 at the far one. An end below the start inverts the fog.`,
      unit: '',
      decimals: 6,
      slider: frustumScale,
      ...frustum,
    },
    {
      kind: 'number',
      key,
      id: `fog.${key}Meters`,
      label: `${label} depth`,
      help: `The same plane in metres along the view axis, up to the far plane. As in Oni, fog follows depth and not distance, so it shifts as the camera turns.`,
      unit: 'm',
      keepsMeters: true,
      decimals: 2,
      slider: false,
      initialIn: ({ farUnits }) => depthUnitsOf(DAYLIGHT[key], farUnits) / ONI_UNITS_PER_METER,
      min: NEAR_METERS,
      max: LOOK_RANGES.farUnits.max / ONI_UNITS_PER_METER,
      read: (look) => depthUnitsOf(look[key], look.farUnits) / ONI_UNITS_PER_METER,
      write: (look, meters) =>
        frustum.write!(look, clamp(frustumValueOf(meters * ONI_UNITS_PER_METER, look.farUnits), 0, 1)),
    },
  ];
}

export const LOOK_PARAMS: readonly LookParam[] = [
  ...planeParams('start', 'Fog start', 'where the fog begins'),
  ...planeParams('end', 'Fog end', 'where the fog is full'),
  colourParam('red', 'Red'),
  colourParam('green', 'Green'),
  colourParam('blue', 'Blue'),
  {
    id: 'frustum.fov',
    label: 'Vertical FOV',
    keywords: 'field of view lens camera angle focal length',
    help: 'gs_fov_set: the angle between the top and the bottom of the view.',
    unit: '°',
    decimals: 2,
    ...stored('fovDegrees'),
  },
  {
    id: 'frustum.far',
    label: 'Far plane',
    keywords: 'draw view distance clip clipping',
    help: 'gs_farclipplane_set: nothing is drawn past it. In Oni units, ten to the metre. The fog planes move with it.',
    unit: 'u',
    decimals: 0,
    metric: METRIC,
    slider: () => logScale(50, 100_000),
    ...stored('farUnits'),
  },
  {
    kind: 'number',
    id: 'frustum.near',
    label: 'Near plane',
    help: 'Oni fixes it at 4 units.',
    unit: 'u',
    decimals: 0,
    metric: METRIC,
    slider: false,
    min: NEAR_UNITS,
    max: NEAR_UNITS,
    read: () => NEAR_UNITS,
  },
];
