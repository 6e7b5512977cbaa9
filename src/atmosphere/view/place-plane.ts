import type { PointerTool, Pointer } from '../../render/pointer-tools';
import {
  cameraOf,
  depthOf,
  lookOf,
  notify,
  setParam,
  updateAtmosphereUi,
  viewpointOf,
  type Gesture,
  type Store,
} from '../../store';
import { changeToMove, metersTo } from '../core';
import type { SceneryView } from './scenery';

/** Puts the fog's start or end at the depth of what is clicked, and follows a drag. */
export function createPlaneTool(store: Store, { pick }: SceneryView): PointerTool {
  function moveTo(pointer: Pointer, gesture: Gesture): number | undefined {
    const state = store.getState();
    const { placing } = state.ui.atmosphere;
    const { pose } = viewpointOf(state);
    const hits = [pointer.ground(), pick(...pointer.ray())].flatMap((hit) => hit ?? []);
    const [nearest] = hits.sort((a, b) => depthOf(pose, a) - depthOf(pose, b));
    if (!nearest || !placing) return undefined;
    const meters = depthOf(cameraOf(state), nearest);
    setParam(store, `fog.${placing}`, changeToMove(lookOf(state), placing, meters)[1], gesture);
    return meters;
  }
  return {
    isInHand: ({ atmosphere, mode }) => atmosphere.placing !== null && mode !== 'planet',
    press(_, gesture) {
      let meters: number | undefined;
      return {
        update: (pointer) => (meters = moveTo(pointer, gesture) ?? meters),
        end() {
          if (meters === undefined)
            return void notify(store, 'info', 'That is the sky, which has no depth. Click the ground.');
          updateAtmosphereUi(store, { placing: null });
          if (meters > metersTo(lookOf(store.getState()), 'far'))
            notify(store, 'info', 'That lies past the far plane, so the fog stops there.');
        },
      };
    },
  };
}
