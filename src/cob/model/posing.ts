// Posing pieces by hand, and turning the pose into lines of script.
import { updateUi, type State, type Store } from '../../store';
import { linesForPose } from '../core';
import { updateBench } from './bench-ui';
import { shownMachine, takeOf } from './take';

export function isPosed({ ui }: State): boolean {
  return Object.keys(ui.bench.pose).length > 0;
}

/** Posing stops the clock, so that the rest of the unit holds still too. */
export function poseChannel(store: Store, channel: number, value: number): void {
  updateUi(store, { isPaused: true });
  updateBench(store, { pose: { ...store.getState().ui.bench.pose, [channel]: value } });
}

/** Asks the editor, which knows where the cursor is, to insert the pose. */
export function requestPoseLines(store: Store): void {
  const take = takeOf(store.getState());
  if (!take) return;
  const { pose, arrivalFrames } = store.getState().ui.bench;
  updateBench(store, { linesToInsert: linesForPose(take.sim.unit.type, shownMachine(take), pose, arrivalFrames) });
}
