// The one race that an exported web page offers: against the recorded ride, or else against the test rider.
import { enterMode, updateSim, updateUi, type Level, type Store } from '../../store';
import { roadSim, trackOf, type Track } from '../core';
import { lookAhead } from './riding';
import { longestRoadOf } from './road-test';
import { beginSession } from './sessions';
import { courseOf, RIDE_MODE_ID } from './state';

function longestTrackOf({ terrain }: Level): Track | undefined {
  const longest = longestRoadOf(terrain);
  return longest && trackOf(terrain, longest, false);
}

export function hasGhost(level: Level): boolean {
  return level.mounts.recording !== null || longestTrackOf(level) !== undefined;
}

/** A recording's ghost would leave at once, so the clock waits until the reader sets off. */
function pauseUntilPushed(store: Store): void {
  const { session } = store.getState().sim.mounts;
  updateUi(store, { isPaused: true });
  const stop = store.subscribe(({ ui, sim }) => {
    const isWaiting = ui.mode === RIDE_MODE_ID && sim.mounts.session === session && sim.mounts.ride.tick === 0;
    if (isWaiting && ui.stick.x === 0 && ui.stick.y === 0) return;
    stop();
    // A program that steps the clock keeps it paused.
    if (sim.mounts.session !== session || sim.mounts.ride.tick === 0) updateUi(store, { isPaused: false });
  });
}

export function raceGhost(store: Store): void {
  const { level } = store.getState();
  // A race that is begun anew has no result to announce.
  updateSim(store, 'mounts', (mount) => ({ ...mount, session: null }));
  if (level.mounts.recording) {
    beginSession(store, 'race');
    pauseUntilPushed(store);
    return;
  }
  const track = longestTrackOf(level);
  if (!track) return;
  updateSim(store, 'mounts', (mount) => roadSim(mount, courseOf(level), 'roadRace', track));
  enterMode(store, RIDE_MODE_ID);
  lookAhead(store);
}
