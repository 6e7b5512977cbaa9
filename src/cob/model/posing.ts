// Posing pieces by hand, over what the script does. Keys can take such a pose into the script.
import { updateUi, type State, type Store } from '../../store';
import { updateBench } from './bench-ui';

export function isPosed({ ui }: State): boolean {
  return Object.keys(ui.bench.pose).length > 0;
}

/** Posing stops the clock, so that the rest of the unit holds still too. */
export function poseChannel(store: Store, channel: number, value: number): void {
  updateUi(store, { isPaused: true });
  updateBench(store, { pose: { ...store.getState().ui.bench.pose, [channel]: value } });
}
