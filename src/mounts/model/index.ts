import { routeOf, thingsIn, type Mechanic } from '../../store';
import {
  INITIAL_RIDE_UI,
  mountsSection,
  placeMountOn,
  TABLE_KINDS,
  STICK_AT_REST,
  type Mounts,
  type MountSim,
} from '../core';
import { RIDE_COMMANDS } from './commands';
import { contentsOf } from './contents';
import { CONTROLS } from './controls';
import { TILTYARD } from './examples';
import { EXPORTERS } from './exporters';
import { followRide, LAB_CARD } from './follow';
import { TABLE_IMPORTER } from './importers';
import { LAB_COMMANDS } from './lab-commands';
import { RIDE_MODE } from './modes';
import { PARAMS } from './params';
import { followRoadTest, INITIAL_ROAD_TEST, ROAD_TEST_CARD, ROAD_TEST_COMMANDS } from './road-test';
import { SIMULATION } from './simulation';
import { STOCK_MOUNTS, STOCK_TABLES } from './stock';
import { DUMMY, START } from './things';

export * from './commands';
export * from './ghost-race';
export * from './lab-commands';
export * from './riding';
export * from './road-test';
export * from './sessions';
export * from './state';
export * from './stock';
export * from './tables';
export * from './things';

export const mechanic: Mechanic<Mounts, MountSim> = {
  key: 'mounts',
  label: 'Mount',
  section: mountsSection(STOCK_TABLES),
  initial: () => STOCK_MOUNTS,
  documents: ({ tables }) =>
    TABLE_KINDS.map((kind) => ({ key: kind, name: tables[kind].name, content: [tables[kind]] })),
  contents: contentsOf,
  onNewGround(mounts, change, level, things) {
    if (change.kind === 'moved') return mounts;
    const grounded = thingsIn(things, level).filter(({ kind }) => !kind.isAirborne);
    const taken = grounded.flatMap(({ item }) => routeOf(item) ?? []);
    return placeMountOn(level.terrain, mounts, taken);
  },
  sim: SIMULATION,
  ui: { stick: STICK_AT_REST, ride: INITIAL_RIDE_UI, roadTest: INITIAL_ROAD_TEST },
  fitUi: (ui) => ({ ...ui, roadTest: INITIAL_ROAD_TEST }),
  follow(store) {
    followRide(store);
    followRoadTest(store);
  },
  params: PARAMS,
  modes: [RIDE_MODE],
  commands: [...RIDE_COMMANDS, ...LAB_COMMANDS, ...ROAD_TEST_COMMANDS],
  controls: CONTROLS,
  things: [START, DUMMY],
  importers: [TABLE_IMPORTER],
  exporters: EXPORTERS,
  examples: [TILTYARD],
  cards: [LAB_CARD, ROAD_TEST_CARD],
  firstTip: { title: 'Ride.', text: 'Point anywhere, press [R], then hold [W].' },
};
