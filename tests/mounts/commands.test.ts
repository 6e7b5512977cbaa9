import { describe, expect, it } from 'vitest';
import { mechanic, START } from '../../src/mounts/model';
import {
  createRegistry,
  createSandtableStore,
  edit,
  getParam,
  runCommand,
  select,
  setParam,
  stepClock,
  stockLevel,
  updateUi,
  withNewThing,
} from '../../src/store';
import { mechanic as placement } from '../../src/placement/model';
import { mechanic as terrain } from '../../src/terrain/model';
import { createHints } from '../../src/ui/key-hints';
import { contextOf, REGISTRY } from '../support/store';
import { groundOf, NORTH } from './course';
import { newStore } from './store';

function run(store, label) {
  const command = mechanic.commands.find((candidate) => candidate.label === label);
  runCommand(contextOf(store), command);
}

it('rides from a selected start, which swaps places with the first in one named step', () => {
  const store = newStore();
  const other = { x: 30, z: -10, headingDegrees: 90 };
  edit(store, 'Add start', (level) => withNewThing(level, START, other).level);
  select(store, { kind: START, index: 1 });
  run(store, 'Ride from here');
  const { level, sim, ui, history } = store.getState();
  expect([START.list(level), sim.mounts.pose, ui.mode]).toEqual([[other, NORTH], other, 'ride']);
  expect(history.earlier.map(({ name }) => name)).toEqual(['Add start', 'Ride from here']);
});

it('keeps a recording when the ride is left', () => {
  const store = newStore();
  run(store, 'Record a ride');
  stepClock(store, 30);
  run(store, 'Leave the ride');
  stepClock(store, 0);
  const { level, sim, ui } = store.getState();
  expect([ui.mode, sim.mounts.session, level.mounts.recording.ticks]).toEqual(['sculpt', null, 30]);
});

it('hints at the keys of the saddle, and at others on foot', () => {
  const store = newStore();
  const hintsIn = createHints(REGISTRY, mechanic.commands);
  const hints = () => hintsIn(store.getState()).map(({ keys, action }) => `${keys.join()} ${action}`);
  setParam(store, 'mode', 'ride');
  expect(hints()).toEqual(['W run', 'Shift sprint', 'A,D turn', 'S brake', 'E dismount', 'Esc leave']);
  run(store, 'Dismount, mount, whistle');
  stepClock(store, 180);
  expect(hints()).toEqual(['W,A,S,D walk', 'E mount or whistle', 'Esc leave']);
});

describe('beside another card, the lab', () => {
  const card = {
    id: 'other',
    isOpen: ({ ui }) => ui.showsOther,
    close: (store) => updateUi(store, { showsOther: false }),
  };
  function rideWithOtherCardOpen() {
    const registry = createRegistry([
      { ...terrain, cards: [card], ui: { ...terrain.ui, showsOther: true } },
      placement,
      mechanic,
    ]);
    const store = createSandtableStore(registry, stockLevel(registry, groundOf()));
    setParam(store, 'mode', 'ride');
    return store;
  }

  it('is folded when the ride begins', () => {
    const store = rideWithOtherCardOpen();
    expect([getParam(store, 'ride.lab'), card.isOpen(store.getState())]).toEqual(['none', true]);
  });

  it('takes its place when a tab is chosen', () => {
    const store = rideWithOtherCardOpen();
    run(store, 'Stick in the lab');
    expect([getParam(store, 'ride.lab'), card.isOpen(store.getState())]).toEqual(['stick', false]);
  });
});
