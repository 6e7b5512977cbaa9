import { field, type NumberParam } from '../../../common/params';
import { CONTROL_LIMITS } from '../lab/ride-script';
import { STOCK_CONTROLS, type Controls } from '../ride/intent';
import { originInWords } from './cells';

type Key = keyof Controls;

function control(
  name: string,
  key: Key,
  label: string,
  unit: string,
  max: number,
  help: string,
): NumberParam<Controls> {
  const id = `stick.${name}`;
  return {
    kind: 'number',
    id,
    label,
    unit,
    help: `${help} ${originInWords(id)}`,
    min: 0,
    max,
    decimals: unit === '°' ? 0 : 2,
    initial: STOCK_CONTROLS[key],
    ...field<Controls, Key>(key),
  };
}

export const ANGLE_PARAMS: readonly NumberParam<Controls>[] = [
  control(
    'maxForward',
    'maxForwardDegrees',
    'Forward to',
    '°',
    180,
    'Max Forward Angle: up to here the stick counts as straight ahead.',
  ),
  control('maxLean', 'maxLeanDegrees', 'Lean to', '°', 180, 'Max Lean Turn Angle: up to here it is a lean turn.'),
  control('maxSteep', 'maxSteepDegrees', 'Steep to', '°', 180, 'Max Steep Turn Angle: up to here it is a steep turn.'),
  control(
    'minSteerBack',
    'minSteerBackDegrees',
    'Steer back from',
    '°',
    180,
    'Min Steer Back Angle: from here a mount that has stopped backs up and steers.',
  ),
  control(
    'minStraightBack',
    'minStraightBackDegrees',
    'Back from',
    '°',
    180,
    'Min Straight Back Angle: from here it brakes, and then backs up straight.',
  ),
];

export const CONTROL_PARAMS: readonly NumberParam<Controls>[] = [
  ...ANGLE_PARAMS,
  control(
    'steepFactor',
    'steepFactor',
    'Steep braking',
    '×',
    CONTROL_LIMITS.steepFactor.max,
    'Steep Turn Accel Rate Factor: a steep turn slows the mount by this times AccelToStationary.',
  ),
  control(
    'release',
    'releaseSeconds',
    'Release time',
    's',
    CONTROL_LIMITS.releaseSeconds.max,
    "Time Before Releasing Joystick: how long a gamepad's stick must rest in the middle to count as let go.",
  ),
];
