// The parameters of the flyer in focus, and of the first few by number.
import { InputError } from '../../common/errors';
import { linearScale, type NumberParam, type Param } from '../../common/params';
import { withItem, type State } from '../../store';
import { WARCRAFT_UNITS_PER_METER } from '../../terrain/core';
import { FLYER_PARAMS, HOLD_RANGE, IN_WARCRAFT_UNITS, STOCK_FLYERS, type Flyer } from '../core';
import { flyerInFocus, presentPose } from './state';
import { FLYER_KIND } from './things';

function withFlyer(state: State, index: number | undefined, change: (flyer: Flyer) => Flyer): State {
  if (index === undefined) throw new InputError('This level has no flyer.');
  const before = state.level.flight.flyers[index];
  if (!before) throw new InputError(`This level has no flyer ${index + 1}.`);
  const flyer = change(before);
  return flyer === before ? state : { ...state, level: withItem(state.level, { kind: FLYER_KIND, index }, flyer) };
}

function flyerParams(prefix: string, indexIn: (state: State) => number | undefined): NumberParam<State>[] {
  return FLYER_PARAMS.map(({ id, read, write, ...described }) => ({
    ...(described as Omit<typeof described, 'restore' | 'waitsForEnter'>),
    id: `${prefix}.${id}`,
    slider: () => linearScale(0, 1500),
    initialIn: (state) => read({ ...STOCK_FLYERS[(indexIn(state) ?? 0) % STOCK_FLYERS.length]!, route: [] }),
    read(state) {
      const flyer = state.level.flight.flyers[indexIn(state) ?? -1];
      return flyer ? read(flyer) : 0;
    },
    write: (state, value) => withFlyer(state, indexIn(state), (flyer) => write!(flyer, value)),
  }));
}

const focusIndex = (state: State): number | undefined => flyerInFocus(state)?.index;

export function holdsHeight(state: State): boolean {
  return (flyerInFocus(state)?.flyer.holdUnits ?? null) !== null;
}

/** The absolute height that the flyer in focus has now, in whole Warcraft units. */
export function presentHeightUnits(state: State): number {
  const focus = flyerInFocus(state);
  if (!focus) return 0;
  const { flyer, index } = focus;
  return flyer.holdUnits ?? Math.round(presentPose(state, flyer, index).y * WARCRAFT_UNITS_PER_METER);
}

function withHold(state: State, holdUnits: number | null): State {
  return withFlyer(state, focusIndex(state), (flyer) =>
    flyer.holdUnits === holdUnits ? flyer : { ...flyer, holdUnits },
  );
}

const HOLD_PARAMS: readonly Param<State>[] = [
  {
    kind: 'switch',
    id: 'flyer.holds',
    initial: false,
    label: 'Hold a height',
    help: 'Keep one absolute height, as a trigger would, and show the fly height that it has to set.',
    read: holdsHeight,
    write: (state, holds) => withHold(state, holds ? presentHeightUnits(state) : null),
  },
  {
    id: 'flyer.hold',
    initialIn: ({ level }) => Math.round(level.terrain.shading.summitMeters * WARCRAFT_UNITS_PER_METER),
    label: 'Absolute height',
    help: 'The height above zero that the flyer keeps.',
    ...IN_WARCRAFT_UNITS,
    ...HOLD_RANGE,
    slider: ({ level: { terrain } }) =>
      linearScale(
        terrain.shading.valleyMeters * WARCRAFT_UNITS_PER_METER,
        terrain.shading.summitMeters * WARCRAFT_UNITS_PER_METER,
      ),
    read: (state) => flyerInFocus(state)?.flyer.holdUnits ?? 0,
    write: withHold,
  },
];

export const ALL_FLYER_PARAMS: readonly Param<State>[] = [
  ...flyerParams('flyer', focusIndex),
  ...STOCK_FLYERS.flatMap((_, index) => flyerParams(`flyer.${index + 1}`, () => index)),
  ...HOLD_PARAMS,
];
