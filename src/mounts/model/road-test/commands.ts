import { ArrowLeftRight, Columns3, Flag, Gauge, Play } from 'lucide';
import { closeCards, enterMode, isLayingOut, notify, updateSim, updateUi } from '../../../store';
import type { Command, State, Store } from '../../../store';
import type { Path } from '../../../terrain/core';
import { selectedPathIn, selectPath } from '../../../terrain/model';
import { roadSim } from '../../core';
import { lookAhead } from '../riding';
import { stopSession } from '../sessions';
import { courseOf, isRiding, RIDE_MODE_ID } from '../state';
import {
  canBeRidden,
  INITIAL_ROAD_TEST,
  longestRoadOf,
  ROAD_TEST_CARD,
  roadReportIn,
  testedTrackIn,
  updateRoadTest,
} from './state';
import { uncoverRoad } from './uncover';

const place = 'Test ride';

/** The selected road, or else the longest. */
function roadToTest(state: State): Path | undefined {
  const selected = selectedPathIn(state);
  return selected && canBeRidden(selected) ? selected : longestRoadOf(state.level.terrain);
}

function toggleRoadTest(store: Store): void {
  const state = store.getState();
  const road = roadToTest(state);
  if (ROAD_TEST_CARD.isOpen(state)) ROAD_TEST_CARD.close(store);
  else if (!road) notify(store, 'info', 'There is no road to ride yet. Draw one with the Road tool, in Sculpt.');
  else {
    if (!isLayingOut(state) && !isRiding(state)) enterMode(store, state.registry.initialUi.mode);
    closeCards(store);
    if (road !== selectedPathIn(state)) selectPath(store, road.id);
    updateRoadTest(store, { ...INITIAL_ROAD_TEST, pathId: road.id });
    uncoverRoad(store, road);
  }
}

export const TEST_ROAD: Command = {
  id: 'ride.testRoad',
  label: 'Test ride',
  help: 'A rider takes the road as fast as the tables allow, and flags where it slows, stops or blinds him',
  keywords: 'test rider road lap time speed profile flags',
  icon: Gauge,
  place,
  isOn: (state) => ROAD_TEST_CARD.isOpen(state),
  run: ({ store }) => toggleRoadTest(store),
};

function testSwitch(key: 'isReversed' | 'comparesSaddles', details: Omit<Command, 'run'>): Command {
  return {
    ...details,
    place,
    when: (state) => ROAD_TEST_CARD.isOpen(state),
    isOn: ({ ui }) => ui.roadTest[key],
    run: ({ store }) => updateRoadTest(store, { [key]: !store.getState().ui.roadTest[key], saddleResults: [] }),
  };
}

export const REVERSE_ROAD_TEST = testSwitch('isReversed', {
  id: 'ride.testRoad.reverse',
  label: 'Ride the road the other way',
  help: 'Ride the road the other way',
  icon: ArrowLeftRight,
});

export const COMPARE_SADDLES = testSwitch('comparesSaddles', {
  id: 'ride.testRoad.compare',
  label: 'Compare saddles on the road',
  help: 'Rides the road on each saddle, and shows the results side by side',
  icon: Columns3,
});

function beginRoadSession(store: Store, kind: 'watch' | 'roadRace'): void {
  const track = testedTrackIn(store.getState());
  if (!track) return;
  stopSession(store);
  updateSim(store, 'mounts', (mount, { level }) => roadSim(mount, courseOf(level), kind, track));
  enterMode(store, RIDE_MODE_ID);
  lookAhead(store);
  updateUi(store, { isPaused: false });
}

function sessionCommand(kind: 'watch' | 'roadRace', details: Omit<Command, 'run'>): Command {
  return {
    ...details,
    place,
    when: (state) => roadReportIn(state) !== undefined,
    isOn: ({ sim }) => sim.mounts.session?.kind === kind,
    run: ({ store }) =>
      store.getState().sim.mounts.session?.kind === kind ? stopSession(store) : beginRoadSession(store, kind),
  };
}

export const WATCH_ROAD_TEST = sessionCommand('watch', {
  id: 'ride.testRoad.watch',
  label: 'Watch the test rider',
  help: 'The camera follows the test rider along the road. Press it again to take the reins.',
  icon: Play,
});

export const RACE_ROAD_TEST = sessionCommand('roadRace', {
  id: 'ride.testRoad.race',
  label: 'Race the test rider',
  help: "Race the test rider's ghost from the road's start. It sets off when you do.",
  icon: Flag,
});

export const ROAD_TEST_COMMANDS = [TEST_ROAD, REVERSE_ROAD_TEST, COMPARE_SADDLES, WATCH_ROAD_TEST, RACE_ROAD_TEST];
