// The parameters of the flyer in focus, and of whatever is selected.
import { InputError } from '../../common/errors';
import { linearScale, logScale, type NumberParam, type Param } from '../../common/params';
import { flyerPose, FLYER_PARAMS, HOLD_RANGE, IN_WARCRAFT_UNITS, STOCK_FLYERS, type Flyer } from '../../flight/core';
import { BOX_METERS_RANGE } from '../../placement/core';
import { WARCRAFT_UNITS_PER_METER } from '../../terrain/core';
import { airspaceOf } from '../level';
import { flyerInFocus, selectedIn } from '../selection';
import type { State } from '../store';
import { movedItem, stanceOf, withItem, USUAL_BOX } from '../things';

function withFlyer(state: State, index: number | undefined, change: (flyer: Flyer) => Flyer): State {
  const before = state.level.flight.flyers[index ?? -1];
  if (index === undefined || !before)
    throw new InputError(`This level has no flyer${index === undefined ? '' : ` ${index + 1}`}.`);
  const flyer = change(before);
  return flyer === before ? state : { ...state, level: withItem(state.level, { kind: 'flyer', index }, flyer) };
}

function flyerParams(prefix: string, indexIn: (state: State) => number | undefined): NumberParam<State>[] {
  return FLYER_PARAMS.map(({ id, read, write, ...described }) => ({
    ...described,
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

/** The absolute height that the flyer in focus has now, in whole Warcraft units. */
export function presentHeightUnits(state: State): number {
  const { flyer, index = 0 } = flyerInFocus(state) ?? {};
  if (!flyer) return 0;
  return (
    flyer.holdUnits ??
    Math.round(
      flyerPose(airspaceOf(state.level), flyer, state.sim.flight[index]?.travelledMeters ?? 0).y *
        WARCRAFT_UNITS_PER_METER,
    )
  );
}

const HOLD_PARAMS: readonly Param<State>[] = [
  {
    kind: 'switch',
    id: 'flyer.holds',
    initial: false,
    label: 'Hold a height',
    help: 'Keep one absolute height, as a trigger would, and show the fly height that it has to set.',
    read: (state) => (flyerInFocus(state)?.flyer.holdUnits ?? null) !== null,
    write: (state, holds) =>
      withFlyer(state, focusIndex(state), (flyer) =>
        holds === (flyer.holdUnits !== null)
          ? flyer
          : { ...flyer, holdUnits: holds ? presentHeightUnits(state) : null },
      ),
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
    write: (state: State, holdUnits: number) =>
      withFlyer(state, focusIndex(state), (flyer) => (flyer.holdUnits === holdUnits ? flyer : { ...flyer, holdUnits })),
  },
];

const STANCE_FIELDS = { x: ['East', 'm', 1e9], z: ['South', 'm', 1e9], headingDegrees: ['Heading', '°', 180] } as const;
const BOX_FIELDS = { widthMeters: 'Width', depthMeters: 'Depth', heightMeters: 'Height' } as const;

const STANCE_PARAMS = (['x', 'z', 'headingDegrees'] as const).map((key): NumberParam<State> => {
  const [label, unit, limit] = STANCE_FIELDS[key];
  return {
    kind: 'number',
    id: `selection.${label.toLowerCase()}`,
    label,
    help: unit === 'm' ? "From the level's centre." : 'Clockwise from north. Also [ and ].',
    unit,
    initial: 0,
    min: -limit,
    max: limit,
    decimals: unit === 'm' ? 2 : 0,
    ...(unit === 'm' && { slider: false }),
    read(state) {
      const selected = selectedIn(state);
      return selected ? stanceOf(selected.item)[key] : 0;
    },
    write(state, value) {
      const selected = selectedIn(state);
      if (!selected) throw new InputError('Nothing is selected.');
      const item = movedItem(state.level, selected.item, { ...stanceOf(selected.item), [key]: value });
      return { ...state, level: withItem(state.level, selected, item) };
    },
  };
});

const BOX_PARAMS = (['widthMeters', 'depthMeters', 'heightMeters'] as const).map((key): NumberParam<State> => ({
  kind: 'number',
  id: `selection.${BOX_FIELDS[key].toLowerCase()}`,
  label: BOX_FIELDS[key],
  help: 'Also the square handles on the box.',
  unit: 'm',
  ...BOX_METERS_RANGE,
  initial: USUAL_BOX[key],
  decimals: 2,
  slider: () => logScale(0.5, 200),
  read(state) {
    const item = selectedIn(state)?.item;
    return item && 'widthMeters' in item ? item[key] : 0;
  },
  write(state, value) {
    const selected = selectedIn(state);
    if (selected?.kind !== 'box') throw new InputError('No box is selected.');
    return { ...state, level: withItem(state.level, selected, { ...selected.item, [key]: value }) };
  },
}));

const GIANT_PARAM: Param<State> = {
  kind: 'switch',
  id: 'selection.giant',
  initial: false,
  label: 'Giant',
  help: "A giant's knockback defence is too high for any mount, and it stands in the way.",
  read(state) {
    const item = selectedIn(state)?.item;
    return item !== undefined && 'isGiant' in item && item.isGiant;
  },
  write(state, isGiant) {
    const selected = selectedIn(state);
    if (selected?.kind !== 'dummy') throw new InputError('No dummy is selected.');
    return { ...state, level: withItem(state.level, selected, { ...selected.item, isGiant }) };
  },
};

export const THING_PARAMS: readonly Param<State>[] = [
  ...flyerParams('flyer', focusIndex),
  ...STOCK_FLYERS.flatMap((_, index) => flyerParams(`flyer.${index + 1}`, () => index)),
  ...HOLD_PARAMS,
  ...STANCE_PARAMS,
  ...BOX_PARAMS,
  GIANT_PARAM,
];
