// Starts and target dummies.
import { Flag, Target } from 'lucide';
import { InputError } from '../../common/errors';
import type { Stance } from '../../common/maths';
import { placeBeside } from '../../common/stance';
import {
  edit,
  enterMode,
  purposeOf,
  select,
  selectedOfKind,
  withItem,
  withNewThing,
  type Level,
  type Store,
  type ThingKind,
} from '../../store';
import { MAX_DUMMIES, MAX_STARTS, type Dummy } from '../core';
import { RIDE_MODE_ID } from './state';

export const RIDE_FROM_HERE_ID = 'ride.fromSelected';
export const GIANT_PARAM_ID = 'selection.giant';

const PRACTICE_SPOTS = [
  { rightMeters: 0, aheadMeters: 12, isGiant: false },
  { rightMeters: 1.3, aheadMeters: 20, isGiant: false },
  { rightMeters: 0, aheadMeters: 32, isGiant: false },
  { rightMeters: -4, aheadMeters: 26, isGiant: true },
];

/** The mount stands at the first of them. */
export const START: ThingKind<Stance> = {
  id: 'start',
  noun: 'Start',
  order: 4,
  // A Spring map has starts of its own, for its teams.
  nameOf: (level, _, index) => `${purposeOf(level) === 'spring' ? 'Horse start' : 'Start'} ${index + 1}`,
  tool: {
    label: 'Horse start',
    key: '4',
    icon: Flag,
    help: 'Click to add a start for the horse.',
    keywords: 'spawn player',
  },
  limit: MAX_STARTS,
  minimum: 1,
  list: ({ mounts }) => [mounts.start, ...mounts.otherStarts],
  withList(level, [start, ...otherStarts]) {
    if (!start) throw new InputError('The horse needs one start. Add another before you delete this one.');
    return { ...level, mounts: { ...level.mounts, start, otherStarts } };
  },
  create: (_, stance) => stance,
  showsName: 'always',
  commandIds: [RIDE_FROM_HERE_ID],
};

export const DUMMY: ThingKind<Dummy> = {
  id: 'dummy',
  noun: 'Dummy',
  plural: 'Dummies',
  order: 9,
  tool: { key: '9', icon: Target, help: 'Click to add a target dummy for mounted combat.', keywords: 'enemy' },
  limit: MAX_DUMMIES,
  list: ({ mounts }) => mounts.dummies,
  withList: (level, dummies) => ({ ...level, mounts: { ...level.mounts, dummies } }),
  // It faces whoever places it.
  create: (_, stance) => ({ ...stance, headingDegrees: stance.headingDegrees + 180, isGiant: false }),
  radiusMeters: 1.5,
  paramIds: [GIANT_PARAM_ID],
};

/** Swaps the selected start with the one that the horse stands at, and mounts. */
export function rideFromSelected(store: Store): void {
  const selected = selectedOfKind(store.getState(), START);
  if (!selected) return;
  const first = { kind: START, index: 0 };
  // Only a start that is a new object begins a new ride, so it is copied in case it was the first already.
  const start = { ...selected.item };
  edit(store, 'Ride from here', (level) => withItem(withItem(level, selected, level.mounts.start), first, start));
  select(store, first);
  enterMode(store, RIDE_MODE_ID);
}

/** Three dummies and a giant along the way that the mount faces. */
export function placeDummiesAhead(store: Store): void {
  const { pose } = store.getState().sim.mounts;
  const dummies = PRACTICE_SPOTS.map(({ rightMeters, aheadMeters, isGiant }) => ({
    ...placeBeside(pose, rightMeters, aheadMeters),
    headingDegrees: pose.headingDegrees + 180,
    isGiant,
  }));
  const withDummy = (level: Level, dummy: Dummy): Level => withNewThing(level, DUMMY, dummy, dummy).level;
  edit(store, 'Add dummies', (level) => dummies.reduce(withDummy, level));
}
