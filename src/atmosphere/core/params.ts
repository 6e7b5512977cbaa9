import { clamp } from '../../common/maths';
import { field, logScale, type NumberParam, type SliderScale } from '../../common/params';
import { numberIn, v } from '../../common/schema';
import type { Section } from '../../common/section';
import { DAYLIGHT, depthUnitsOf, frustumValueOf, NEAR_UNITS, ONI_UNITS_PER_METER, type Atmosphere } from './fog';

const UNIT_RANGE = { min: 0, max: 1 };
const FOV_RANGE = { min: 1, max: 179 };
const FAR_RANGE = { min: 5, max: 1_000_000 };
const NEAR_METERS = NEAR_UNITS / ONI_UNITS_PER_METER;
const METRIC = { unit: 'm', perUnit: 1 / ONI_UNITS_PER_METER };

type AtmosphereParam = NumberParam<Atmosphere>;

function stored(key: keyof Atmosphere): Pick<AtmosphereParam, 'kind' | 'initial' | 'read' | 'write'> {
  return { kind: 'number', initial: DAYLIGHT[key], ...field<Atmosphere, typeof key>(key) };
}

/** Even in the logarithm of the distance, which gives 0.9 to 1 about seven tenths of the travel. */
function frustumScale({ farUnits }: Atmosphere): SliderScale {
  const depths = logScale(NEAR_UNITS, farUnits);
  return {
    toTravel: (value) => depths.toTravel(depthUnitsOf(value, farUnits)),
    fromTravel: (travel) => frustumValueOf(depths.fromTravel(travel), farUnits),
  };
}

function colourParam(key: 'red' | 'green' | 'blue', label: string): AtmosphereParam {
  const help = `gl_fog_${key}: the ${key} of the fog, as displayed.`;
  return { id: `fog.${key}`, label, help, unit: '', decimals: 3, ...UNIT_RANGE, ...stored(key) };
}

function planeParams(key: 'start' | 'end', label: string, meaning: string): AtmosphereParam[] {
  const frustum = stored(key);
  return [
    {
      id: `fog.${key}`,
      label,
      help: `gl_fog_${key}: ${meaning}, from 0 at the near plane to 1 at the far one. An end below the start inverts the fog.`,
      unit: '',
      decimals: 6,
      slider: frustumScale,
      ...UNIT_RANGE,
      ...frustum,
    },
    {
      kind: 'number',
      id: `fog.${key}Meters`,
      label: `${label} depth`,
      help: `The same plane in metres along the view axis, up to the far plane. As in Oni, fog follows depth and not distance, so it shifts as the camera turns.`,
      unit: 'm',
      decimals: 2,
      slider: false,
      min: NEAR_METERS,
      max: FAR_RANGE.max / ONI_UNITS_PER_METER,
      read: (air) => depthUnitsOf(air[key], air.farUnits) / ONI_UNITS_PER_METER,
      write: (air, meters) =>
        frustum.write!(air, clamp(frustumValueOf(meters * ONI_UNITS_PER_METER, air.farUnits), 0, 1)),
    },
  ];
}

export const ATMOSPHERE_PARAMS: readonly AtmosphereParam[] = [
  ...planeParams('start', 'Fog start', 'where the fog begins'),
  ...planeParams('end', 'Fog end', 'where the fog is full'),
  colourParam('red', 'Red'),
  colourParam('green', 'Green'),
  colourParam('blue', 'Blue'),
  {
    id: 'frustum.fov',
    label: 'Vertical FOV',
    help: 'gs_fov_set: the angle between the top and the bottom of the view.',
    unit: '°',
    decimals: 2,
    ...FOV_RANGE,
    ...stored('fovDegrees'),
  },
  {
    id: 'frustum.far',
    label: 'Far plane',
    help: 'gs_farclipplane_set: nothing is drawn past it. In Oni units, ten to the metre. The fog planes move with it.',
    unit: 'u',
    decimals: 0,
    metric: METRIC,
    slider: () => logScale(50, 100_000),
    ...FAR_RANGE,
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

const share = numberIn(UNIT_RANGE);
const schema = v.object({
  red: share,
  green: share,
  blue: share,
  start: share,
  end: share,
  fovDegrees: numberIn(FOV_RANGE),
  farUnits: numberIn(FAR_RANGE),
});

export const ATMOSPHERE_SECTION: Section<Atmosphere> = {
  version: 1,
  write: (atmosphere) => ({ data: atmosphere }),
  read: (source) => source.data(schema),
};
