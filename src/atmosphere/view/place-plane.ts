import { pointAlong, type Point } from '../../common/maths';
import { isStockKind, pickProp } from '../../placement/core';
import type { PointerTool, Pointer } from '../../render/pointer-tools';
import {
  cameraOf,
  depthOf,
  notify,
  setParam,
  showsLevel,
  viewpointOf,
  type Gesture,
  type Level,
  type Store,
} from '../../store';
import { changeForPlaneDepth, metersTo } from '../core';
import { lookOf, updateAtmosphereUi } from '../model';

/** Trees and rocks are passed through, so that a click in a wood finds the ground. */
function pointOnProp({ terrain, placement }: Level, pointer: Pointer): Point | undefined {
  const ray = pointer.ray();
  const hit = pickProp(
    terrain,
    placement,
    ray,
    Infinity,
    ({ kind, isHidden = false }) => isHidden || isStockKind(kind),
  );
  return hit && pointAlong(...ray, hit.meters);
}

/** Puts the fog's start or end at the depth of what is clicked, and follows a drag. */
export function createPlaneTool(store: Store): PointerTool {
  function moveTo(pointer: Pointer, gesture: Gesture): number | undefined {
    const state = store.getState();
    const { placing } = state.ui.atmosphere;
    const { pose } = viewpointOf(state);
    const hits = [pointer.ground(), pointOnProp(state.level, pointer)].flatMap((hit) => hit ?? []);
    const [nearest] = hits.sort((a, b) => depthOf(pose, a) - depthOf(pose, b));
    if (!nearest || !placing) return undefined;
    const meters = depthOf(cameraOf(state), nearest);
    const [, frustumValue] = changeForPlaneDepth(lookOf(state), placing, meters);
    setParam(store, `fog.${placing}`, frustumValue, gesture);
    return meters;
  }
  return {
    // It goes before whatever tool the mode has in hand.
    priority: 1,
    isInHand: ({ atmosphere }) => atmosphere.placing !== null && showsLevel(store.getState()),
    press(_, gesture) {
      let meters: number | undefined;
      return {
        update(pointer) {
          meters = moveTo(pointer, gesture) ?? meters;
        },
        end() {
          if (meters === undefined) {
            notify(store, 'info', 'That is the sky, which has no depth. Click the ground.');
            return;
          }
          updateAtmosphereUi(store, { placing: null });
          if (meters > metersTo(lookOf(store.getState()), 'far'))
            notify(store, 'info', 'That lies past the far plane, so the fog stops there.');
        },
      };
    },
  };
}
