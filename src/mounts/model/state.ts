// The mounts' parts of the state, and what is read from them.
import type { Point } from '../../common/maths';
import { memoByIdentity } from '../../common/memo';
import { updateUi, type Level, type State, type Store } from '../../store';
import {
  bodyOf,
  feetMetersOf,
  isSeated,
  RIDER_SIZE,
  type Course,
  type Mounts,
  type MountSim,
  type MountTables,
  type RideUi,
  type Stick,
} from '../core';

declare module '../../store/state' {
  interface Level {
    readonly mounts: Mounts;
  }
  interface Sim {
    readonly mounts: MountSim;
  }
  interface UiState {
    /** What the keys or the gamepad hold now. */
    readonly stick: Stick;
    readonly ride: RideUi;
  }
}

export const RIDE_MODE_ID = 'ride';
/** The height of the chest, as a share of the saddle's. */
const CHEST_SHARE = 0.8;
const RIDER_RADIUS_METERS = 1.2;

export function isRiding({ ui }: Pick<State, 'ui'>): boolean {
  return ui.mode === RIDE_MODE_ID;
}

export function isOnFoot({ sim }: State): boolean {
  return sim.mounts.ride.rider.phase === 'onFoot';
}

export function tablesIn({ level }: State): MountTables {
  return level.mounts.tables;
}

export const courseOf = memoByIdentity(({ terrain, placement, mounts }: Level): Course => {
  const { tables, controls, dummies } = mounts;
  return { terrain, placement, tables, controls, dummies };
});

/** The point on the mount for a weapon to aim at. */
export function horseAsTarget({ level, sim }: Pick<State, 'level' | 'sim'>): Point {
  const { pose, ride } = sim.mounts;
  const body = bodyOf(level.mounts.tables);
  return { x: pose.x, y: feetMetersOf(level.terrain, ride.motion, body) + CHEST_SHARE * body.seatMeters, z: pose.z };
}

/** Spheres around the mount and around its rider, who may be on foot, for labels to keep off. */
export function bodiesOfMount(state: Pick<State, 'level' | 'sim'>): { centre: Point; radiusMeters: number }[] {
  const { level, sim } = state;
  const { seatMeters } = bodyOf(level.mounts.tables);
  const { rider } = sim.mounts.ride;
  const chest = horseAsTarget(state);
  const riderCentre = isSeated(rider)
    ? { ...chest, y: chest.y + (1 - CHEST_SHARE) * seatMeters }
    : { x: rider.x, y: feetMetersOf(level.terrain, rider, RIDER_SIZE) + RIDER_RADIUS_METERS, z: rider.z };
  return [
    { centre: chest, radiusMeters: seatMeters },
    { centre: riderCentre, radiusMeters: RIDER_RADIUS_METERS },
  ];
}

export function updateRide(store: Store, changes: Partial<RideUi>): void {
  updateUi(store, { ride: { ...store.getState().ui.ride, ...changes } });
}
