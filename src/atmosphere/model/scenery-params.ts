// The scenery's place and size as numbers. The handles of Place mode change the same prop.
import { InputError } from '../../common/errors';
import { logScale, type NumberParam } from '../../common/params';
import { floorMetersOf, type Placement } from '../../placement/core';
import { withModelReplaced } from '../../placement/model';
import type { Level, State } from '../../store';
import { SCENERY_RANGES } from '../core';
import { fixedAt, propHeadingOf, sceneryIn, turnDegreesOf, withPropChanged, type Scenery } from './scenery';

interface SceneryField extends Omit<NumberParam<State>, 'kind' | 'read' | 'write'> {
  readonly initial: number;
  readonly read: (scenery: Scenery, level: Level) => number;
  readonly write: (scenery: Scenery, level: Level, value: number) => Placement;
}

function sceneryParam({ read, write, ...described }: SceneryField): NumberParam<State> {
  return {
    ...described,
    kind: 'number',
    read(state) {
      const scenery = sceneryIn(state);
      return scenery ? read(scenery, state.level) : described.initial;
    },
    write(state, value) {
      const scenery = sceneryIn(state);
      const { level } = state;
      if (!scenery) throw new InputError(`${described.id}: the level has no scenery. Open a glTF or an OBJ first.`);
      return value === read(scenery, level)
        ? state
        : { ...state, level: { ...level, placement: write(scenery, level, value) } };
    },
  };
}

function placeParam(key: 'x' | 'y' | 'z', label: string): NumberParam<State> {
  return sceneryParam({
    id: `scenery.${key}`,
    label,
    help: "Where the middle of the scenery's floor is.",
    unit: 'm',
    keepsMeters: true,
    decimals: 2,
    initial: 0,
    slider: false,
    ...SCENERY_RANGES.place,
    read: ({ prop }, { terrain }) => (key === 'y' ? floorMetersOf(terrain, prop) : prop[key]),
    write: ({ prop }, { placement }, meters) =>
      withPropChanged(placement, prop, key === 'y' ? fixedAt(prop, meters) : { [key]: meters }),
  });
}

export const SCENERY_PARAMS: readonly NumberParam<State>[] = [
  sceneryParam({
    id: 'scenery.scale',
    label: 'One unit is',
    help: "The length of one unit of the scenery's file: 1 m in glTF, and 0.1 m in Oni.",
    unit: 'm',
    keepsMeters: true,
    decimals: 4,
    initial: 1,
    slider: () => logScale(0.01, 10),
    ...SCENERY_RANGES.scale,
    read: ({ model }) => model.metersPerUnit,
    write: ({ model }, { placement }, metersPerUnit) => withModelReplaced(placement, { ...model, metersPerUnit }),
  }),
  sceneryParam({
    id: 'scenery.heading',
    label: 'Turn',
    help: 'Turns the scenery clockwise.',
    unit: '°',
    decimals: 0,
    initial: 0,
    ...SCENERY_RANGES.heading,
    // Adding half a turn and taking it off again must not show in the last digits.
    read: ({ prop }) => Number(turnDegreesOf(prop).toFixed(10)),
    write: ({ prop }, { placement }, degrees) =>
      withPropChanged(placement, prop, { headingDegrees: propHeadingOf(degrees) }),
  }),
  placeParam('x', 'East of centre'),
  placeParam('z', 'South of centre'),
  placeParam('y', 'Floor height'),
];
