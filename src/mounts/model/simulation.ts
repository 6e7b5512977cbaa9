import type { Simulation } from '../../store';
import { fitMountSim, INPUT_AT_REST, isSessionOver, tickMount, type MountSim } from '../core';
import { finishSession } from './sessions';
import { courseOf, isRiding } from './state';

export const SIMULATION: Simulation<MountSim> = {
  fit: (old, level) => fitMountSim(old, level.mounts.start, courseOf(level)),
  tick(mount, state) {
    const { stick, ride } = state.ui;
    const input = isRiding(state) ? { ...stick, ...ride.look } : INPUT_AT_REST;
    tickMount(mount, courseOf(state.level), input, ride.isGamepad);
  },
  afterTicks(store) {
    const state = store.getState();
    const mount = state.sim.mounts;
    if (mount.session && (!isRiding(state) || isSessionOver(mount))) finishSession(store);
  },
};
