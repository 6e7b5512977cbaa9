// Lays a river down the drainage from one click.
import { InputError } from '../../common/errors';
import type { Place } from '../../common/maths';
import { defineJob, setParam, updateUi, type Command, type Context, type Gesture, type Store } from '../../store';
import { drainageFrom, riverAlong, riverGroundOf, unlessTooLong, type WaterGround } from '../core';
import { ON_THE_SPOT } from './lakes';
import { addPath, selectPath } from './path-edits';
import { SCULPT_MODE_ID, terrainToolInHand } from './state';
import { TOOL_PARAM_ID } from './tool-params';

export const FIND_DRAINAGE = defineJob({
  id: 'terrain.findDrainage',
  run: ({ onProgress }, ground: WaterGround, spring: Place) => drainageFrom(ground, spring, { onProgress }),
});

export const TRACE_RIVER: Command = {
  id: 'terrain.traceRiver',
  label: 'Trace a river downhill',
  help: 'Then click a slope, and a river finds its own way down. Shift click does the same',
  keywords: 'spring source drainage flow stream automatic',
  modes: [SCULPT_MODE_ID],
  isOn: ({ ui }) => ui.isTracingRiver,
  run({ store }) {
    const { isTracingRiver } = store.getState().ui;
    setParam(store, TOOL_PARAM_ID, 'river');
    selectPath(store, null);
    updateUi(store, { isTracingRiver: !isTracingRiver });
  },
};

export function stopTracingWithOtherTools(store: Store): void {
  store.subscribe(
    ({ ui }) => terrainToolInHand(ui),
    () => updateUi(store, { isTracingRiver: false }),
  );
}

export async function traceRiver(
  { store, runJob }: Pick<Context, 'store' | 'runJob'>,
  spring: Place,
  gesture?: Gesture,
): Promise<void> {
  const { level, ui } = store.getState();
  const ground = riverGroundOf(level.terrain);
  const drainage =
    unlessTooLong(() => drainageFrom(ground, spring, ON_THE_SPOT)) ??
    (await runJob('Tracing the river', FIND_DRAINAGE, [ground, spring]));
  if (store.getState().level.terrain !== level.terrain)
    throw new InputError('The terrain was edited meanwhile, so no river was laid. Try again.');
  const { width, shoulder, depth } = ui.toolbox.river;
  const options = { widthMeters: width, shoulderMeters: shoulder, depthMeters: depth };
  addPath(store, riverAlong(level.terrain, drainage, options), gesture);
  updateUi(store, { isTracingRiver: false });
}
