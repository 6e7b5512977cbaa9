import { defineJob, isLayingOut, updateUi, type DrawerCard, type State } from '../../store';
import { fairnessOf, type MoveGround, type MoveRule, type SpringMap } from '../core';
import { isForSpring } from './state';

export const FAIRNESS_CARD: DrawerCard = {
  id: 'moves.fairness',
  isOpen: (state) => state.ui.showsFairness && isForSpring(state.level) && isLayingOut(state),
  close: (store) => updateUi(store, { showsFairness: false }),
};

type FairnessArgs = [ground: MoveGround, places: Pick<SpringMap, 'starts' | 'metalSpots'>, rule: MoveRule];

export const JUDGE_FAIRNESS = defineJob({
  id: 'moves.fairness',
  run: (_, ...args: FairnessArgs) => fairnessOf(...args),
});

/** No more than the job needs, since it is all copied to a worker. */
export function fairnessArgsIn({ level, ui }: State): FairnessArgs {
  const { columns, rows, cellMeters, heightMeters, seaMeters } = level.terrain;
  const { starts, metalSpots } = level.springMap;
  return [{ columns, rows, cellMeters, heightMeters, seaMeters }, { starts, metalSpots }, ui.moveClass];
}
