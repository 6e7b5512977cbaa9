// Starts, metal spots and vents as placed things. A level for anything but Spring keeps them, out of sight.
import { Flame, FlagTriangleRight, Gem } from 'lucide';
import { InputError } from '../../common/errors';
import type { Stance } from '../../common/maths';
import { linearScale, type Param } from '../../common/params';
import { withImagesFollowing } from '../../placement/model';
import {
  isOnLevel,
  selectedOfKind,
  withItem,
  type GroundChange,
  type Level,
  type LevelDocument,
  type State,
  type ThingKind,
} from '../../store';
import {
  MAX_METAL_SPOTS,
  MAX_STARTS,
  MAX_VENTS,
  METAL_PER_SECOND_RANGE,
  NO_SPRING_MAP,
  STOCK_METAL_PER_SECOND,
  type MetalSpot,
  type SpringMap,
} from '../core';
import { isForSpring, SPRING_PURPOSES } from './state';

const LIST_NAMES = { starts: "the teams' starts", metalSpots: 'the metal spots', vents: 'the geothermal vents' };
type ListKey = keyof typeof LIST_NAMES;

type Common<Data extends Stance> = Omit<ThingKind<Data>, 'id' | 'noun' | 'order' | 'tool' | 'limit' | 'create'>;

function listedUnder<Key extends ListKey>(key: Key): Common<SpringMap[Key][number]> {
  return {
    purposes: SPRING_PURPOSES,
    followsSymmetry: true,
    isRound: true,
    list: (level) => (isForSpring(level) ? level.springMap : NO_SPRING_MAP)[key],
    withList: (level, list) =>
      isForSpring(level) ? { ...level, springMap: { ...level.springMap, [key]: list } } : level,
  };
}

export const TEAM_START: ThingKind<Stance> = {
  ...listedUnder('starts'),
  id: 'teamStart',
  noun: 'Team start',
  order: 10,
  tool: {
    key: 'H',
    icon: FlagTriangleRight,
    help: 'Click to add where a team begins.',
    keywords: 'spring player position spawn base commander',
  },
  limit: MAX_STARTS,
  radiusMeters: 6,
  spacingMeters: () => 24,
  create: (_, { x, z }) => ({ x, z, headingDegrees: 0 }),
  exported: (start, index) => ({ ...start, team: index }),
};

export const METAL_SPOT: ThingKind<MetalSpot> = {
  ...listedUnder('metalSpots'),
  id: 'metalSpot',
  noun: 'Metal spot',
  order: 11,
  tool: {
    label: 'Metal',
    key: 'O',
    icon: Gem,
    help: 'Click to add a metal spot.',
    keywords: 'spring mex extractor ore resource',
  },
  limit: MAX_METAL_SPOTS,
  fallsOff: true,
  radiusMeters: 3,
  spacingMeters: () => 16,
  paramIds: ['selection.metal'],
  create({ springMap }, { x, z }) {
    const metalPerSecond = springMap.metalSpots.at(-1)?.metalPerSecond ?? STOCK_METAL_PER_SECOND;
    return { x, z, headingDegrees: 0, metalPerSecond };
  },
};

export const VENT: ThingKind<Stance> = {
  ...listedUnder('vents'),
  id: 'vent',
  noun: 'Geothermal vent',
  order: 12,
  tool: {
    label: 'Vent',
    key: 'U',
    icon: Flame,
    help: 'Click to add a geothermal vent.',
    keywords: 'spring geothermal energy steam',
  },
  limit: MAX_VENTS,
  fallsOff: true,
  radiusMeters: 3,
  spacingMeters: () => 16,
  create: (_, { x, z }) => ({ x, z, headingDegrees: 0 }),
};

export const SPRING_THINGS: readonly ThingKind[] = [TEAM_START, METAL_SPOT, VENT];

export const METAL_PARAM: Param<State> = {
  kind: 'number',
  id: 'selection.metal',
  label: 'Metal',
  help: 'What a usual extractor yields from the selected spot. A new spot gets as much as the last.',
  purposes: SPRING_PURPOSES,
  unit: '/s',
  ...METAL_PER_SECOND_RANGE,
  initial: STOCK_METAL_PER_SECOND,
  decimals: 2,
  slider: () => linearScale(0.2, 6),
  read: (state) => selectedOfKind(state, METAL_SPOT)?.item.metalPerSecond ?? STOCK_METAL_PER_SECOND,
  write(state, metalPerSecond) {
    const selected = selectedOfKind(state, METAL_SPOT);
    if (!selected) throw new InputError('No metal spot is selected.');
    const level = withItem(state.level, selected, { ...selected.item, metalPerSecond });
    return { ...state, level: withImagesFollowing(state, level) };
  },
};

export function thingDocumentsOf(map: SpringMap): LevelDocument[] {
  const keys = (Object.keys(LIST_NAMES) as ListKey[]).filter((key) => map[key].length > 0);
  return keys.map((key) => ({ key, name: LIST_NAMES[key], content: [map[key]] }));
}

/** In a crop or a resize the store moves the things that it can see, and this those that are out of sight. */
export function withThingsOnNewGround(map: SpringMap, change: GroundChange, level: Level): SpringMap {
  if (change.kind !== 'moved') return NO_SPRING_MAP;
  if (isForSpring(level)) return map;
  const moved = <Data extends Stance>(list: readonly Data[]): Data[] =>
    list.map((item) => ({ ...item, ...change.mapPlace(item) })).filter((item) => isOnLevel(level.terrain, item));
  return { ...map, starts: moved(map.starts), metalSpots: moved(map.metalSpots), vents: moved(map.vents) };
}
