import { field, type NumberParam, type Param } from '../../common/params';

/** The panel's hold on the scripted units. */
export interface UnitControls {
  readonly patrols: boolean;
  readonly aimHeadingDegrees: number;
  readonly aimPitchDegrees: number;
}

export const INITIAL_UNIT_CONTROLS: UnitControls = { patrols: true, aimHeadingDegrees: 60, aimPitchDegrees: 15 };

function aimParam(
  key: 'aimHeadingDegrees' | 'aimPitchDegrees',
  limitDegrees: number,
): Omit<NumberParam<UnitControls>, 'id' | 'label' | 'help'> {
  const range = { min: -limitDegrees, max: limitDegrees, initial: INITIAL_UNIT_CONTROLS[key] };
  return { kind: 'number', unit: '°', decimals: 0, ...range, ...field<UnitControls, typeof key>(key) };
}

export const UNIT_CONTROL_PARAMS: readonly Param<UnitControls>[] = [
  {
    kind: 'switch',
    id: 'walker.patrols',
    label: 'Patrol by itself',
    help: 'Walk, halt, aim and fire in turn. Pressing a call-in takes over.',
    ...field<UnitControls, 'patrols'>('patrols'),
  },
  {
    id: 'walker.aimHeading',
    label: 'Aim heading',
    help: "The first argument of AimWeapon1. Positive is to the unit's left.",
    ...aimParam('aimHeadingDegrees', 180),
  },
  {
    id: 'walker.aimPitch',
    label: 'Aim pitch',
    help: 'The second argument of AimWeapon1. Positive is up.',
    ...aimParam('aimPitchDegrees', 60),
  },
];
