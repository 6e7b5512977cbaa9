// The fields of whatever is selected. Of several, they show the middle or the first, and all follow a change together.
import { InputError } from '../../common/errors';
import { wrapAngle, type Place, type Stance } from '../../common/maths';
import { linearScale, logScale, type NumberParam, type Param } from '../../common/params';
import { FLIGHT_PURPOSES } from '../../common/purpose';
import {
  movedItem,
  purposeOf,
  selectedOfKind,
  stanceOf,
  withItem,
  withItems,
  type Level,
  type PlacedThing,
  type State,
} from '../../store';
import { halfExtentOf, MAP_TREE_SCALE, WARCRAFT_UNITS_PER_METER, warcraftPlaceOf } from '../../terrain/core';
import {
  BOX_METERS_RANGE,
  FLY_OVER_RANGE,
  heightOf,
  LIFT_METERS_RANGE,
  PROP_SCALE_RANGE,
  withField,
  type Prop,
} from '../core';
import { BOX, DEFAULT_BOX_SIZE } from './box';
import { editableIn, middleOf, propsIn } from './extent';
import { withImagesFollowing } from './images';
import { asProp } from './prop';
import { thingsToEdit } from './selection-edits';
import { lifted, scaled, shifted, turned, withPropsChanged } from './transform';

type Things = readonly PlacedThing[];
type Details = Omit<NumberParam<State>, 'kind' | 'read' | 'write'>;

/** The fields are about what a change would reach, or else about what is locked. */
function thingsShownIn({ ui: { selection } }: State): Things {
  return editableIn(selection).length > 0 ? editableIn(selection) : selection;
}

function firstPropOf(things: Things): Prop | undefined {
  const [first] = propsIn(things);
  return first && asProp(first);
}

function withChange(state: State, change: (things: Things, level: Level) => Things): State {
  const level = withItems(state.level, change(thingsToEdit(state), state.level));
  return { ...state, level: withImagesFollowing(state, level) };
}

function stanceParam(
  key: keyof Stance,
  details: Details,
  read: (things: Things) => number,
  change: (level: Level, things: Things, by: number) => Things,
): NumberParam<State> {
  return {
    kind: 'number',
    initial: 0,
    ...details,
    read: (state) => (state.ui.selection.length > 0 ? read(thingsShownIn(state)) : 0),
    write: (state, value) =>
      withChange(state, (things, level) => {
        if (value === read(things)) return things;
        if (things.length > 1) return change(level, things, value - read(things));
        // One thing takes the very value, which adding a difference might round.
        return things.map((thing) => ({
          ...thing,
          item: movedItem(level, thing.item, { ...stanceOf(thing.item), [key]: value }),
        }));
      }),
  };
}

/** `read` and `write` for a field that only props have. */
function propField<Value>(
  absent: Value,
  read: (prop: Prop) => Value | undefined,
  change: (things: Things, value: Value, first: Prop, level: Level) => Things,
): { read: (state: State) => Value; write: (state: State, value: Value) => State } {
  return {
    read(state) {
      const first = firstPropOf(thingsShownIn(state));
      return (first && read(first)) ?? absent;
    },
    write: (state, value) =>
      withChange(state, (things, level) => {
        const first = firstPropOf(things);
        if (!first) throw new InputError('No prop is selected.');
        return change(things, value, first, level);
      }),
  };
}

function boxParam(label: string, key: keyof typeof DEFAULT_BOX_SIZE): Param<State> {
  return {
    kind: 'number',
    id: `selection.${label.toLowerCase()}`,
    label,
    help: 'The square handles on the box change it too.',
    unit: 'm',
    ...BOX_METERS_RANGE,
    initial: DEFAULT_BOX_SIZE[key],
    decimals: 2,
    slider: () => logScale(0.5, 200),
    read: (state) => selectedOfKind(state, BOX)?.item[key] ?? 0,
    write(state, value) {
      const selected = selectedOfKind(state, BOX);
      if (!selected) throw new InputError('No box is selected.');
      return { ...state, level: withItem(state.level, selected, { ...selected.item, [key]: value }) };
    },
  };
}

/** A prop's own fly-over height begins as its height. */
function ownFlyOverUnitsOf({ placement }: Level, prop: Prop): number {
  const units = Math.round(heightOf(placement, prop) * WARCRAFT_UNITS_PER_METER);
  return prop.flyOverUnits ?? Math.min(Math.max(units, 0), FLY_OVER_RANGE.max);
}

/** A Warcraft map's tree shows the size that it has in the game. */
function sizeOf({ scale, mapType }: Prop): number {
  return mapType === undefined ? scale : scale / MAP_TREE_SCALE;
}

const POSITION = { unit: 'm', min: -1e9, max: 1e9, decimals: 2, slider: false } as const;
const FROM_CENTRE = { ...POSITION, help: "From the level's centre.", purposes: ['any'] } as const;

const EAST = stanceParam(
  'x',
  { id: 'selection.east', label: 'East (x)', ...FROM_CENTRE },
  (things) => middleOf(things).x,
  (level, things, x) => shifted(level, things, { x, z: 0 }),
);
const SOUTH = stanceParam(
  'z',
  { id: 'selection.south', label: 'South (z)', ...FROM_CENTRE },
  (things) => middleOf(things).z,
  (level, things, z) => shifted(level, things, { x: 0, z }),
);

/** Where the game's coordinates are zero. Spring's start from the north-west corner. */
function gameOriginOf(level: Level): Place {
  if (purposeOf(level) !== 'warcraft') {
    const half = halfExtentOf(level.terrain);
    return { x: -half.x, z: -half.z };
  }
  const centre = warcraftPlaceOf(level.terrain, { x: 0, z: 0 });
  return { x: -centre.x / WARCRAFT_UNITS_PER_METER, z: centre.y / WARCRAFT_UNITS_PER_METER };
}

/** East or South as the game and the status line count it. With a `sign` of -1 it runs the other way. */
function gameParam(axis: keyof Place, sign: 1 | -1, details: Pick<Details, 'id' | 'label' | 'purposes'>): Param<State> {
  const fromCentre = axis === 'x' ? EAST : SOUTH;
  return {
    kind: 'number',
    ...POSITION,
    ...details,
    help: "In the map's own coordinates, as in the status line.",
    initialIn: ({ level }) => -sign * gameOriginOf(level)[axis],
    read: (state) => sign * (fromCentre.read(state) - gameOriginOf(state.level)[axis]),
    write: (state, meters) => fromCentre.write!(state, gameOriginOf(state.level)[axis] + sign * meters),
  };
}

/** A level shows two of them, by what it is for. */
export const SELECTION_PLACE_PARAMS = [
  EAST,
  SOUTH,
  gameParam('x', 1, { id: 'selection.mapX', label: 'East (x)', purposes: ['warcraft', 'spring'] }),
  gameParam('z', -1, { id: 'selection.mapY', label: 'North (y)', purposes: ['warcraft'] }),
  gameParam('z', 1, { id: 'selection.mapZ', label: 'South (z)', purposes: ['spring'] }),
];

export const SELECTION_TILT_PARAM: Param<State> = {
  kind: 'switch',
  id: 'selection.tilt',
  label: 'Tilt to the ground',
  help: 'Leans the selected props with the slope under them.',
  initial: false,
  ...propField<boolean>(
    false,
    ({ isTilted }) => isTilted,
    (things, isOn) => withPropsChanged(things, (prop) => withField(prop, 'isTilted', isOn || undefined)),
  ),
};

export const SELECTION_PARAMS: readonly Param<State>[] = [
  ...SELECTION_PLACE_PARAMS,
  stanceParam(
    'headingDegrees',
    {
      id: 'selection.heading',
      label: 'Heading',
      help: 'Clockwise from north.',
      unit: '°',
      min: -180,
      max: 180,
      decimals: 0,
    },
    (things) => wrapAngle(stanceOf(things[0]!.item).headingDegrees, 360),
    turned,
  ),
  boxParam('Width', 'widthMeters'),
  boxParam('Depth', 'depthMeters'),
  boxParam('Height', 'heightMeters'),
  {
    kind: 'number',
    id: 'selection.size',
    label: 'Size',
    help: 'Several grow together, and so do the gaps between them.',
    unit: '×',
    ...PROP_SCALE_RANGE,
    initial: 1,
    decimals: 2,
    slider: () => logScale(0.1, 10),
    ...propField(1, sizeOf, (things, size, first, level) => scaled(level, things, size / sizeOf(first))),
  },
  {
    kind: 'number',
    id: 'selection.lift',
    label: 'Lift',
    help: 'Raises a prop off the ground, or sinks it in.',
    unit: 'm',
    ...LIFT_METERS_RANGE,
    initial: 0,
    decimals: 2,
    slider: () => linearScale(-5, 15),
    ...propField(
      0,
      ({ liftMeters }) => liftMeters,
      (things, meters, first) => lifted(things, meters - (first.liftMeters ?? 0)),
    ),
  },
  SELECTION_TILT_PARAM,
  {
    kind: 'switch',
    id: 'selection.solid',
    label: 'Solid',
    help: 'The selected props stop the horse and the rider, or carry them.',
    initial: true,
    ...propField<boolean>(
      true,
      ({ isPassable }) => !isPassable,
      (things, isSolid) => withPropsChanged(things, (prop) => withField(prop, 'isPassable', !isSolid || undefined)),
    ),
  },
  {
    kind: 'switch',
    id: 'selection.hasFlyOver',
    label: 'Own fly-over',
    purposes: FLIGHT_PURPOSES,
    help: 'Gives the selected props a fly-over height of their own.',
    initial: false,
    ...propField<boolean>(
      false,
      ({ flyOverUnits }) => flyOverUnits !== undefined,
      (things, isOn, _, level) =>
        withPropsChanged(things, (prop) =>
          withField(prop, 'flyOverUnits', isOn ? ownFlyOverUnitsOf(level, prop) : undefined),
        ),
    ),
  },
  {
    kind: 'number',
    id: 'selection.flyOver',
    label: 'Fly-over height',
    purposes: FLIGHT_PURPOSES,
    help: 'How far the selected props lift flyers, in Warcraft units.',
    unit: 'u',
    ...FLY_OVER_RANGE,
    decimals: 0,
    slider: () => linearScale(0, 1500),
    metric: { unit: 'm', perUnit: 1 / WARCRAFT_UNITS_PER_METER },
    // It shows no reset: the switch above it goes back to the height of the prop's kind.
    initialIn: (state) => firstPropOf(thingsShownIn(state))?.flyOverUnits ?? 0,
    ...propField(
      0,
      ({ flyOverUnits }) => flyOverUnits,
      (things, units) => withPropsChanged(things, (prop) => withField(prop, 'flyOverUnits', units)),
    ),
  },
];
