import { field, toggle, type Param } from '../../../common/params';
import type { Look } from '../ride/camera';
import type { TableKind } from '../tables/tables';

export const LAB_TABS = { speed: 'Speed', tables: 'Tables', stick: 'Stick', replay: 'Replay' };
export type LabTab = keyof typeof LAB_TABS;

export interface RideUi {
  readonly look: Look;
  /** Whether the stick in use is a gamepad's rather than the keys. */
  readonly isGamepad: boolean;
  readonly tab: LabTab | 'none';
  readonly table: TableKind;
  readonly showsCircles: boolean;
  readonly showsHitBoxes: boolean;
  readonly damage: number;
}

export const LOOK_AHEAD: Look = { lookYawDegrees: 0, lookPitchDegrees: 0 };

export const INITIAL_RIDE_UI: RideUi = {
  look: LOOK_AHEAD,
  isGamepad: false,
  tab: 'none',
  table: 'rates',
  showsCircles: false,
  showsHitBoxes: false,
  damage: 30,
};

export const RIDE_UI_PARAMS: readonly Param<RideUi>[] = [
  {
    kind: 'choice',
    id: 'ride.lab',
    label: 'Lab',
    help: 'What the card under the ride shows.',
    choices: { ...LAB_TABS, none: 'Nothing' },
    read: ({ tab }) => tab,
    write: (ui, tab) => ({ ...ui, tab: tab as RideUi['tab'] }),
  },
  toggle(
    'ride.circles',
    'Turning circles',
    "Draws a full lean turn at each mode's top speed on the ground, and where the mount would stop.",
    'showsCircles',
  ),
  toggle(
    'ride.hitBoxes',
    'Hit boxes',
    "Draws the snowplow, the weapon's box and the dummies' bodies.",
    'showsHitBoxes',
  ),
  {
    kind: 'number',
    id: 'ride.damage',
    label: 'Test blow',
    help: 'The damage that Hit rider and Hit mount deal. Endurance is 100.',
    unit: 'points',
    min: 0,
    max: 500,
    decimals: 0,
    initial: INITIAL_RIDE_UI.damage,
    ...field<RideUi, 'damage'>('damage'),
  },
];
